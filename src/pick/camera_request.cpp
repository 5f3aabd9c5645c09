#include "pick/camera_request.h"

#include "base/error.h"
#include "base/text.h"
#include "pick/camera_motion.h"

namespace triscope {

Camera requested_camera(const CameraRequest& request, const Box& bounds, UpAxis up) {
    const auto checked = [](const Camera& camera) {
        if (const char* fault = camera_fault(camera)) fail("bad camera: {}", fault);
        return camera;
    };
    Camera camera{.ortho_height = request.ortho_height};
    camera.fov = request.fov.value_or(camera.fov);
    camera.size = request.size.value_or(camera.size);
    checked(camera);

    // Around a given target, frame a box that still holds everything.
    Box framed = bounds;
    if (request.target && is_finite(*request.target)) {
        framed.extend(*request.target);
        const dvec3 reach = glm::max(framed.max - *request.target, *request.target - framed.min);
        framed = {*request.target - reach, *request.target + reach};
    }
    if (request.up) up = std::abs(request.up->z) > std::abs(request.up->y) ? UpAxis::z : UpAxis::y;
    camera = home_view(camera, framed, up);

    camera.ortho_height = request.ortho_height;
    camera.target = request.target.value_or(camera.target);
    camera.eye = request.eye.value_or(camera.eye);
    camera.up = request.up.value_or(camera.up);
    // Looking straight down with no --up gives the top view.
    if (!request.up && camera_fault(camera)) camera.up = viewed_from({}, Side::top, up).up;
    return checked(camera);
}

glm::ivec2 parse_size(std::string_view text) {
    constexpr int largest = 16384;
    const auto side = [&](std::string_view digits) {
        const double value = parse_double(digits).value_or(0);
        if (!(value >= 1 && value <= largest && value == std::floor(value))) {
            fail("a size is WxH, such as 1280x800, each from 1 to {}; got \"{}\"", largest, text);
        }
        return int(value);
    };
    const size_t cross = text.find_first_of("xX,");
    return {side(text.substr(0, cross)), side(cross == text.npos ? "" : text.substr(cross + 1))};
}

std::string camera_arguments(const Camera& camera) {
    return fmt::format("--eye={} --target={} --up={} --{}={} --size={}x{}",
                       exact_text(camera.eye, ","), exact_text(camera.target, ","),
                       exact_text(camera.up, ","), camera.ortho_height ? "ortho" : "fov",
                       camera.ortho_height.value_or(camera.fov), camera.size.x, camera.size.y);
}

}  // namespace triscope
