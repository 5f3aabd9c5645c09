#pragma once

#include "viewer/latest.h"
#include "viewer/viewer.h"

namespace triscope {

/// Normal glyphs and id labels. Both are made in the background from what the camera sees, so they
/// cost the same on a mesh of any size.
class Annotations {
public:
    enum class Glyphs : uint8_t { none, vertex, face };
    enum class Labels : uint8_t { none, vertex, face, both };

    struct Label {
        dvec3 at{0};
        uint32_t id = 0;
        bool of_face = false;
    };
    /// All that either depends on.
    struct View {
        std::shared_ptr<const Picker> picker;
        Visibility visibility;
        std::optional<Camera> camera;  ///< Left out where every glyph is drawn.
        bool cull_back = false;
        double scale = 1;  ///< Of glyphs' length, or pixels to a point for labels.
        Glyphs glyphs = Glyphs::none;
        Labels labels = Labels::none;
        Rgba color{0};

        bool operator==(const View&) const = default;
    };

    explicit Annotations(Viewer& viewer) : viewer_(viewer) {}
    void add_commands(Commands& commands);

    void reset();
    void update();
    void decorate(Frame& frame) const;
    void draw(Overlay& overlay) const;

    /// Whether labels are wanted, but no face is large enough on screen for one.
    bool too_far_for_labels() const { return label_list_.value() && label_list_.value()->empty(); }

    /// Whether the model is too large for a glyph on every triangle.
    bool samples_glyphs() const;

    Glyphs glyphs = Glyphs::none;
    double glyph_scale = 1;
    Labels labels = Labels::none;

    static const std::vector<std::string>& choices();

private:
    Viewer& viewer_;
    Latest<View, Layer> glyph_layer_;
    Latest<View, std::vector<Label>> label_list_;
};

}  // namespace triscope
