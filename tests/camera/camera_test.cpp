#include <gmock/gmock.h>

#include "base/error.h"
#include "pick/camera_motion.h"
#include "pick/camera_request.h"

namespace triscope {
namespace {

const Camera oblique{.eye = {3, 2, 5}, .target = {0.5, -0.25, 0}, .size = {300, 200}};
const Box room{{-1, -2, -0.5}, {3, 1, 0.5}};

std::array<Camera, 2> both_projections() { return {oblique, with_orthographic(oblique, true)}; }

double pixels_apart(const Camera& a, const Camera& b, const dvec3& point) {
    return glm::distance(project(a, point).value(), project(b, point).value());
}

TEST(Camera, PixelsRunFromTheTopLeft) {
    Camera camera{.fov = 90, .size = {200, 100}};
    const Ray ray = pixel_ray(camera, {105, 47.5});
    EXPECT_LT(glm::distance(ray.direction, unit({0.4, 0.2, -4})), 1e-15);
    EXPECT_EQ(ray.origin, camera.eye);
    camera.ortho_height = 4;
    EXPECT_EQ(pixel_ray(camera, {110, 45}), (Ray{{0.4, 0.2, 5}, {0, 0, -1}}));
}

TEST(Camera, ARayProjectsToItsPixelAndStartsAtTheNearPlane) {
    for (const Camera& camera : both_projections()) {
        const Ray ray = pixel_ray(camera, {17.25, 180.5}, room);
        EXPECT_LT(glm::distance(project(camera, ray.at(3)).value(), {17.25, 180.5}), 1e-10);
        EXPECT_NEAR(camera.depth_of(ray.at(ray.tmin)), near_depth(camera, room), 1e-14);
    }
}

TEST(Camera, AFarTargetDoesNotClipANearScene) {
    EXPECT_LT(near_depth({.target = {0, 0, -1e9}}, room), 0.01);
}

TEST(Camera, SegmentsAreCutWhereTheyLeaveTheView) {
    const Camera camera{.size = {200, 100}};
    EXPECT_FALSE(project(camera, {0, 0, 6}));
    EXPECT_FALSE(project_segment(camera, {1, 0, 6}, {0, 0, 9}));
    const auto ends = project_segment(camera, {0, 0, 0}, {1, 0, 50}).value();
    EXPECT_EQ(ends[0], dvec2(100, 50));
    EXPECT_LT(glm::distance(ends[1], {300, 50}), 1e-6);
}

TEST(CameraMotion, FramingFillsThePictureAtAnyScale) {
    for (const Camera& start : both_projections()) {
        for (const double scale : {1e-30, 1.0, 1e30}) {
            const Box box{room.min * scale, room.max * scale};
            const Camera camera = home_view(start, box, UpAxis::z);
            double reach = 0;
            for (int i = 0; i < 8; ++i) {
                const dvec2 at = project(camera, box.corner(i)).value() / dvec2(camera.size);
                reach = std::max({reach, std::abs(2 * at.x - 1), std::abs(2 * at.y - 1)});
            }
            EXPECT_NEAR(reach, 0.94, 0.05);
        }
    }
}

TEST(CameraMotion, FramingAPointCentresIt) {
    const dvec3 point(5e20, 1, 2);
    const Camera camera = framing(oblique, {point, point});
    EXPECT_EQ(camera.target, point);
    EXPECT_EQ(camera_fault(camera), nullptr);
}

TEST(CameraMotion, ZoomKeepsItsAnchorAndNeverDegenerates) {
    const dvec3 anchor(1, 0.5, 0.25);
    for (const Camera& start : both_projections()) {
        Camera camera = zoomed(start, 4, anchor);
        EXPECT_LT(pixels_apart(start, camera, anchor), 1e-9);
        EXPECT_NEAR(start.pixel_length(anchor) / camera.pixel_length(anchor), 4, 1e-9);
        for (const double factor : {3.0, 0.1}) {
            for (int i = 0; i < 1000; ++i) camera = zoomed(camera, factor, camera.target);
            EXPECT_EQ(camera_fault(camera), nullptr);
        }
    }
}

TEST(CameraMotion, TheTargetFollowsAPan) {
    for (const Camera& camera : both_projections()) {
        const dvec2 at = project(panned(camera, {30, -10}), camera.target).value();
        EXPECT_LT(glm::distance(at, {180, 90}), 1e-9);
    }
}

TEST(CameraMotion, OrbitStaysLevelAndStopsAtThePole) {
    const Camera turned = orbited(oblique, {1, 0.3}, UpAxis::y);
    EXPECT_NEAR(turned.axes().right.y, 0, 1e-15);
    EXPECT_NEAR(turned.distance(), oblique.distance(), 1e-14);
    const Camera top = orbited(turned, {0, 9}, UpAxis::y);
    EXPECT_NEAR(top.axes().back.y, 1, 1e-15);
    EXPECT_NEAR(orbited(top, {0, -0.5}, UpAxis::y).axes().back.y, std::cos(0.5), 1e-14);
    EXPECT_LT(orbited({}, {0.1, 0}, UpAxis::y).eye.x, 0);
}

TEST(CameraMotion, AnOrthographicEyeBacksOutWithoutChangingThePicture) {
    const Camera inside{.eye = {0, 0, 0.25}, .ortho_height = 2};
    const Camera outside = clear_of(inside, room);
    EXPECT_GT(depth_range(outside, room).x, 0);
    EXPECT_EQ(pixels_apart(inside, outside, room.min), 0);
}

TEST(CameraMotion, ADeepFlightKeepsItsGoalInSight) {
    const Camera goal = framing(oblique, {{1, 0, 0}, {1.00001, 0.00001, 0}});
    EXPECT_LT(pixels_apart(between(oblique, goal, 0), oblique, room.max), 1e-9);
    for (int i = 0; i < 10; ++i) {
        EXPECT_LT(pixels_apart(between(oblique, goal, i / 10.0), goal, goal.target), 100);
    }
    EXPECT_EQ(between(oblique, goal, 1), goal);
}

TEST(CameraRequest, WhatIsLeftOutFramesTheScene) {
    EXPECT_EQ(requested_camera({}, room, UpAxis::y), home_view({}, room, UpAxis::y));
    EXPECT_EQ(requested_camera({.eye = dvec3(9)}, room, UpAxis::y).target, room.center());
    const Camera down =
        requested_camera({.eye = dvec3(0, 9, 0), .target = dvec3(0)}, room, UpAxis::y);
    EXPECT_EQ(down.axes().right, dvec3(1, 0, 0));
}

TEST(CameraRequest, ADegenerateCameraIsRefusedWithItsCause) {
    const auto refuses = [](const CameraRequest& request, const char* cause) {
        EXPECT_THAT([&] { requested_camera(request, room, UpAxis::y); },
                    testing::ThrowsMessage<Error>(testing::HasSubstr(cause)));
    };
    refuses({.eye = dvec3(1), .target = dvec3(1)}, "same point");
    refuses({.eye = dvec3(1), .target = dvec3(0), .up = dvec3(2)}, "line of sight");
    refuses({.target = dvec3(infinity)}, "finite");
    refuses({.fov = 180}, "field of view");
    refuses({.ortho_height = 0}, "height");
    EXPECT_EQ(parse_size("640X480"), glm::ivec2(640, 480));
    for (const char* bad : {"640", "0x5", "1.5x2", "99999x1", ""}) {
        EXPECT_THROW(parse_size(bad), Error) << bad;
    }
}

}  // namespace
}  // namespace triscope
