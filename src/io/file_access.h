#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace triscope {

/// What a model wants another file for, which decides where that file may lie.
enum class FileUse : uint8_t {
    geometry,    ///< In the model's folder or below.
    appearance,  ///< Materials and images: also beside that folder.
};

/// Finds the files a model names, and keeps it from reading any others.
class FileAccess {
public:
    FileAccess(const std::filesystem::path& model,
               const std::vector<std::filesystem::path>& search_paths);

    /// The regular file that `name` means, relative to `base` or else the model's folder. Copes
    /// with backslashes, letter case and another machine's folders. Throws an Error that says why
    /// not.
    std::filesystem::path find(std::string_view name, FileUse use,
                               const std::filesystem::path& base = {}) const;

    /// The model's folder, as an absolute path.
    const std::filesystem::path& folder() const { return own_folders_.front(); }

private:
    bool allows(const std::filesystem::path& real, FileUse use) const;
    std::vector<std::filesystem::path> candidates(const std::filesystem::path& name, FileUse use,
                                                  const std::filesystem::path& base) const;

    /// Where the model was named and, if that is a link, where it really is.
    std::vector<std::filesystem::path> own_folders_;
    std::vector<std::filesystem::path> search_paths_;
};

}  // namespace triscope
