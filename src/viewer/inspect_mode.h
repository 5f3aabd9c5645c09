#pragma once

#include "viewer/viewer.h"

namespace triscope {

/// The plain view, which adds nothing to the shared selection.
class InspectMode : public Mode {
public:
    explicit InspectMode(const Viewer& viewer) : viewer_(viewer) {}

    std::string name() const override { return "inspect"; }
    std::string help() const override {
        return "Click the mesh to read a triangle, its weights and its normal";
    }
    std::string hint() const override {
        const Stage& stage = viewer_.stage();
        if (stage.pick || stage.selection || stage.scene->triangle_count() == 0) return {};
        return "Click the mesh · drag to orbit · H for keys";
    }

private:
    const Viewer& viewer_;
};

}  // namespace triscope
