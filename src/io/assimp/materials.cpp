#include "io/assimp/materials.h"

#include <map>

#include "io/assimp/library.h"
#include "io/limits.h"
#include "io/mesh_parts.h"

namespace triscope {
namespace {

// In these three, `key`, `type` and `index` are what one of the AI_MATKEY macros gives.

std::string text_property(const aiMaterial& material, const char* key, unsigned type,
                          unsigned index) {
    static const auto get = TRISCOPE_ASSIMP(aiGetMaterialString);
    aiString text;
    return get(&material, key, type, index, &text) == aiReturn_SUCCESS ? text.C_Str() : "";
}

int whole_property(const aiMaterial& material, const char* key, unsigned type, unsigned index) {
    static const auto get = TRISCOPE_ASSIMP(aiGetMaterialIntegerArray);
    int value = 0;
    unsigned count = 1;
    get(&material, key, type, index, &value, &count);
    return value;
}

/// Replaces as many of `values` as the property has.
template <size_t N>
std::array<ai_real, N> number_property(const aiMaterial& material, const char* key, unsigned type,
                                       unsigned index, std::array<ai_real, N> values) {
    static const auto get = TRISCOPE_ASSIMP(aiGetMaterialFloatArray);
    unsigned count = N;
    get(&material, key, type, index, values.data(), &count);
    return values;
}

Wrap assimp_wrap(int mode) {
    if (mode == aiTextureMapMode_Wrap) return Wrap::repeat;
    return mode == aiTextureMapMode_Mirror ? Wrap::mirror : Wrap::clamp;
}

/// Scale, then rotate counter-clockwise about the image's centre, then offset.
dmat3 assimp_uv_transform(const aiMaterial& material, aiTextureType type) {
    const auto [du, dv, su, sv, angle] =
        number_property<5>(material, AI_MATKEY_UVTRANSFORM(type, 0), {0, 0, 1, 1, 0});
    const double c = std::cos(angle);
    const double s = std::sin(angle);
    return {c * su, s * su, 0, -s * sv, c * sv, 0, du + (1 - c + s) / 2, dv + (1 - c - s) / 2, 1};
}

/// The image that a material's first texture of a type names, if it is a real one.
std::string texture_name(const aiMaterial& material, aiTextureType type, std::string_view format) {
    const std::string name = text_property(material, AI_MATKEY_TEXTURE(type, 0));
    if (name == "$texture_dummy.bmp" || name.starts_with("Procedural,")) return {};
    // Blender starts a relative path with two slashes.
    return format == "blend" && name.starts_with("//") ? name.substr(2) : name;
}

std::string file_part(const std::string& path) { return path.substr(path.find_last_of("/\\") + 1); }

/// An embedded texture goes by "*" and its number, or by the file it once was.
const aiTexture* embedded_texture(const aiScene& source, const std::string& name) {
    for (unsigned i = 0; i < source.mNumTextures && !name.empty(); ++i) {
        const aiTexture* texture = source.mTextures[i];
        if (texture && texture->pcData &&
            (name == fmt::format("*{}", i) ||
             file_part(name) == file_part(texture->mFilename.C_Str())))
            return texture;
    }
    return nullptr;
}

ForeignPicture foreign_picture(const aiScene& source, const std::string& name) {
    const aiTexture* texture = embedded_texture(source, name);
    if (!texture) return {name};
    if (texture->mHeight > 0) return {};
    // With no height, the texture is an image file of `mWidth` bytes.
    const auto* bytes = reinterpret_cast<const char*>(texture->pcData);
    return {name, {bytes, bytes + texture->mWidth}};
}

ForeignImage foreign_image(const aiScene& source, const std::string& color,
                           const std::string& opacity) {
    ForeignImage image{foreign_picture(source, color), foreign_picture(source, opacity)};
    const aiTexture* raw = embedded_texture(source, color);
    if (!raw || raw->mHeight == 0 || std::max(raw->mWidth, raw->mHeight) > max_image_side)
        return image;
    image.decoded = {color, static_cast<int>(raw->mWidth), static_cast<int>(raw->mHeight)};
    for (const aiTexel& texel : std::span(raw->pcData, size_t{raw->mWidth} * raw->mHeight))
        image.decoded.pixels.emplace_back(texel.r, texel.g, texel.b, texel.a);
    return image;
}

void set_assimp_color(const aiMaterial& source, bool textured, bool is_gltf, Material& material) {
    const auto [r, g, b, a] =
        number_property<4>(source, AI_MATKEY_COLOR_DIFFUSE, {0.8, 0.8, 0.8, 1});
    if (is_gltf) {
        material.base_color = {to_srgb(r), to_srgb(g), to_srgb(b), a};
        const std::string mode = text_property(source, "$mat.gltf.alphaMode", 0, 0);
        if (mode == "MASK") material.alpha_mode = AlphaMode::cutout;
        if (mode == "BLEND") material.alpha_mode = AlphaMode::blend;
        material.alpha_cutoff = number_property<1>(source, "$mat.gltf.alphaCutoff", 0, 0, {0.5})[0];
        return;
    }
    // In the other formats a texture replaces the colour. An opacity of 0 is an exporter that has
    // the scale backwards.
    const float opacity = number_property<1>(source, AI_MATKEY_OPACITY, {1})[0];
    const bool blends = opacity > 0 && opacity < 1;
    const bool plain = !textured && is_finite(dvec3(r, g, b));
    material.base_color = {plain ? glm::vec3(r, g, b) : glm::vec3(1), blends ? opacity : 1};
    if (blends) material.alpha_mode = AlphaMode::blend;
}

}  // namespace

unsigned uv_set_of(const aiMaterial& material) {
    return whole_property(material, AI_MATKEY_UVWSRC_DIFFUSE(0));
}

std::vector<ForeignImage> convert_materials(const aiScene& source, Scene& scene) {
    std::vector<ForeignImage> images;
    std::map<std::pair<std::string, std::string>, uint32_t> image_ids;
    for (const aiMaterial* from : std::span(source.mMaterials, source.mNumMaterials)) {
        Material& material = scene.materials.emplace_back();
        if (!from) continue;
        material.name = text_property(*from, AI_MATKEY_NAME);
        aiTextureType type = aiTextureType_DIFFUSE;
        if (texture_name(*from, type, scene.format).empty()) type = aiTextureType_BASE_COLOR;
        const std::string color = texture_name(*from, type, scene.format);
        const std::string opacity = texture_name(*from, aiTextureType_OPACITY, scene.format);
        set_assimp_color(*from, !color.empty(), scene.linear_colors, material);
        if (color.empty() && opacity.empty()) continue;

        if (color.empty()) type = aiTextureType_OPACITY;
        if (!opacity.empty() && material.alpha_mode == AlphaMode::opaque)
            material.alpha_mode = AlphaMode::cutout;
        material.uv_to_image = flip_v() * assimp_uv_transform(*from, type);
        if (scene.uv_origin_top) material.uv_to_image *= flip_v();
        material.wrap_x = assimp_wrap(whole_property(*from, AI_MATKEY_MAPPINGMODE_U(type, 0)));
        material.wrap_y = assimp_wrap(whole_property(*from, AI_MATKEY_MAPPINGMODE_V(type, 0)));
        const auto [known, is_new] = image_ids.try_emplace({color, opacity}, images.size());
        if (is_new) images.push_back(foreign_image(source, color, opacity));
        material.image = known->second;
    }
    return images;
}

}  // namespace triscope
