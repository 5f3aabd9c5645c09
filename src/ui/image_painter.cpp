#include <imgui_internal.h>
#include <stb_truetype.h>

#include <algorithm>
#include <numbers>

#include "base/embedded.h"
#include "ui/painter.h"

// Paints on the CPU, with no ImGui context, so that any thread can do it at any size.

namespace triscope {
namespace {

void blend_pixel(Image& image, int x, int y, Rgba color, double coverage) {
    if (x < 0 || y < 0 || x >= image.width || y >= image.height) return;
    Rgba& pixel = image.pixels[static_cast<size_t>(y) * image.width + x];
    const double share = coverage * color.a / 255;
    pixel = glm::mix(dvec4(pixel), dvec4(dvec3(color), 255), share) + 0.5;
}

/// Where a convex polygon starts and ends along the line at height `y`; reversed if it is not met.
dvec2 span_at(const std::vector<dvec2>& points, double y) {
    dvec2 span(infinity, -infinity);
    for (size_t i = 0; i < points.size(); ++i) {
        const dvec2& p = points[i];
        const dvec2& q = points[(i + 1) % points.size()];
        if ((p.y <= y) == (q.y <= y)) continue;
        const double x = p.x + (q.x - p.x) * (y - p.y) / (q.y - p.y);
        span = {std::min(span[0], x), std::max(span[1], x)};
    }
    return span;
}

struct ImagePainter {
    Image& image;
    double scale;

    void fill(std::vector<dvec2> points, Rgba color) const {
        Box box;
        for (dvec2& point : points) box.extend(dvec3(point *= scale, 0));
        const int bottom = static_cast<int>(std::min<double>(box.max.y + 1, image.height));
        for (int y = static_cast<int>(std::max(box.min.y, 0.0)); y < bottom; ++y) {
            std::array<dvec2, 4> spans{};
            dvec2 row(image.width, 0);
            for (size_t i = 0; i < spans.size(); ++i) {
                spans[i] = span_at(points, y + (i + 0.5) / spans.size());
                row = {std::min(row[0], spans[i][0]), std::max(row[1], spans[i][1])};
            }
            for (int x = static_cast<int>(std::max(row[0], 0.0)); x < row[1]; ++x) {
                double covered = 0;
                for (const dvec2& span : spans)
                    covered +=
                        std::max(std::min(span[1], x + 1.0) - std::max(span[0], x + 0.0), 0.0);
                blend_pixel(image, x, y, color, covered / spans.size());
            }
        }
    }

    void operator()(const Drawing::Polygon& polygon) const { fill(polygon.points, polygon.fill); }

    void operator()(const Drawing::Path& path) const {
        const dvec2 &a = path.points[0], &b = path.points[1];
        const dvec2 side = glm::normalize(dvec2(a.y - b.y, b.x - a.x)) * path.stroke.width / 2.0;
        if (is_finite(dvec3(side, 0)))
            fill({a + side, b + side, b - side, a - side}, path.stroke.color);
    }

    void operator()(const Drawing::Dot& dot) const {
        std::vector<dvec2> points(32);
        for (size_t i = 0; i < points.size(); ++i) {
            const double angle = 2 * std::numbers::pi * i / points.size();
            points[i] = dot.center + dot.radius * dvec2(std::cos(angle), std::sin(angle));
        }
        fill(std::move(points), dot.fill);
    }
};

/// Inter, falling back on DejaVu Sans Mono, at one size.
class Typesetter {
public:
    explicit Typesetter(double em) : em_(static_cast<float>(em)) {
        for (size_t i = 0; i < fonts_.size(); ++i) {
            const char* bytes = embedded(i == 0 ? "fonts/body" : "fonts/mono").data();
            stbtt_InitFont(&fonts_[i], reinterpret_cast<const unsigned char*>(bytes), 0);
        }
    }

    /// Returns the text's width, and draws it from `pen` on its baseline if there is an image.
    double set(const std::string& raw, Image* image = nullptr, dvec2 pen = {},
               Rgba color = {}) const {
        const std::string text = printable(raw);
        const double start = pen.x;
        for (const char* next = text.c_str(); *next != 0;) {
            unsigned int code = 0;
            next += std::max(ImTextCharFromUtf8(&code, next, text.c_str() + text.size()), 1);
            const int c = static_cast<int>(code);
            const stbtt_fontinfo* font = &fonts_[stbtt_FindGlyphIndex(fonts_.data(), c) ? 0 : 1];
            const float scale = stbtt_ScaleForMappingEmToPixels(font, em_);
            if (image) draw_glyph(*image, font, c, scale, pen, color);
            int advance = 0;
            stbtt_GetCodepointHMetrics(font, c, &advance, nullptr);
            pen.x += static_cast<double>(advance) * scale;
            if (next > text.c_str() + text.size()) break;
        }
        return pen.x - start;
    }

private:
    static void draw_glyph(Image& image, const stbtt_fontinfo* font, int c, float scale, dvec2 pen,
                           Rgba color) {
        const glm::ivec2 whole(std::floor(pen.x), std::round(pen.y));
        glm::ivec2 size(0), offset(0);
        unsigned char* coverage = stbtt_GetCodepointBitmapSubpixel(
            font, scale, scale, static_cast<float>(pen.x - whole.x), 0, c, &size.x, &size.y,
            &offset.x, &offset.y);
        for (int y = 0; coverage && y < size.y; ++y)
            for (int x = 0; x < size.x; ++x)
                blend_pixel(image, whole.x + offset.x + x, whole.y + offset.y + y, color,
                            coverage[y * size.x + x] / 255.0);
        stbtt_FreeBitmap(coverage, nullptr);
    }

    std::array<stbtt_fontinfo, 2> fonts_{};
    float em_;
};

}  // namespace

void paint_on_image(Image& image, const Drawing& drawing, const Palette& palette) {
    if (!(drawing.size.y > 0)) return;
    const double scale = image.height / drawing.size.y;
    const Typesetter type(label_size * scale);
    const std::vector<PlacedLabel> placed = place_labels(drawing, [&](const std::string& text) {
        return dvec2(type.set(text) / scale, line_per_em * label_size);
    });
    Drawing plain = plain_shapes(drawing, palette);
    draw_plates(plain, placed, palette);
    for (const auto& shape : plain.shapes) std::visit(ImagePainter{image, scale}, shape);
    for (const PlacedLabel& plate : placed) {
        const dvec2 center = scale * (plate.min + plate.max) / 2.0;
        const dvec2 pen(-type.set(plate.label->text) / 2, 0.36 * label_size * scale);
        type.set(plate.label->text, &image, center + pen, plate.label->color);
    }
}

}  // namespace triscope
