#include "scene/texture.h"

namespace triscope {
namespace {

/// Which of `size` pixels the whole number `place` stands for, by OpenGL's rules.
int wrapped(double place, int size, Wrap wrap) {
    if (!std::isfinite(place)) return 0;
    if (wrap == Wrap::clamp) return static_cast<int>(std::clamp(place, 0.0, size - 1.0));
    const int period = wrap == Wrap::mirror ? 2 * size : size;
    const int within = (static_cast<int>(std::fmod(place, period)) + period) % period;
    return within < size ? within : period - 1 - within;
}

dvec2 in_pixels(const Material& material, const Image& image, const dvec2& uv) {
    return dvec2(material.uv_to_image * dvec3(uv, 1)) * dvec2(image.width, image.height);
}

glm::ivec2 wrapped(const Material& material, const Image& image, const dvec2& place) {
    return {wrapped(place.x, image.width, material.wrap_x),
            wrapped(place.y, image.height, material.wrap_y)};
}

double texture_alpha(const Material& material, const Image& image, const dvec2& uv) {
    const dvec2 place = in_pixels(material, image, uv) - 0.5;
    const dvec2 first = glm::floor(place);
    const auto alpha = [&](double right, double down) {
        const glm::ivec2 texel = wrapped(material, image, first + dvec2(right, down));
        return image.pixels[static_cast<size_t>(texel.y) * image.width + texel.x].a / 255.0;
    };
    const dvec2 part = place - first;
    return std::lerp(std::lerp(alpha(0, 0), alpha(1, 0), part.x),
                     std::lerp(alpha(0, 1), alpha(1, 1), part.x), part.y);
}

}  // namespace

glm::ivec2 texel_at(const Material& material, const Image& image, const dvec2& uv) {
    return wrapped(material, image, glm::floor(in_pixels(material, image, uv)));
}

bool is_cut_out(const Scene& scene, const Mesh& mesh, uint32_t triangle, const dvec3& weights) {
    const Material* material = scene.material_of(mesh, mesh.face_of(triangle));
    if (!material || material->alpha_mode != AlphaMode::cutout) return false;

    double alpha = material->base_color.a;
    if (const auto colors = mesh.corner_values(mesh.colors, triangle))
        alpha *= interpolate(*colors, weights).a;
    const auto uvs = mesh.corner_values(mesh.uvs, triangle);
    if (uvs && material->image != no_id && !scene.images[material->image].pixels.empty())
        alpha *=
            texture_alpha(*material, scene.images[material->image], interpolate(*uvs, weights));
    return alpha < material->alpha_cutoff;
}

}  // namespace triscope
