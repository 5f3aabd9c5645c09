#include "render/strokes.h"

#include "render/grid.h"

namespace triscope::render {
namespace {

/// A view point moved `pixels` towards the eye, so that a mark on a surface is not lost in it.
dvec3 lifted(const View& view, const dvec3& point, double pixels) {
    const double lift = pixels * view.projector.pixel_length(1);
    return view.orthographic ? point - dvec3(0, 0, lift) : point / (1 + lift);
}

}  // namespace

Strokes::Strokes(Programs& programs) : programs_(programs) {
    glBindVertexArray(vertex_array_);
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    const auto attribute = [](GLuint index, int size, GLenum type, size_t offset) {
        glEnableVertexAttribArray(index);
        glVertexAttribPointer(index, size, type, GL_TRUE, sizeof(Vertex), buffer_offset(offset));
    };
    attribute(0, 4, GL_FLOAT, offsetof(Vertex, clip));
    attribute(1, 3, GL_FLOAT, offsetof(Vertex, shape));
    attribute(2, 4, GL_UNSIGNED_BYTE, offsetof(Vertex, color));
}

void Strokes::add_stroke(const View& view, const std::array<dvec3, 2>& ends,
                         std::array<Rgba, 2> colors, float width) {
    std::array<glm::vec4, 2> clip{};
    for (int k = 0; k < 2; ++k) {
        clip[k] = view.clip_of(lifted(view, ends[k], width + 1));
        clip[k] /= clip[k].w;
    }
    // A rectangle half a pixel larger than the stroke, for the shader to soften.
    const glm::vec2 half = 0.5f * glm::vec2(view.size);
    const glm::vec2 run = glm::vec2(clip[1] - clip[0]) * half;
    const bool disc = run == glm::vec2(0);
    const glm::vec2 along = disc ? glm::vec2(1, 0) : glm::normalize(run);
    const float reach = width / 2 + 0.5f;
    for (const int corner : {0, 1, 2, 2, 1, 3}) {
        const int end = corner / 2;
        const glm::vec2 offset(corner % 2 ? reach : -reach, disc ? (end ? reach : -reach) : 0);
        const glm::vec2 shift = offset.x * glm::vec2(-along.y, along.x) + offset.y * along;
        vertices_.push_back(
            {clip[end] + glm::vec4(shift / half, 0, 0), {offset, width / 2}, colors[end]});
    }
}

GLsizei Strokes::upload(const char* switches) {
    programs_.use("stroke", switches);
    programs_.set("opacity", 1.0f);
    glBindVertexArray(vertex_array_);
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    const size_t count = vertices_.size();
    glBufferData(GL_ARRAY_BUFFER, count * sizeof(Vertex), vertices_.data(), GL_STREAM_DRAW);
    vertices_.clear();
    return count;
}

void Strokes::draw_grid(const Frame& frame, const View& view) {
    for (const GridLine& line : grid_lines(frame)) {
        const auto ends = view.projector.clipped(line.ends[0], line.ends[1]);
        if (ends) add_stroke(view, *ends, line.colors, frame.display.line_scale);
    }
    for (Vertex& vertex : vertices_) vertex.clip.z = 0.5;
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    glDrawArrays(GL_TRIANGLES, 0, upload(""));
}

void Strokes::draw_dots(const PreparedScene& prepared, const Frame& frame, const View& view,
                        std::span<const Dot> dots) {
    for (const Dot& dot : dots) {
        glm::vec3 color = prepared.shapes[dot.placement->mesh].color * 255.0f;
        if (const Paint* paint = frame.paint.get()) {
            const uint64_t at = first_paint(prepared, *dot.placement, *paint);
            const size_t index = at < paint->indices.size() ? paint->indices[at] : no_id;
            const bool given = index < paint->palette.size() && paint->palette[index].a > 0;
            color = given ? glm::vec3(paint->palette[index]) : glm::vec3(128);
        }
        vertices_.push_back({view.clip_of(dot.center),
                             {0, 0, std::max(dot.pixels, 1.0f) / 2},
                             Rgba(glm::clamp(color, 0.0f, 255.0f), 255)});
    }
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_GREATER);
    glDisable(GL_BLEND);
    glEnable(GL_PROGRAM_POINT_SIZE);
    glDrawArrays(GL_POINTS, 0, upload("DOT "));
    glDisable(GL_PROGRAM_POINT_SIZE);
}

void Strokes::draw_layer(const Layer& layer, const Frame& frame, const View& view, size_t begin,
                         size_t end, size_t stride) {
    const Projector& projector = view.projector;
    const size_t triangles = layer.triangles.size() / 3;
    const size_t lines = layer.lines.size() / 2;
    const float width = layer.width * frame.display.line_scale;
    for (size_t i = begin; i < end; i += stride) {
        if (i < triangles) {
            for (size_t k = 3 * i; k < 3 * i + 3; ++k) {
                const dvec3 corner = lifted(view, projector.in_view(layer.triangles[k]), 1);
                vertices_.push_back({view.clip_of(corner), {0, 0, 1}, layer.color});
            }
        } else if (const size_t line = i - triangles; line < lines) {
            const auto ends = projector.clipped(layer.lines[2 * line], layer.lines[2 * line + 1]);
            if (ends) add_stroke(view, *ends, {layer.color, layer.color}, width);
        } else {
            const dvec3& point = layer.points[line - lines];
            const auto ends = projector.clipped(point, point);
            if (ends) add_stroke(view, *ends, {layer.color, layer.color}, 3 * width);
        }
    }
    const GLsizei count = upload("");
    for (const GLenum on : {GL_DEPTH_TEST, GL_DEPTH_CLAMP, GL_BLEND, GL_POLYGON_OFFSET_FILL}) {
        glEnable(on);
    }
    glPolygonOffset(1, 2);
    glDepthMask(GL_FALSE);
    glDepthFunc(GL_GEQUAL);
    glDrawArrays(GL_TRIANGLES, 0, count);
    if (layer.hidden_opacity > 0) {
        programs_.set("opacity", layer.hidden_opacity);
        glDepthFunc(GL_LESS);
        glDrawArrays(GL_TRIANGLES, 0, count);
    }
    glDepthMask(GL_TRUE);
    glDisable(GL_DEPTH_CLAMP);
    glDisable(GL_POLYGON_OFFSET_FILL);
}

void Strokes::draw_wash(const Image& wash) {
    if (wash.pixels.empty()) return;
    fill_texture(0, wash_, {wash.width, wash.height}, wash.pixels.data(), GL_LINEAR);
    glEnable(GL_BLEND);
    stretch_texture(-1);
}

void Strokes::draw_picture(const Target& source) {
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, source.texture());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glDisable(GL_BLEND);
    stretch_texture(1);
}

void Strokes::stretch_texture(float upwards) {
    for (const glm::vec2 at : {glm::vec2(0, 0), glm::vec2(2, 0), glm::vec2(0, 2)}) {
        vertices_.push_back({{2 * at.x - 1, upwards * (2 * at.y - 1), 0.5, 1}, {at, 0}, Rgba(255)});
    }
    glDisable(GL_DEPTH_TEST);
    glDrawArrays(GL_TRIANGLES, 0, upload("IMAGE "));
}

}  // namespace triscope::render
