#include "io/gltf/materials.h"

#include "base/error.h"
#include "io/mesh_parts.h"

namespace triscope {
namespace {

struct ColorFields {
    Field factor, texture;
};

ColorFields color_fields(const Field& material) {
    if (const Field old = material["extensions"]["KHR_materials_pbrSpecularGlossiness"])
        return {old["diffuseFactor"], old["diffuseTexture"]};
    const Field pbr = material["pbrMetallicRoughness"];
    return {pbr["baseColorFactor"], pbr["baseColorTexture"]};
}

/// KHR_texture_transform: scale, then rotate counter-clockwise as seen with V down, then offset.
dmat3 texture_transform(const Field& transform) {
    dvec2 offset(0);
    dvec2 scale(1);
    transform["offset"].numbers({&offset.x, 2});
    transform["scale"].numbers({&scale.x, 2});
    const double angle = transform["rotation"].number(0);
    const double c = std::cos(angle);
    const double s = std::sin(angle);
    return {c * scale.x, -s * scale.x, 0, s * scale.y, c * scale.y, 0, offset.x, offset.y, 1};
}

Wrap gltf_wrap(const Field& code) {
    const uint64_t value = code.whole(0);
    return value == 33071 ? Wrap::clamp : value == 33648 ? Wrap::mirror : Wrap::repeat;
}

void read_gltf_texture(const Field& reference, Material& material) {
    const Field texture = reference["index"].look_up("textures");
    material.uv_to_image = texture_transform(reference["extensions"]["KHR_texture_transform"]);
    if (texture["sampler"]) {
        const Field sampler = texture["sampler"].look_up("samplers");
        material.wrap_x = gltf_wrap(sampler["wrapS"]);
        material.wrap_y = gltf_wrap(sampler["wrapT"]);
    }
    // An extension's image is the last resort: unless it is WebP, it ends as a warning.
    Field source = texture["source"];
    for (const std::string_view extension : texture["extensions"].keys())
        if (!source) source = texture["extensions"][extension]["source"];
    if (source) material.image = source.index_in("images");
}

void read_gltf_material(const Field& field, Material& material) {
    material.name = field["name"].text();
    const ColorFields color = color_fields(field);
    dvec4 linear(1);
    color.factor.numbers({&linear.x, 4});
    material.base_color = {to_srgb(linear.r), to_srgb(linear.g), to_srgb(linear.b), linear.a};
    const std::string_view mode = field["alphaMode"].text();
    if (mode == "MASK") material.alpha_mode = AlphaMode::cutout;
    if (mode == "BLEND") material.alpha_mode = AlphaMode::blend;
    material.alpha_cutoff = field["alphaCutoff"].number(0.5);
    if (color.texture) read_gltf_texture(color.texture, material);
}

}  // namespace

void read_gltf_materials(const std::shared_ptr<GltfDocument>& document) {
    Import& import = document->import();
    for (const Field& image : (*document)["images"].items()) {
        const std::string_view uri = image["uri"].text();
        std::string name(uri.empty() || uri.starts_with("data:") ? image["name"].text() : uri);
        if (name.empty()) name = fmt::format("images[{}]", import.images.size());
        const auto bytes = [document, image] { return document->image(image); };
        import.images.push_back({name, bytes});
    }
    for (const Field& material : (*document)["materials"].items()) {
        try {
            read_gltf_material(material, import.scene.materials.emplace_back());
        } catch (const Error& error) {
            import.warn(error.what());
        }
    }
}

uint64_t uv_set_of(const Field& material) {
    try {
        const Field texture = color_fields(material).texture;
        return texture["extensions"]["KHR_texture_transform"]["texCoord"].whole(
            texture["texCoord"].whole(0));
    } catch (const Error&) {
        return 0;  // A malformed material does not cost the mesh.
    }
}

}  // namespace triscope
