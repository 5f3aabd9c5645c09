#include "render/mesh_painter.h"

#include "viewer/palette.h"

namespace triscope::render {
namespace {

enum TextureUnit : int { image_unit, palette_unit, paint_unit, first_chunk_unit };

/// The attributes of an instance, in the order of shaders/mesh.vert.
struct InstanceRecord {
    std::array<glm::vec4, 3> to_view;  ///< Rows.
    glm::mat3 normal_to_view;
    std::array<glm::vec3, 2> anchor;
    uint32_t first_triangle, first_paint;
};
constexpr GLuint first_instance_attribute = 3;
constexpr std::array instance_floats{4, 4, 4, 3, 3, 3, 3, 3};

/// Vertices reach view space as offsets from an anchor: the point of the mesh's box nearest the
/// view's origin. Those offsets are small where precision shows, however far away zero is.
InstanceRecord instance_record(const Scene& scene, const Shape& shape, uint32_t instance,
                               const View& view) {
    const dmat4& to_world = scene.instances[instance].to_world;
    const Box& bounds = scene.mesh_of(instance).bounds;
    const dmat3 linear(to_world);
    const dvec3 shift = dvec3(to_world[3]) - view.origin;
    const dvec3 origin = glm::inverse(linear) * -shift;
    const dvec3 anchor =
        is_finite(origin) ? glm::clamp(origin, bounds.min, bounds.max) : bounds.min;

    InstanceRecord record{};
    const dmat3 rows = glm::transpose(view.rotation * linear / view.unit / shape.packing.scale);
    const dvec3 anchor_in_view = view.rotation * (linear * anchor + shift) / view.unit;
    for (int k = 0; k < 3; ++k) record.to_view[k] = dvec4(rows[k], anchor_in_view[k]);
    const dmat3 normals = view.rotation * normal_matrix(to_world);
    record.normal_to_view =
        normals / std::max({max_norm(normals[0]), max_norm(normals[1]), max_norm(normals[2])});
    record.anchor = split_floats(shape.packing(anchor));
    record.first_triangle = scene.triangles_before[instance];
    return record;
}

/// Which parts of the shaders a draw needs.
struct Variant {
    std::string switches;
    bool by_triangle = false;  ///< Whether corners are fetched one by one instead of shared.
    bool textured = false;
};

Variant variant_for(const Frame& frame, const Draw& draw, bool has_texture) {
    const Chunk& chunk = *draw.chunk;
    const Display& display = frame.display;
    Variant variant;
    const auto add = [&](bool wanted, const char* name) {
        if (wanted) variant.switches.append(name).push_back(' ');
        return wanted;
    };
    add(chunk.layout.low > 0, "LOW");
    add(chunk.layout.surface > 0, "SURFACE");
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

void issue(const Draw& draw, bool by_triangle, bool cull_back) {
    constexpr std::array<GLenum, 3> modes{GL_POINTS, GL_LINES, GL_TRIANGLES};
    const Chunk& chunk = *draw.chunk;
    // A copy would fight its original for depth, and is needed only if that may be culled.
    const GLsizei corners = (draw.count - (cull_back ? 0 : chunk.copies)) * chunk.corners;
    if (draw.only) {
        glMultiDrawArrays(GL_TRIANGLES, draw.only->firsts.data(), draw.only->counts.data(),
                          draw.only->counts.size());
    } else if (by_triangle) {
        glDrawArraysInstanced(GL_TRIANGLES, 0, corners, draw.instances);
    } else {
        glDrawElementsInstanced(modes[chunk.corners - 1], corners, GL_UNSIGNED_SHORT,
                                buffer_offset(chunk.layout.indices * sizeof(glm::uvec4)),
                                draw.instances);
    }
}

}  // namespace

MeshPainter::MeshPainter(Programs& programs) : programs_(programs) {
    for (GlObject& view : chunk_views_) view = GlObject(GlObject::texture);
    glBindVertexArray(vertex_array_);
    glBindBuffer(GL_ARRAY_BUFFER, instances_);
    GLuint attribute = first_instance_attribute;
    size_t offset = 0;
    for (const int floats : instance_floats) {
        glVertexAttribPointer(attribute++, floats, GL_FLOAT, GL_FALSE, sizeof(InstanceRecord),
                              buffer_offset(offset));
        offset += floats * sizeof(float);
    }
    glVertexAttribIPointer(attribute, 2, GL_UNSIGNED_INT, sizeof(InstanceRecord),
                           buffer_offset(offset));
    for (; attribute >= first_instance_attribute; --attribute) {
        glEnableVertexAttribArray(attribute);
        glVertexAttribDivisor(attribute, 1);
    }
}

void MeshPainter::draw(const PreparedScene& prepared, const Textures& textures, const Frame& frame,
                       const View& view, const Plan& plan, std::span<const Draw> draws) {
    glBindVertexArray(vertex_array_);
    if (frame.paint) bind_paint(frame.paint);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_GREATER);
    set_enabled(GL_CULL_FACE, frame.display.cull_back);
    set_enabled(GL_CLIP_DISTANCE0, frame.visibility.section.has_value());

    glLineWidth(frame.display.line_scale);

    std::optional<std::string> current;
    for (const Draw& draw : draws) {
        Chunk& chunk = *draw.chunk;
        if (chunk.corners < 3 && frame.display.shading == Shading::triangle_id) continue;
        const Variant variant = variant_for(frame, draw, textures.of(chunk.material) != 0);
        if (current != variant.switches) {
            current = variant.switches;
            programs_.use("mesh", variant.switches);
            set_frame_uniforms(frame, view);
        }
        const PlacedShape& first = *plan.placements[draw.first];
        programs_.set("base_color", base_color(prepared.scene->meshes[first.mesh], chunk));
        programs_.set("simplified", int(draw.simplified));
        programs_.set("dimming", frame.display.edges && draw.simplified ? 0.8f : 1.0f);
        if (chunk.corners == 1) {
            const bool cloud = prepared.shapes[first.mesh].loose_count > 999;
            const double thinning = std::sqrt(double(chunk.count) / draw.count);
            glPointSize(frame.display.line_scale * std::max(cloud ? 2.0 : 5.0, thinning / 2));
        }
        if (chunk.material) {
            const bool blends = chunk.material->alpha_mode == AlphaMode::blend;
            const float solid = draw.translucent ? 0.004f : 0.99f;
            programs_.set("alpha_cutoff", blends ? solid : chunk.material->alpha_cutoff);
        }
        if (variant.textured) {
            glActiveTexture(GL_TEXTURE0 + image_unit);
            textures.bind(*chunk.material);
            programs_.set("uv_to_image", glm::mat3(chunk.material->uv_to_image));
        }
        glFrontFace(first.mirrored ? GL_CW : GL_CCW);
        set_enabled(GL_BLEND, draw.translucent);
        glDepthMask(!draw.translucent);
        programs_.set("translucent", int(draw.translucent));
        bind_chunk(chunk, variant.by_triangle);
        bind_instances(prepared, frame, view,
                       std::span(plan.placements).subspan(draw.first, draw.instances));
        issue(draw, variant.by_triangle, frame.display.cull_back);
    }
    glDepthMask(GL_TRUE);
    glFrontFace(GL_CCW);
    glDisable(GL_CULL_FACE);
    glDisable(GL_CLIP_DISTANCE0);
}

void MeshPainter::bind_paint(const std::shared_ptr<const Paint>& paint) {
    if (std::exchange(paint_, paint) != paint) {
        std::vector<Rgba> palette = paint->palette;
        palette.resize(256, Rgba(0));
        fill_texture(palette_unit, palette_, {256, 1}, palette.data(), GL_NEAREST);
        glBindBuffer(GL_TEXTURE_BUFFER, paint_buffer_);
        glBufferData(GL_TEXTURE_BUFFER, paint->indices.size(), paint->indices.data(),
                     GL_STREAM_DRAW);
    }
    glActiveTexture(GL_TEXTURE0 + palette_unit);
    glBindTexture(GL_TEXTURE_2D, palette_);
    glActiveTexture(GL_TEXTURE0 + paint_unit);
    glBindTexture(GL_TEXTURE_BUFFER, paint_indices_);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_R8UI, paint_buffer_);
}

void MeshPainter::bind_chunk(Chunk& chunk, bool by_triangle) {
    const bool fresh = chunk.buffer == 0;
    if (fresh) chunk.buffer = GlObject(GlObject::buffer);
    glBindBuffer(GL_ARRAY_BUFFER, chunk.buffer);
    if (fresh) {
        const auto words = std::move(chunk.words);
        glBufferData(GL_ARRAY_BUFFER, words.size() * sizeof(words[0]), words.data(),
                     GL_STATIC_DRAW);
    }
    const Chunk::Layout& layout = chunk.layout;
    const std::array starts{0, layout.low, layout.surface};
    for (GLuint i = 0; i < starts.size(); ++i) {
        (by_triangle ? glDisableVertexAttribArray : glEnableVertexAttribArray)(i);
        glVertexAttribIPointer(i, 4, GL_UNSIGNED_INT, 0,
                               buffer_offset(starts[i] * sizeof(glm::uvec4)));
    }
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, chunk.buffer);
    if (!by_triangle) return;

    constexpr std::array<GLenum, 3> formats{GL_RGBA32UI, GL_R32UI, GL_R16UI};
    for (size_t i = 0; i < formats.size(); ++i) {
        glActiveTexture(GL_TEXTURE0 + first_chunk_unit + i);
        glBindTexture(GL_TEXTURE_BUFFER, chunk_views_[i]);
        glTexBuffer(GL_TEXTURE_BUFFER, formats[i], chunk.buffer);
    }
    programs_.set("low_start", layout.low);
    programs_.set("surface_start", layout.surface);
    programs_.set("vertex_ids_start", 4 * layout.vertex_ids);
    programs_.set("triangle_ids_start", 4 * layout.triangle_ids);
    programs_.set("diagonals_start", 8 * layout.diagonals);
    programs_.set("indices_start", 8 * layout.indices);
}

void MeshPainter::bind_instances(const PreparedScene& prepared, const Frame& frame,
                                 const View& view, std::span<const PlacedShape* const> placements) {
    std::vector<InstanceRecord> records;
    records.reserve(placements.size());
    for (const PlacedShape* placement : placements) {
        const Shape& shape = prepared.shapes[placement->mesh];
        records.push_back(instance_record(*prepared.scene, shape, placement->instance, view));
        if (frame.paint)
            records.back().first_paint = first_paint(prepared, *placement, *frame.paint);
    }
    glBindBuffer(GL_ARRAY_BUFFER, instances_);
    glBufferData(GL_ARRAY_BUFFER, records.size() * sizeof(records[0]), records.data(),
                 GL_STREAM_DRAW);
}

void MeshPainter::set_frame_uniforms(const Frame& frame, const View& view) {
    const Display& display = frame.display;
    programs_.set("projection", glm::mat4(view.projection));
    programs_.set("view_to_world", glm::mat3(glm::transpose(view.rotation)));
    programs_.set("background", background(display));
    programs_.set("back_tint", display.tint_back_faces ? 1.0f : 0.0f);
    programs_.set("line_scale", display.line_scale);
    const double nearest = std::max(view.depths.x, 0.0);
    programs_.set("scene_front", float((nearest - view.origin_depth) / view.unit));
    programs_.set("scene_depth", float((view.depths.y - nearest) / view.unit));
    glm::mat3 corner_colors;
    for (int k = 0; k < 3; ++k) {
        corner_colors[k] = glm::vec3(palette_for(display.dark).corners[k]) / 255.0f;
    }
    programs_.set("corner_colors", corner_colors);
    if (const auto& section = frame.visibility.section) {
        const dvec4 plane = *section / magnitude(*section);
        const double offset = glm::dot(plane, dvec4(view.origin, 1)) / view.unit;
        programs_.set("section", glm::vec4(view.rotation * dvec3(plane), offset));
    }
    int unit = image_unit;
    for (const char* name : {"image", "palette", "paint", "words", "longs", "shorts"}) {
        programs_.set(name, unit++);
    }
}

}  // namespace triscope::render
