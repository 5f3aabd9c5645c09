#pragma once

#include <gmock/gmock.h>

#include "viewer/learn/learn_mode.h"

namespace triscope::learn {

class Learning : public testing::Test {
protected:
    const LearnMode& mode() { return viewer.mode<LearnMode>(); }
    const Course& course() { return mode().course(); }
    const Figure& figure() { return course().figure(); }

    void drag(const char* handle, const dvec3& to) {
        viewer.run(command("drag", handle, project(viewer.stage().camera, to).value()));
    }

    /// The corners, and P if it is shown, are in the viewport.
    void expect_figure_in_sight() {
        viewer.settle();
        const Camera& camera = viewer.stage().camera;
        for (const dvec3& point : figure_extent(figure(), course().views())) {
            const dvec2 pixel = project(camera, point).value_or(dvec2(-1));
            EXPECT_EQ(pixel, glm::clamp(pixel, dvec2(0), dvec2(camera.size)));
        }
    }

    Viewer viewer;
};

}  // namespace triscope::learn
