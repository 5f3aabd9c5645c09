#include "ui/painter.h"

#include <algorithm>

namespace triscope {
namespace {

struct ShapePainter {
    ImDrawList& list;
    dvec2 origin;
    double scale;

    ImVec2 at(const dvec2& point) const { return im_vec(origin + scale * point); }

    void operator()(const Drawing::Polygon& polygon) const {
        std::vector<ImVec2> points;
        double twice_area = 0;
        for (size_t i = 0; i < polygon.points.size(); ++i) {
            const dvec2& p = polygon.points[i];
            const dvec2& q = polygon.points[(i + 1) % polygon.points.size()];
            twice_area += p.x * q.y - p.y * q.x;
            points.push_back(at(p));
        }
        // ImGui puts its soft rim on the outside only if the points run clockwise.
        if (twice_area < 0) std::reverse(points.begin(), points.end());
        if (std::abs(twice_area) < 0.1) return;
        list.AddConvexPolyFilled(points.data(), static_cast<int>(points.size()),
                                 im_color(polygon.fill));
    }

    void operator()(const Drawing::Path& path) const {
        // AddLine moves its ends by half a pixel.
        const dvec2 shift(0.5 / scale);
        list.AddLine(at(path.points[0] - shift), at(path.points[1] - shift),
                     im_color(path.stroke.color), static_cast<float>(path.stroke.width * scale));
    }

    void operator()(const Drawing::Dot& dot) const {
        list.AddCircleFilled(at(dot.center), static_cast<float>(dot.radius * scale),
                             im_color(dot.fill), 20);
    }
};

}  // namespace

void paint(Ui& ui, ImDrawList& list, const Drawing& drawing, ImVec2 origin, float scale) {
    const WithFont font(ui, scale > ui.scale * 1.15F ? Font::title : Font::small);
    const float size = scale == ui.scale ? ImGui::GetFontSize() : label_size * line_per_em * scale;
    const auto measure = [&](const std::string& text) {
        return from_im(ImGui::GetFont()->CalcTextSizeA(size, FLT_MAX, 0, printable(text).c_str())) /
               double{scale};
    };
    Drawing plain = plain_shapes(drawing, ui.palette);
    const std::vector<PlacedLabel> placed = place_labels(drawing, measure);
    draw_plates(plain, placed, ui.palette);

    const ShapePainter painter{list, from_im(origin), scale};
    list.PushClipRect(origin, painter.at(drawing.size), true);
    for (const auto& shape : plain.shapes) std::visit(painter, shape);
    for (const PlacedLabel& plate : placed) {
        const dvec2 corner = (plate.min + plate.max - measure(plate.label->text)) / 2.0;
        list.AddText(ImGui::GetFont(), size, im_vec(glm::round(from_im(painter.at(corner)))),
                     im_color(plate.label->color), ui.shown(plate.label->text).c_str());
    }
    list.PopClipRect();
}

}  // namespace triscope
