#pragma once

#include <string_view>

#include "pick/camera.h"
#include "scene/scene.h"

namespace triscope {

/// Any subset of a camera, as the command line gives it.
struct CameraRequest {
    std::optional<dvec3> eye, target, up;
    std::optional<double> fov, ortho_height;
    std::optional<glm::ivec2> size;

    bool operator==(const CameraRequest&) const = default;
};

/// The camera asked for; what is left out frames `bounds`. Throws Error if it is degenerate.
Camera requested_camera(const CameraRequest& request, const Box& bounds, UpAxis up);

/// Reads "WxH", each from 1 to 16,384. Throws Error.
glm::ivec2 parse_size(std::string_view text);

/// The options that give exactly this camera: "--eye=0,0,5 --target=0,0,0 ...".
std::string camera_arguments(const Camera& camera);

}  // namespace triscope
