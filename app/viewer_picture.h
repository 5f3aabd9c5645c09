#pragma once

#include <CLI/CLI.hpp>

#include "pick/camera_request.h"
#include "viewer/frame.h"

// The part of `render` that draws what the window would: a mode's colours, marks and labels.

namespace triscope {

/// What to do in the viewer, in this order, before the picture is taken.
struct ViewerRequest {
    std::string lesson;
    uint32_t step = 1;
    bool answered = false;
    bool has_ray = false;
    Ray ray;
    std::string view = "mesh";
    std::vector<std::string> commands;
    std::string script;

    bool empty() const { return lesson.empty() && !has_ray && commands.empty() && script.empty(); }
};

/// --lesson, --ray, --command, --script and those that go with them.
void add_viewer_options(CLI::App& app, ViewerRequest& request);

/// Starts a viewer on `plain_frame()`, whose camera came from `camera`, and draws it. Throws Error.
Image viewer_picture(const ViewerRequest& request, const CameraRequest& camera,
                     const std::function<Frame()>& plain_frame);

}  // namespace triscope
