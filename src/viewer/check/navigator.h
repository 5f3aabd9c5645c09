#pragma once

#include "check/explore/destination.h"
#include "viewer/viewer.h"

namespace triscope {

/// The go-to box.
class Navigator {
public:
    explicit Navigator(Viewer& viewer) : viewer_(viewer) {}
    void add_commands(Commands& commands);

    void reset() {
        search_.cancel();
        sought_.reset();
    }
    void selection_changed() { sought_.reset(); }
    void draw(Overlay& overlay) const;

private:
    void go_to(const Destination& destination);
    void search_near(const dvec3& point);

    Viewer& viewer_;
    Job search_;
    /// The coordinates last gone to, and the nearest point of the mesh.
    std::optional<std::array<dvec3, 2>> sought_;
};

}  // namespace triscope
