#pragma once

#include "viewer/viewer.h"

namespace triscope {

/// What lies next to the selection, and the step to it.
class NeighbourList {
public:
    struct Neighbour {
        Selection selection;
        std::string how;  ///< "across 3–4"
    };

    explicit NeighbourList(Viewer& viewer) : viewer_(viewer) {}
    void add_commands(Commands& commands);

    void selection_changed() {
        neighbours_.clear();
        stale_ = true;
    }
    void update() {
        if (stale_) find();
    }

    const std::vector<Neighbour>& all() const { return neighbours_; }

private:
    void find();

    Viewer& viewer_;
    std::vector<Neighbour> neighbours_;
    bool stale_ = false;
};

}  // namespace triscope
