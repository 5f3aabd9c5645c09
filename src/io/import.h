#pragma once

#include <functional>
#include <optional>

#include "base/os/input_file.h"
#include "io/file_access.h"
#include "io/load.h"

namespace triscope {

/// An image that materials use. It is fetched and decoded last, and only if it is needed.
struct ImageSource {
    std::string name;
    /// Gives the bytes of an image file, or throws an Error.
    std::function<Buffer<char>()> bytes;
    /// If set, gives a second image file that is the opacity of the first.
    std::function<Buffer<char>()> opacity;
    Image decoded;  ///< Used if there are no `bytes`.
};

/// One load in progress: what every reader is given, and the scene it fills.
struct Import {
    Import(const std::filesystem::path& path, const LoadOptions& load_options, Progress& watcher);

    const LoadOptions& options;
    Progress& progress;
    InputFile file;
    FileAccess access;
    Scene scene;
    std::vector<ImageSource> images;  ///< `Material::image` points here until they are decoded.

    /// Adds a warning, unless it is a repeat or there are too many to read.
    void warn(std::string message);

    /// Warns of `count` lines or bytes that follow the data.
    void warn_of_excess(uint64_t count, std::string_view unit);

    /// Finds a file that the model names, and notes it in `Scene::files`. Throws Error.
    std::filesystem::path find(std::string_view name, FileUse use,
                               const std::filesystem::path& base = {});

    /// What reads a named image when it is called.
    std::function<Buffer<char>()> image_file(std::string name, std::filesystem::path base = {});

    /// The first `count` bytes of the file, or all of a shorter one.
    std::string head(size_t count) const;

    /// Adds a node within the limits, and returns its id. A root has depth 1.
    uint32_t add_node(std::string_view name, uint32_t parent, size_t depth);

    /// Adds an instance within the limits; or a warning, if its transform is not finite.
    void add_instance(uint32_t mesh, uint32_t node, const dmat4& to_world);

    /// Makes `mesh` the whole scene. `text` is the source of a text format.
    void set_only_mesh(Mesh mesh, Buffer<char> text = {});

    /// Calls `body` for 0 to count − 1 on all threads, with progress. Of several failures it throws
    /// the first, so that a message does not depend on timing.
    void for_each_part(size_t count, const std::function<void(size_t)>& body);

    /// Reads `count` records of `stride` bytes from `offset`, on all threads and a few at a time so
    /// that they stay in cache. `body` gets their bytes, the number of the first, and how many.
    void for_each_block(const InputFile& from, uint64_t offset, size_t count, size_t stride,
                        const std::function<void(const char*, size_t, size_t)>& body);
};

inline bool is_placeable(const dmat4& m) {
    return is_finite(m[0]) && is_finite(m[1]) && is_finite(m[2]) && is_finite(m[3]);
}

/// The bytes of an image file. Throws Error.
Buffer<char> read_image_file(const std::filesystem::path& path);

// The readers. Each fills `import.scene`, or throws an Error that says where the file is wrong.
void read_obj(Import& import);
void read_ply(Import& import);
void read_stl(Import& import);
void read_off(Import& import);
bool read_gltf(Import& import);  ///< False, with nothing read, for glTF 1.
void read_with_assimp(Import& import);

}  // namespace triscope
