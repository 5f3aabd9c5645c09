#pragma once

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

// Embree 3 or 4 in robust mode, as the benchmarks use it.

namespace triscope {

/// Sixteen readable bytes must follow the last vertex.
struct EmbreeMesh {
    const float* positions;
    size_t vertex_count;
    std::span<const uint32_t> vertex_ids;
};

struct EmbreeInstance {
    uint32_t mesh;
    std::array<float, 16> to_world;  ///< By column.
};

using EmbreeRay = std::array<float, 6>;

struct EmbreeHit {
    float t, u, v;
    uint32_t instance, triangle;  ///< `triangle` is RTC_INVALID_GEOMETRY_ID for a miss.
};

class EmbreeScene {
public:
    /// With no instances, the meshes stand in the world as they are.
    EmbreeScene(RTCDevice device, std::span<const EmbreeMesh> meshes,
                std::span<const EmbreeInstance> instances, RTCBuildQuality quality)
        : device_(device), quality_(quality), scene_(new_scene()) {
        std::vector<RTCScene> parts;
        for (const EmbreeMesh& mesh : meshes) {
            RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
            rtcSetGeometryBuildQuality(geometry, quality);
            rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                       mesh.positions, 0, 12, mesh.vertex_count);
            rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                       mesh.vertex_ids.data(), 0, 12, mesh.vertex_ids.size() / 3);
            attach(instances.empty() ? scene_ : parts.emplace_back(new_scene()), geometry);
        }
        for (RTCScene part : parts) rtcCommitScene(part);
        for (const EmbreeInstance& instance : instances) {
            RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_INSTANCE);
            rtcSetGeometryInstancedScene(geometry, parts[instance.mesh]);
            rtcSetGeometryTransform(geometry, 0, RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR,
                                    instance.to_world.data());
            attach(scene_, geometry);
        }
        for (RTCScene part : parts) rtcReleaseScene(part);
        rtcCommitScene(scene_);
    }
    ~EmbreeScene() { rtcReleaseScene(scene_); }
    EmbreeScene(const EmbreeScene&) = delete;
    EmbreeScene& operator=(const EmbreeScene&) = delete;

    /// One call a ray.
    void cast_singly(std::span<const EmbreeRay> rays, EmbreeHit* hits) const {
        Arguments arguments = arguments_for(false);
        for (const EmbreeRay& r : rays) {
            RTCRayHit query{{r[0], r[1], r[2], 0, r[3], r[4], r[5], 0, INFINITY, ~0U}};
            query.hit.geomID = query.hit.primID = RTC_INVALID_GEOMETRY_ID;
#if RTC_VERSION_MAJOR >= 4
            rtcIntersect1(scene_, &query, &arguments);
#else
            rtcIntersect1(scene_, &arguments, &query);
#endif
            *hits++ = {query.ray.tfar, query.hit.u, query.hit.v, query.hit.instID[0],
                       query.hit.primID};
        }
    }

    /// One call a packet; `Packet` is RTCRayHit8 or RTCRayHit16.
    template <class Packet>
    void cast_packets(std::span<const EmbreeRay> rays, EmbreeHit* hits, bool coherent) const {
        constexpr size_t width = sizeof(Packet::ray.tfar) / sizeof(float);
        Arguments arguments = arguments_for(coherent);
        alignas(64) std::array<int, width> valid;
        valid.fill(-1);
        for (; rays.size() >= width; rays = rays.subspan(width)) {
            Packet query;
            auto& [ray, hit] = query;
            for (size_t i = 0; i < width; ++i) {
                ray.org_x[i] = rays[i][0], ray.org_y[i] = rays[i][1], ray.org_z[i] = rays[i][2];
                ray.dir_x[i] = rays[i][3], ray.dir_y[i] = rays[i][4], ray.dir_z[i] = rays[i][5];
                ray.tnear[i] = ray.time[i] = 0, ray.tfar[i] = INFINITY;
                ray.mask[i] = ~0U, ray.flags[i] = 0;
                hit.geomID[i] = hit.primID[i] = RTC_INVALID_GEOMETRY_ID;
            }
            const auto call = [] {
                if constexpr (width == 8)
                    return rtcIntersect8;
                else
                    return rtcIntersect16;
            }();
#if RTC_VERSION_MAJOR >= 4
            call(valid.data(), scene_, &query, &arguments);
#else
            call(valid.data(), scene_, &arguments, &query);
#endif
            for (size_t i = 0; i < width; ++i)
                *hits++ = {ray.tfar[i], hit.u[i], hit.v[i], hit.instID[0][i], hit.primID[i]};
        }
        cast_singly(rays, hits);
    }

private:
#if RTC_VERSION_MAJOR >= 4
    using Arguments = RTCIntersectArguments;
    static Arguments arguments_for(bool coherent) {
        Arguments arguments;
        rtcInitIntersectArguments(&arguments);
        if (coherent) arguments.flags = RTC_RAY_QUERY_FLAG_COHERENT;
        return arguments;
    }
#else
    using Arguments = RTCIntersectContext;
    static Arguments arguments_for(bool coherent) {
        Arguments arguments;
        rtcInitIntersectContext(&arguments);
        if (coherent) arguments.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
        return arguments;
    }
#endif

    RTCScene new_scene() const {
        RTCScene scene = rtcNewScene(device_);
        rtcSetSceneFlags(scene, RTC_SCENE_FLAG_ROBUST);
        rtcSetSceneBuildQuality(scene, quality_);
        return scene;
    }

    static void attach(RTCScene scene, RTCGeometry geometry) {
        rtcCommitGeometry(geometry);
        rtcAttachGeometry(scene, geometry);
        rtcReleaseGeometry(geometry);
    }

    RTCDevice device_;
    RTCBuildQuality quality_;
    RTCScene scene_;
};

}  // namespace triscope
