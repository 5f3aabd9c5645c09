#pragma once

#include "check/explore/destination.h"
#include "check/report.h"
#include "viewer/viewer.h"

namespace triscope {

/// Ways to move the selection: the go-to box, clicks on vertices and edges, and steps to
/// neighbours. It also isolates the selection.
class Navigator {
public:
    /// Something next to the selection.
    struct Neighbour {
        Selection selection;
        std::string how;  ///< "across 3–4"
    };

    explicit Navigator(Viewer& viewer) : viewer_(viewer) {}
    void add_commands(Commands& commands);

    void reset();
    void selection_changed();
    /// Turns the face that was just clicked into its nearest edge or vertex, if those are wanted.
    void picked();
    /// `finding`, if there is one, is what isolation keeps in view.
    void update(const Finding* finding);
    void draw(Overlay& overlay) const;

    ElementType select_by() const { return select_by_; }
    const std::vector<Neighbour>& neighbours() const { return neighbours_; }
    bool isolating() const { return isolated_ && viewer_.stage().visibility.isolated == isolated_; }
    int rings() const { return rings_; }

private:
    void go_to(const Destination& destination);
    void search_near(const dvec3& point);
    void find_neighbours();
    void isolate(const Finding* finding);
    /// The edge or vertex of a hit's face that shows nearest to a pixel.
    Selection nearest_part(const Hit& hit, const dvec2& pixel) const;

    Viewer& viewer_;
    ElementType select_by_ = ElementType::face;
    std::vector<Neighbour> neighbours_;
    bool neighbours_stale_ = false, isolation_stale_ = false;
    int rings_ = 1;
    std::shared_ptr<const std::vector<uint64_t>> isolated_;
    Job search_;
    /// The coordinates last gone to, and the nearest point of the mesh.
    std::optional<std::array<dvec3, 2>> sought_;
};

/// "face 12", "edge 3–4" or "vertex 3".
std::string selection_name(const Selection& selection);

/// Flies to the selection, and looks at it from the side that the surface there faces.
void fly_to_element(Viewer& viewer);

}  // namespace triscope
