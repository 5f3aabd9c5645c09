#include "io/assimp/library.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>

#include <cstdio>
#include <map>
#include <set>

#include "io/assimp/convert.h"
#include "io/limits.h"
#include "io/text_file.h"
#include "io/uri.h"

namespace triscope {
namespace {

/// The files of one import, which Assimp reaches through `aiFileIO`.
struct AssimpFiles {
    Import& import;
    std::filesystem::path model;
    std::set<std::filesystem::path> opened;
    uint64_t bytes = 0;
    std::vector<std::string> missing;
    std::map<std::filesystem::path, Buffer<char>> converted;

    std::filesystem::path allowed_path(std::string name) {
        if (name == model) return model;
        // Assimp puts the model's folder before a glTF URI, and leaves the URI encoded.
        const std::string folder = import.access.folder() / "";
        if (is_gltf_format(import.scene.format) && name.starts_with(folder))
            name = folder + uri_file_name(name.substr(folder.size()), folder);
        const std::set<std::string> appearance{".bmp", ".jpeg", ".jpg",    ".lmp",  ".material",
                                               ".mtl", ".png",  ".shader", ".skin", ".tga"};
        const bool looks =
            appearance.contains(lowercase(std::filesystem::path(name).extension().string()));
        try {
            return import.find(name, looks ? FileUse::appearance : FileUse::geometry);
        } catch (const Error& error) {
            // Assimp looks for many files that need not exist.
            const std::string_view message = error.what();
            if (message.ends_with("was not found"))
                missing.push_back(std::filesystem::path(name).filename());
            else
                import.warn(error.what());
            return {};
        }
    }

    std::FILE* open(const std::string& name) {
        const std::filesystem::path path = allowed_path(name);
        if (path.empty()) return nullptr;
        if (opened.insert(path).second) bytes += std::filesystem::file_size(path);
        limit_child(assimp_time_limit(bytes), assimp_memory_limit(bytes));
        const InputFile file(path);
        std::string mark(std::min<uint64_t>(file.size(), 4), 0);
        file.read(0, mark);
        // Assimp 5.2 reads no UTF-16, which is what Irrlicht and some XML editors write.
        if (mark.size() < 4 || !is_utf16(mark) || mark[2 + (mark[0] == '\xff')] != 0 ||
            mark[2] == mark[3])
            return std::fopen(path.c_str(), "rb");
        if (!converted.contains(path)) converted[path] = read_text(file);
        return fmemopen(converted[path].data(), converted[path].size(), "r");
    }
};

std::FILE* stream_of(aiFile* file) { return reinterpret_cast<std::FILE*>(file->UserData); }

aiFile* open_for_assimp(aiFileIO* io, const char* name, const char* mode) {
    if (std::string_view(mode).find_first_of("wa+") != std::string_view::npos) return nullptr;
    std::FILE* stream = reinterpret_cast<AssimpFiles*>(io->UserData)->open(name);
    if (!stream) return nullptr;
    return new aiFile{[](aiFile* f, char* out, size_t size, size_t count) {
                          return std::fread(out, size, count, stream_of(f));
                      },
                      [](aiFile*, const char*, size_t, size_t) { return size_t{0}; },
                      [](aiFile* f) { return static_cast<size_t>(std::ftell(stream_of(f))); },
                      [](aiFile* f) {
                          const long place = std::ftell(stream_of(f));
                          std::fseek(stream_of(f), 0, SEEK_END);
                          const long size = std::ftell(stream_of(f));
                          std::fseek(stream_of(f), place, SEEK_SET);
                          return static_cast<size_t>(size);
                      },
                      [](aiFile* f, size_t offset, aiOrigin origin) {
                          const int from = origin == aiOrigin_SET   ? SEEK_SET
                                           : origin == aiOrigin_CUR ? SEEK_CUR
                                                                    : SEEK_END;
                          return std::fseek(stream_of(f), offset, from) == 0 ? aiReturn_SUCCESS
                                                                             : aiReturn_FAILURE;
                      },
                      [](aiFile*) {},
                      reinterpret_cast<aiUserData>(stream)};
}

void close_for_assimp(aiFileIO* /*io*/, aiFile* file) {
    std::fclose(stream_of(file));
    delete file;
}

}  // namespace

const aiScene& run_assimp(Import& import) {
    aiPropertyStore* settings = TRISCOPE_ASSIMP(aiCreatePropertyStore)();
    const auto set = TRISCOPE_ASSIMP(aiSetImportPropertyInteger);
    // Without this, a file of only bones gains a mesh that draws them.
    set(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    // Assimp 6 would turn and scale an FBX scene, and 5.2 would not. Keep the file's coordinates.
    set(settings, "AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION", 1);

    AssimpFiles files{import, import.access.folder() / import.scene.path.filename()};
    aiFileIO io{open_for_assimp, close_for_assimp, reinterpret_cast<aiUserData>(&files)};
    const aiScene* scene =
        TRISCOPE_ASSIMP(aiImportFileExWithProperties)(files.model.c_str(), 0, &io, settings);
    if (scene && scene->mRootNode) {
        if (scene->mNumMeshes == 0)
            for (const std::string& name : files.missing)
                import.warn(fmt::format("\"{}\" was not found", name));
        return *scene;
    }

    std::string reason = std::string(TRISCOPE_ASSIMP(aiGetErrorString)()).substr(0, 400);
    if (reason.starts_with("No suitable reader"))
        fail("the file is not in a format that can be read");
    if (reason.find("bad_alloc") != std::string::npos) reason = "it asked for too much memory";
    if (reason.empty()) reason = "it gives no reason";
    if (!import.scene.warnings.empty()) reason += "; " + import.scene.warnings.front();
    fail("Assimp cannot read the file: {}", reason);
}

}  // namespace triscope
