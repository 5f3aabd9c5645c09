#pragma once

#include "check/kind.h"
#include "viewer/viewer.h"

namespace triscope {

/// Lets a click select an edge or a vertex in place of the face.
class PartPicker {
public:
    explicit PartPicker(Viewer& viewer) : viewer_(viewer) {}
    void add_commands(Commands& commands);

    /// Turns the face that was just clicked into its nearest edge or vertex, if those are wanted.
    void picked();
    /// Marks what a click would select.
    void draw(Overlay& overlay) const;

    ElementType select_by() const { return select_by_; }

private:
    /// The edge or vertex of a hit's face that shows nearest to a pixel.
    Selection nearest_part(const Hit& hit, const dvec2& pixel) const;

    Viewer& viewer_;
    ElementType select_by_ = ElementType::face;
};

}  // namespace triscope
