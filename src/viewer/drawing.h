#pragma once

#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "geometry/vector.h"
#include "viewer/palette.h"

namespace triscope {

struct Stroke {
    Rgba color{255};
    double width = 1.5;
    bool dashed = false;
    bool arrow = false;  ///< A head at the last point.
    bool halo = false;   ///< A thin rim of the plate colour, to stand out on any background.
};

/// A flat picture as a list of shapes, for a panel, the viewport's overlay, a PNG or an SVG. x runs
/// right and y down, in points: pixels at 100%.
struct Drawing {
    struct Polygon {
        std::vector<dvec2> points;  ///< Convex.
        Rgba fill{255};
    };
    struct Path {
        std::vector<dvec2> points;
        Stroke stroke;
        bool closed = false;
    };
    struct Dot {
        dvec2 center{0};
        Rgba fill{255};
        double radius = 4;
        bool ring = false;  ///< Marks a dot that can be dragged.
    };
    /// Labels lie over all shapes. Each takes the free place nearest its anchor, earlier ones
    /// first, and is left out if there is none: they never overlap.
    struct Label {
        dvec2 anchor{0};
        std::string text;
        Rgba color{255};
        dvec2 away{1, -1};  ///< The side of the anchor it prefers; zero to sit on it.
        bool plate = true;
    };

    dvec2 size{0};
    std::vector<std::variant<Polygon, Path, Dot>> shapes;
    std::vector<Label> labels;

    void polygon(std::vector<dvec2> points, Rgba fill);
    void line(dvec2 from, dvec2 to, Stroke stroke);
    void outline(std::vector<dvec2> points, Stroke stroke);
    void dot(dvec2 center, Rgba fill, double radius = 4, bool ring = false);
    void label(dvec2 anchor, std::string text, Rgba color, dvec2 away = {1, -1}, bool plate = true);
};

struct PlacedLabel {
    const Drawing::Label* label = nullptr;
    dvec2 min{0}, max{0};  ///< Of its plate.
    bool far = false;      ///< Whether it needs a line to its anchor.
};

/// `measure` gives the size of a text in points.
std::vector<PlacedLabel> place_labels(const Drawing& drawing,
                                      const std::function<dvec2(const std::string&)>& measure);

/// Adds the labels' plates, and the lines to far ones, as plain shapes. Only their text is left.
void draw_plates(Drawing& drawing, const std::vector<PlacedLabel>& placed, const Palette& palette);

/// The height of labels' type, in points.
constexpr double label_size = 12;

/// The same picture with dashes, heads, halos and rings spelled out as polygons, dots and paths of
/// two points, and cut to a little more than its size. It has no labels.
Drawing plain_shapes(const Drawing& drawing, const Palette& palette);

/// A standalone SVG document on the palette's panel colour.
std::string svg_text(const Drawing& drawing, const Palette& palette);

}  // namespace triscope
