#include "io/gltf/document.h"

#include <array>

#include "base/parallel.h"
#include "io/binary.h"
#include "io/gltf/compression.h"
#include "io/limits.h"
#include "io/text_file.h"
#include "io/uri.h"

namespace triscope {
namespace {

/// Extensions that are read, then those that change only what we do not show, or only an image.
constexpr std::array known_extensions{"EXT_mesh_gpu_instancing",
                                      "EXT_meshopt_compression",
                                      "EXT_texture_webp",
                                      "KHR_draco_mesh_compression",
                                      "KHR_materials_pbrSpecularGlossiness",
                                      "KHR_mesh_quantization",
                                      "KHR_texture_transform",

                                      "EXT_lights_image_based",
                                      "EXT_texture_avif",
                                      "KHR_animation_pointer",
                                      "KHR_lights_punctual",
                                      "KHR_materials_anisotropy",
                                      "KHR_materials_clearcoat",
                                      "KHR_materials_diffuse_transmission",
                                      "KHR_materials_dispersion",
                                      "KHR_materials_emissive_strength",
                                      "KHR_materials_ior",
                                      "KHR_materials_iridescence",
                                      "KHR_materials_sheen",
                                      "KHR_materials_specular",
                                      "KHR_materials_transmission",
                                      "KHR_materials_unlit",
                                      "KHR_materials_variants",
                                      "KHR_materials_volume",
                                      "KHR_technique_webgl",
                                      "KHR_techniques_webgl",
                                      "KHR_texture_basisu",
                                      "KHR_xmp_json_ld",
                                      "MSFT_texture_dds"};

}  // namespace

ByteRange ByteRange::part(const Field& owner, uint64_t from, uint64_t length) const {
    if (from > size || length > size - from)
        fail("{}: expected {} from byte {} of its data, which ends at byte {}", owner.path(),
             counted(length, "byte"), from, size);
    return {file, memory, offset + from, length};
}

void ByteRange::read(std::span<char> out) const {
    parallel_for(out.size(), size_t{2} << 20, [&](size_t begin, size_t end) {
        if (file)
            file->read(offset + begin, out.subspan(begin, end - begin));
        else
            std::copy(memory + offset + begin, memory + offset + end, out.data() + begin);
    });
}

Buffer<char> ByteRange::read_all() const {
    Buffer<char> bytes(size);
    read(bytes);
    return bytes;
}

GltfDocument::GltfDocument(Import& import) : import_(import), input_bytes_(import.file.size()) {
    Buffer<char> text = read_container();
    if (legacy_) return;
    root_ = Field(json_.emplace(std::move(text)));

    // glTF 1 keeps its meshes in an object, and often gives no version or a bare number.
    legacy_ = root_["meshes"].is_object() || root_["nodes"].is_object();
    if (legacy_) return;
    const Field version = root_["asset"]["version"];
    if (!version.text().starts_with('2')) version.expected("glTF version 2");
    for (const Field& name : root_["extensionsRequired"].items())
        if (std::count(known_extensions.begin(), known_extensions.end(), name.text()) == 0)
            fail("the file requires the extension {}, which is not supported",
                 printable(name.text().substr(0, 100)));
}

Buffer<char> GltfDocument::read_container() {
    const InputFile& file = import_.file;
    const std::string head = import_.head(20);
    if (!head.starts_with("glTF")) {
        check_limit(file.size(), max_json_bytes, "bytes of JSON");
        return read_text(file);
    }

    const auto require = [&](uint64_t end, const char* what) {
        if (end > file.size())
            fail("expected {} up to byte {}, but the file ends at byte {}: it is truncated", what,
                 end, file.size());
    };
    require(20, "a header");
    legacy_ = word_at(&head[4]) == 1;
    if (legacy_) return {};
    if (head.substr(16) != "JSON")
        fail("byte 16: expected a JSON chunk, found {}", quoted_excerpt(head.substr(16)));
    const uint64_t json_end = uint64_t{20} + word_at(&head[12]);
    require(json_end, "JSON");
    if (json_end + 8 <= file.size()) {
        std::string chunk(8, 0);
        file.read(json_end, chunk);
        if (chunk.substr(4, 3) == "BIN")
            binary_chunk_ = {&file, nullptr, json_end + 8, word_at(chunk.data())};
        require(binary_chunk_.offset + binary_chunk_.size, "binary data");
    } else if (word_at(&head[8]) > json_end + 8) {
        require(word_at(&head[8]), "binary data");
    }
    return ByteRange{&file, nullptr, 20, json_end - 20}.read_all();
}

ByteRange GltfDocument::keep(Buffer<char> bytes) {
    kept_.push_back(std::move(bytes));
    return {nullptr, kept_.back().data(), 0, kept_.back().size()};
}

ByteRange GltfDocument::buffer(const Field& index) {
    if (const auto known = buffers_.find(index.whole()); known != buffers_.end())
        return known->second;
    const Field buffer = index.look_up("buffers");
    const Field uri = buffer["uri"];
    ByteRange bytes = binary_chunk_;
    if (uri.text().starts_with("data:")) {
        bytes = keep(data_uri_bytes(uri.text()));
    } else if (uri) {
        auto file = std::make_unique<InputFile>(find_uri(uri, FileUse::geometry));
        check_limit(file->size(), max_file_bytes, "bytes");
        input_bytes_ += file->size();
        bytes = {file.get(), nullptr, 0, file->size()};
        // Some exporters write thousands of small buffers, more than can be open at once.
        if (files_.size() < 64)
            files_.push_back(std::move(file));
        else
            bytes = keep(bytes.read_all());
    } else if (!binary_chunk_.file) {
        uri.expected("the name of a file");
    }
    // The declared length may count padding that was not written.
    if (const uint64_t length = buffer["byteLength"].whole(0); length > bytes.size + 3)
        fail("{}: expected {}, but its data ends after {}: it is truncated", buffer.path(),
             counted(length, "byte"), with_commas(bytes.size));
    return buffers_[index.whole()] = bytes;
}

std::filesystem::path GltfDocument::find_uri(const Field& uri, FileUse use) {
    return import_.find(uri_file_name(uri.text(), import_.access.folder()), use);
}

ByteRange GltfDocument::view(const Field& index) {
    const Field view = index.look_up("bufferViews");
    const auto stored = [&](const Field& owner) {
        return buffer(owner["buffer"])
            .part(owner, owner["byteOffset"].whole(0), owner["byteLength"].whole());
    };
    const Field meshopt = view["extensions"]["EXT_meshopt_compression"];
    if (!meshopt) return stored(view);
    if (!decompressed_views_.contains(index.whole()))
        decompressed_views_[index.whole()] =
            keep(decode_meshopt(*this, meshopt, stored(meshopt).read_all()));
    return decompressed_views_[index.whole()];
}

Buffer<char> GltfDocument::image(const Field& image) {
    const Field uri = image["uri"];
    if (uri.text().starts_with("data:")) return data_uri_bytes(uri.text());
    if (uri) return read_image_file(find_uri(uri, FileUse::appearance));
    const ByteRange bytes = view(image["bufferView"]);
    spend(bytes.size);
    return bytes.read_all();
}

void GltfDocument::spend(uint64_t bytes) {
    import_.progress.throw_if_cancelled();
    spent_bytes_ += bytes;
    if (spent_bytes_ > (uint64_t{256} << 20) + max_expansion * input_bytes_)
        fail(
            "the file declares {} bytes of data or more, which is over the limit of {} times its "
            "size",
            with_commas(spent_bytes_), with_commas(max_expansion));
}

}  // namespace triscope
