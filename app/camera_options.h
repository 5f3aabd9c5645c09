#pragma once

#include <CLI/CLI.hpp>

#include "pick/camera_request.h"

namespace triscope {

/// --eye, --target, --up, --fov, --ortho and --size. Pass the result to `requested_camera`.
void add_camera_options(CLI::App& app, CameraRequest& request);

}  // namespace triscope
