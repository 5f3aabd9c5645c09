#include "render/mesh_painter.h"

#include "render/variant.h"
#include "viewer/palette.h"

namespace triscope::render {
namespace {

enum TextureUnit : int { image_unit, palette_unit, paint_unit, first_chunk_unit };

constexpr GLuint first_instance_attribute = 3;
constexpr std::array instance_floats{4, 4, 4, 3, 3, 3, 3, 3};

void upload_words(const Chunk& chunk, int words, GLenum usage) {
    glBufferData(GL_ARRAY_BUFFER, words * sizeof(glm::uvec4), chunk.words.get(), usage);
}

std::vector<InstanceRecord> records_for(const MeshPass& pass, const Draw& draw) {
    const PreparedScene& prepared = pass.scene->prepared;
    std::vector<InstanceRecord> records;
    records.reserve(draw.instances);
    for (const PlacedShape* placement :
         std::span(pass.plan.placements).subspan(draw.first, draw.instances)) {
        const Shape& shape = prepared.shapes[placement->mesh];
        records.push_back(instance_record(*prepared.scene, shape, placement->instance, pass.view));
        if (pass.frame.paint)
            records.back().first_paint = first_paint(prepared, *placement, *pass.frame.paint);
    }
    return records;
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

void MeshPainter::draw(MeshPass& pass, std::span<const Draw> draws) {
    const Frame& frame = pass.frame;
    const auto& [prepared, textures] = *pass.scene;
    glBindVertexArray(vertex_array_);
    if (frame.paint) bind_paint(frame.paint);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_GREATER);
    set_enabled(GL_CULL_FACE, frame.display.cull_back);
    set_enabled(GL_CLIP_DISTANCE0, frame.visibility.section.has_value());
    glLineWidth(frame.display.line_scale);

    std::optional<std::string> current;
    for (const Draw& draw : draws) {
        const Chunk& chunk = *draw.chunk;
        if (chunk.corners < 3 && frame.display.shading == Shading::triangle_id) continue;
        const Variant variant = variant_for(frame, draw, textures.of(chunk.material) != 0);
        if (current != variant.switches) {
            current = variant.switches;
            programs_.use("mesh", variant.switches);
            set_frame_uniforms(frame, pass.view);
        }
        const PlacedShape& first = *pass.plan.placements[draw.first];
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
        issue(pass, draw, variant.by_triangle);
    }
    glDepthMask(GL_TRUE);
    glFrontFace(GL_CCW);
    glDisable(GL_CULL_FACE);
    glDisable(GL_CLIP_DISTANCE0);
}

void MeshPainter::issue(MeshPass& pass, const Draw& draw, bool by_triangle) {
    Chunk& chunk = *draw.chunk;
    // A copy would fight its original for depth, and is needed only if that may be culled.
    const uint32_t count = draw.count - (pass.frame.display.cull_back ? 0 : chunk.copies);
    std::vector<InstanceRecord> records = records_for(pass, draw);
    if (pass.sieve && chunk.corners == 3 && !draw.only) {
        const Packing& packing =
            pass.scene->prepared.shapes[pass.plan.placements[draw.first]->mesh].packing;
        bool streamed = false;
        const auto draw_sifted = [&](const InstanceRecord& record) {
            const auto kept = pass.sieve->sift(chunk, count, packing, record);
            if (!kept || kept->empty()) return kept.has_value();
            // Copying the few words needed each time is quicker than finding memory to keep them.
            glBindBuffer(GL_ARRAY_BUFFER, stream_);
            if (!std::exchange(streamed, true))
                upload_words(chunk, by_triangle ? chunk.layout.end : chunk.layout.vertex_ids,
                             GL_STREAM_DRAW);
            bind_chunk(chunk, stream_, by_triangle);
            bind_instances({&record, 1});
            draw_some(chunk, *kept, by_triangle);
            return true;
        };
        std::erase_if(records, draw_sifted);
        if (records.empty()) return;
    }

    if (chunk.buffer == 0) {
        chunk.buffer = GlObject(GlObject::buffer);
        glBindBuffer(GL_ARRAY_BUFFER, chunk.buffer);
        upload_words(chunk, chunk.layout.end, GL_STATIC_DRAW);
        if (!pass.sieve) chunk.words.reset();
    }
    bind_chunk(chunk, chunk.buffer, by_triangle);
    bind_instances(records);
    if (draw.only) return draw_some(chunk, *draw.only, by_triangle);
    if (by_triangle) return glDrawArraysInstanced(GL_TRIANGLES, 0, 3 * count, records.size());
    constexpr std::array<GLenum, 3> modes{GL_POINTS, GL_LINES, GL_TRIANGLES};
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, chunk.buffer);
    glDrawElementsInstanced(modes[chunk.corners - 1], chunk.corners * count, GL_UNSIGNED_SHORT,
                            buffer_offset(chunk.layout.indices * sizeof(glm::uvec4)),
                            records.size());
}

void MeshPainter::draw_some(const Chunk& chunk, std::span<const uint16_t> triangles,
                            bool by_triangle) {
    Buffer<uint16_t> elements(3 * triangles.size());
    auto next = elements.begin();
    for (const uint16_t triangle : triangles) {
        for (int corner = 3 * triangle; corner < 3 * triangle + 3; ++corner)
            *next++ = by_triangle ? corner : chunk.indices()[corner];
    }
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, elements_);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, std::span(elements).size_bytes(), elements.data(),
                 GL_STREAM_DRAW);
    glDrawElements(GL_TRIANGLES, elements.size(), GL_UNSIGNED_SHORT, nullptr);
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

void MeshPainter::bind_chunk(const Chunk& chunk, GLuint buffer, bool by_triangle) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    const Chunk::Layout& layout = chunk.layout;
    const std::array starts{0, layout.low, layout.coats};
    for (GLuint i = 0; i < starts.size(); ++i) {
        (by_triangle ? glDisableVertexAttribArray : glEnableVertexAttribArray)(i);
        glVertexAttribIPointer(i, 4, GL_UNSIGNED_INT, 0,
                               buffer_offset(starts[i] * sizeof(glm::uvec4)));
    }
    if (!by_triangle) return;

    constexpr std::array<GLenum, 3> formats{GL_RGBA32UI, GL_R32UI, GL_R16UI};
    for (size_t i = 0; i < formats.size(); ++i) {
        glActiveTexture(GL_TEXTURE0 + first_chunk_unit + i);
        glBindTexture(GL_TEXTURE_BUFFER, chunk_views_[i]);
        glTexBuffer(GL_TEXTURE_BUFFER, formats[i], buffer);
    }
    programs_.set("low_start", layout.low);
    programs_.set("coats_start", layout.coats);
    programs_.set("vertex_ids_start", 4 * layout.vertex_ids);
    programs_.set("triangle_ids_start", 4 * layout.triangle_ids);
    programs_.set("diagonals_start", 8 * layout.diagonals);
    programs_.set("indices_start", 8 * layout.indices);
}

void MeshPainter::bind_instances(std::span<const InstanceRecord> records) {
    glBindBuffer(GL_ARRAY_BUFFER, instances_);
    glBufferData(GL_ARRAY_BUFFER, records.size_bytes(), records.data(), GL_STREAM_DRAW);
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
