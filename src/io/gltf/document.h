#pragma once

#include <map>
#include <memory>

#include "io/gltf/field.h"
#include "io/import.h"

namespace triscope {

/// A range of bytes, either in a file or in memory.
struct ByteRange {
    const InputFile* file = nullptr;
    const char* memory = nullptr;
    uint64_t offset = 0;
    uint64_t size = 0;

    /// The part that `owner` describes. Throws an Error that names it if that lies outside.
    ByteRange part(const Field& owner, uint64_t from, uint64_t length) const;
    /// Copies the first bytes of the range.
    void read(std::span<char> out) const;
    Buffer<char> read_all() const;
};

/// The JSON and the buffers of a .gltf or .glb file. Buffers stay on disk until they are used.
class GltfDocument {
public:
    /// Throws Error if the file is malformed or requires an extension we do not know.
    explicit GltfDocument(Import& import);

    /// Whether it is glTF 1, of which nothing more is read here.
    bool is_legacy() const { return legacy_; }

    Import& import() const { return import_; }
    Field operator[](const char* key) const { return root_[key]; }

    /// The bytes of the buffer view that `index` names, decompressed.
    ByteRange view(const Field& index);

    /// The bytes of an entry of `images`.
    Buffer<char> image(const Field& image);

    /// Accounts for memory about to be used, and throws an Error if the total is out of all
    /// proportion to the size of the files.
    void spend(uint64_t bytes);

private:
    Buffer<char> read_container();
    ByteRange buffer(const Field& index);
    std::filesystem::path find_uri(const Field& uri, FileUse use);
    ByteRange keep(Buffer<char> bytes);

    Import& import_;
    std::optional<JsonTree> json_;
    Field root_;
    bool legacy_ = false;
    ByteRange binary_chunk_;
    std::map<size_t, ByteRange> buffers_, decompressed_views_;
    std::vector<std::unique_ptr<InputFile>> files_;
    std::vector<Buffer<char>> kept_;
    uint64_t input_bytes_ = 0, spent_bytes_ = 0;
};

}  // namespace triscope
