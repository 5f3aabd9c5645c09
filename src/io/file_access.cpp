#include "io/file_access.h"

#include <algorithm>
#include <optional>

#include "base/error.h"
#include "base/text.h"

namespace triscope {
namespace {

namespace fs = std::filesystem;

/// The part of `path` below `folder`, if it lies there. Both have their links resolved.
std::optional<fs::path> part_below(const fs::path& path, const fs::path& folder) {
    fs::path part = path.lexically_relative(folder);
    if (part.empty() || *part.begin() == "..") return std::nullopt;
    return part;
}

bool is_hidden(const fs::path& path) {
    return std::any_of(path.begin(), path.end(),
                       [](const fs::path& part) { return part.native().starts_with('.'); });
}

/// The existing file that Windows or macOS would take `path` to mean.
std::optional<fs::path> in_any_case(const fs::path& path) {
    std::error_code error;
    if (fs::exists(path, error)) return path;
    fs::path found;
    for (const fs::path& part : path) {
        if (fs::exists(found / part, error)) {
            found /= part;
            continue;
        }
        const std::string wanted = lowercase(part.string());
        fs::directory_iterator entry(found, error);
        while (entry != fs::end(entry) && lowercase(entry->path().filename().string()) != wanted)
            entry.increment(error);
        if (entry == fs::end(entry)) return std::nullopt;
        found = entry->path();
    }
    return found;
}

fs::path as_local_path(std::string_view name) {
    if (name.size() > 1 && name.starts_with('"') && name.ends_with('"'))
        name = name.substr(1, name.size() - 2);
    if (name.starts_with("file://")) name.remove_prefix(7);
    if (name.size() > 4096 || name.find('\0') != std::string_view::npos)
        fail("\"{}\" is not a file name", printable(name.substr(0, 80)));
    if (const size_t mark = name.find("://"); mark != std::string_view::npos && mark > 1)
        fail("\"{}\" is a URL, and URLs are never fetched", name);
    std::string text(name);
    std::replace(text.begin(), text.end(), '\\', '/');
    return text;
}

}  // namespace

FileAccess::FileAccess(const fs::path& model, const std::vector<fs::path>& search_paths) {
    std::error_code error;
    own_folders_.push_back(fs::canonical(fs::absolute(model).parent_path(), error));
    const fs::path real = fs::canonical(model, error).parent_path();
    if (!error && real != folder()) own_folders_.push_back(real);
    for (const fs::path& path : search_paths) {
        if (!fs::is_directory(path, error))
            fail("the search path {} is not a folder", path.string());
        search_paths_.push_back(fs::canonical(path));
    }
}

bool FileAccess::allows(const fs::path& real, FileUse use) const {
    for (const fs::path& path : search_paths_)
        if (part_below(real, path)) return true;
    for (const fs::path& own : own_folders_) {
        if (part_below(real, own)) return true;
        // Beside /tmp lies the whole disk, and beside ~/Downloads lies ~/.ssh.
        if (use == FileUse::geometry || !own.parent_path().has_relative_path()) continue;
        if (const auto part = part_below(real, own.parent_path()); part && !is_hidden(*part))
            return true;
    }
    return false;
}

std::vector<fs::path> FileAccess::candidates(const fs::path& name, FileUse use,
                                             const fs::path& base) const {
    std::vector<fs::path> folders = own_folders_;
    if (!base.empty()) folders.insert(folders.begin(), base);
    std::vector<fs::path> paths;
    paths.reserve(folders.size());
    for (const fs::path& path : folders) paths.push_back(path / name);

    // A path from another machine is tried by its last parts. Geometry is never guessed at so,
    // except in a folder that the user named.
    if (use == FileUse::geometry) folders.clear();
    folders.insert(folders.end(), search_paths_.begin(), search_paths_.end());
    if (use == FileUse::appearance)
        folders.insert(folders.end(), {folder() / "textures", folder().parent_path() / "textures"});
    const std::vector<fs::path> parts(name.begin(), name.end());
    for (size_t length = std::min<size_t>(parts.size(), 4); length > 0; --length) {
        fs::path tail;
        for (size_t i = parts.size() - length; i < parts.size(); ++i) tail /= parts[i];
        for (const fs::path& path : folders) paths.push_back(path / tail);
    }
    return paths;
}

fs::path FileAccess::find(std::string_view name, FileUse use, const fs::path& base) const {
    std::string reason;
    for (const fs::path& candidate : candidates(as_local_path(name), use, base)) {
        const auto found = in_any_case(candidate);
        std::error_code error;
        fs::path real = found ? fs::canonical(*found, error) : fs::path();
        if (real.empty()) continue;
        const bool regular = fs::is_regular_file(real, error);
        if (regular && allows(real, use)) return real;
        if (!reason.empty()) continue;
        reason = !regular ? "is not a regular file"
                          : "lies outside the folders a model may read; allow it with "
                            "--search-path " +
                                shell_word(real.parent_path().string());
    }
    fail("\"{}\" {}", name, reason.empty() ? "was not found" : reason);
}

}  // namespace triscope
