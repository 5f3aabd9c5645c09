#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "viewer/drawing.h"

namespace triscope {
namespace {

std::string svg_color(std::string_view attribute, Rgba c) {
    std::string text = fmt::format(R"({}="#{:02x}{:02x}{:02x}")", attribute, c.r, c.g, c.b);
    if (c.a < 255) text += fmt::format(R"( {}-opacity="{:.2f}")", attribute, c.a / 255.0);
    return text;
}

std::string svg_points(const std::vector<dvec2>& points) {
    std::string text;
    for (const dvec2& p : points)
        text += fmt::format("{}{:.2f},{:.2f}", text.empty() ? "" : " ", p.x, p.y);
    return text;
}

std::string svg_element(const Drawing::Polygon& polygon) {
    return fmt::format("<polygon points=\"{}\" {}/>\n", svg_points(polygon.points),
                       svg_color("fill", polygon.fill));
}

std::string svg_element(const Drawing::Path& path) {
    return fmt::format("<polyline points=\"{}\" fill=\"none\" {} stroke-width=\"{:.2f}\"/>\n",
                       svg_points(path.points), svg_color("stroke", path.stroke.color),
                       path.stroke.width);
}

std::string svg_element(const Drawing::Dot& dot) {
    return fmt::format("<circle cx=\"{:.2f}\" cy=\"{:.2f}\" r=\"{:.2f}\" {}/>\n", dot.center.x,
                       dot.center.y, dot.radius, svg_color("fill", dot.fill));
}

std::string xml_escaped(const std::string& text) {
    std::string escaped;
    for (const char c : printable(text))
        escaped += c == '<' || c == '>' || c == '&' ? fmt::format("&#{};", int{c}) : std::string{c};
    return escaped;
}

/// The reader's font is not known, so this errs on the wide side.
dvec2 estimated_size(const std::string& text) {
    const auto starts_character = [](char c) { return (c & 0xc0) != 0x80; };
    return label_size * dvec2(0.6 * std::count_if(text.begin(), text.end(), starts_character), 1.2);
}

}  // namespace

std::string svg_text(const Drawing& drawing, const Palette& palette) {
    std::string svg = fmt::format(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" "
        "viewBox=\"0 0 {0} {1}\" font-family=\"Inter, sans-serif\" font-size=\"{2}\" "
        "text-anchor=\"middle\">\n<rect width=\"{0}\" height=\"{1}\" {3}/>\n",
        drawing.size.x, drawing.size.y, label_size, svg_color("fill", palette.panel));
    Drawing plain = plain_shapes(drawing, palette);
    const std::vector<PlacedLabel> placed = place_labels(drawing, estimated_size);
    draw_plates(plain, placed, palette);
    for (const auto& shape : plain.shapes)
        svg += std::visit([](const auto& s) { return svg_element(s); }, shape);
    for (const PlacedLabel& plate : placed) {
        const dvec2 center = (plate.min + plate.max) / 2.0;
        svg += fmt::format("<text x=\"{:.2f}\" y=\"{:.2f}\" {}>{}</text>\n", center.x,
                           center.y + 0.36 * label_size, svg_color("fill", plate.label->color),
                           xml_escaped(plate.label->text));
    }
    return svg + "</svg>\n";
}

}  // namespace triscope
