#pragma once

#include "check/explore/uv_layout.h"
#include "viewer/latest.h"
#include "viewer/viewer.h"

namespace triscope {

/// The texture space of the selected mesh, in a square picture.
class UvView {
public:
    explicit UvView(Viewer& viewer) : viewer_(viewer) {}
    void add_commands(Commands& commands);

    void reset();
    void show_unit_square() { fit({dvec3(0), dvec3(1)}); }
    /// Follows the selection to its mesh and image.
    void selection_changed();
    /// Starts drawing the picture if it is out of date.
    void update();

    /// Nothing if no mesh, or not the selected one, has texture coordinates.
    const std::optional<UvLayout>& layout() const { return layout_; }
    /// What is in view, on a canvas of this many pixels a side.
    UvWindow window(int side) const;
    const dvec2& center() const { return center_; }
    double span() const { return span_; }
    int resolution() const { return resolution_; }

    /// The last picture drawn, which may lag behind the view, and what it shows.
    const std::shared_ptr<const Image>& picture() const { return picture_.value(); }
    const UvWindow& picture_window() const { return picture_.key().window; }

    /// The unit square, the hovered and selected faces and the hit's texel, to lie over the
    /// picture.
    Drawing marks(int side) const;

private:
    struct Key {
        UvLayout layout;
        UvWindow window;
        Rgba ink{0};

        bool operator==(const Key&) const = default;
    };

    void fit(const Box& box);
    void pick(const dvec2& uv);
    const UvLayout& required_layout() const;
    std::vector<std::array<dvec2, 3>> selected_triangles() const;

    Viewer& viewer_;
    std::optional<UvLayout> layout_;
    dvec2 center_{0.5};
    double span_ = 1.06;
    int resolution_ = 340;
    Latest<Key, Image> picture_;
    Job search_;
};

}  // namespace triscope
