#include "render/variant.h"

namespace triscope::render {

Variant variant_for(const Frame& frame, const Draw& draw, bool has_texture) {
    const Chunk& chunk = *draw.chunk;
    const Display& display = frame.display;
    Variant variant;
    const auto add = [&](bool wanted, const char* name) {
        if (wanted) variant.switches.append(name).push_back(' ');
        return wanted;
    };
    add(chunk.layout.low > 0, "LOW");
    add(chunk.layout.coats > 0, "COAT");
    add(frame.visibility.section.has_value(), "SECTION");
    if (add(chunk.corners < 3, "LOOSE")) return variant;

    const Shading shading = display.shading;
    const bool ids = add(shading == Shading::triangle_id, "TRIANGLE_ID");
    const bool painted = add(!ids && frame.paint, "PAINT");
    const auto shows = [&](Shading which) { return !painted && shading == which; };
    add(painted && frame.paint->kind == Paint::Kind::mesh_vertices, "PAINT_VERTICES");
    add(shading == Shading::flat, "FLAT");
    add(shows(Shading::normals), "NORMALS");
    add(shows(Shading::uv_checker) && chunk.has_uvs, "CHECKER");
    const bool weights = add(shows(Shading::barycentric), "BARYCENTRIC");
    const bool edges = add(!ids && display.edges && !draw.simplified, "EDGES");
    variant.by_triangle = add(ids || painted || weights || edges || draw.only, "BY_TRIANGLE");

    const AlphaMode alpha = chunk.material ? chunk.material->alpha_mode : AlphaMode::opaque;
    const bool cuts = add(alpha == AlphaMode::cutout, "CUTOUT");
    const bool blends = add(alpha == AlphaMode::blend && !ids && !painted, "BLEND");
    const bool colors = add(shows(Shading::smooth) || shows(Shading::flat), "MATERIAL");
    has_texture = has_texture && chunk.has_uvs;
    const bool image = add(has_texture && colors && display.textures, "IMAGE_COLOR");
    variant.textured = add(has_texture && (cuts || blends), "IMAGE_ALPHA") || image;
    return variant;
}

}  // namespace triscope::render
