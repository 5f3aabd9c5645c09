// Builds and rays beside Embree in robust mode, on any models.

#include <fmt/core.h>
#include <hwy/targets.h>

#include <CLI/CLI.hpp>
#include <atomic>
#include <cstring>
#include <thread>

#include "base/parallel.h"
#include "base/text.h"
#include "bench/embree_scene.h"
#include "bench/ray_sets.h"
#include "bench/timing.h"
#include "io/load.h"
#include "pick/picker.h"

namespace triscope {
namespace {

struct Settings {
    std::vector<std::string> files;
    int rounds = 5;
    int side = 1024;
    unsigned threads = std::thread::hardware_concurrency();
    std::string simd;
    std::string only;

    bool wants(std::string_view row) const { return row.find(only) != std::string_view::npos; }
};

/// A scene as Embree takes it.
struct PeerInput {
    explicit PeerInput(const Scene& scene) {
        for (const Mesh& mesh : scene.meshes) {
            auto& floats = positions.emplace_back(mesh.positions.size() + 2);
            for (size_t i = 0; i < mesh.positions.size(); ++i) floats[i] = mesh.positions[i];
            meshes.push_back({&floats[0].x, mesh.positions.size(), mesh.triangles().vertex_ids});
        }
        if (scene.instances.size() == 1 && scene.instances[0].to_world == dmat4(1)) return;
        for (const Instance& instance : scene.instances)
            instances.push_back({instance.mesh, std::bit_cast<std::array<float, 16>>(
                                                    glm::mat4(instance.to_world))});
    }

    std::vector<std::vector<glm::vec3>> positions;
    std::vector<EmbreeMesh> meshes;
    std::vector<EmbreeInstance> instances;
};

void print_row(std::string_view work, double ours, double theirs, double ratio,
               std::string_view note = "") {
    fmt::print("  {:<38}{:>9.2f}{:>9.2f}{:>7.2f}x  {}\n", work, ours, theirs, ratio, note);
}

void compare_rays(const Settings& settings, const std::string& kind, const std::vector<Ray>& rays,
                  const World& world, const EmbreeScene& peer) {
    std::vector<EmbreeRay> peer_rays;
    peer_rays.reserve(rays.size());
    for (const Ray& ray : rays)
        peer_rays.push_back(
            std::bit_cast<EmbreeRay>(std::array{glm::vec3(ray.origin), glm::vec3(ray.direction)}));
    std::vector<Hit> hits(rays.size());
    std::vector<EmbreeHit> peer_hits(rays.size());
    const auto report = [&](const std::string& work, const Race& times, std::string_view note) {
        print_row(work + ", M/s", 1e-6 * rays.size() / times.ours,
                  1e-6 * rays.size() / times.theirs, times.speedup(), note);
    };

    if (settings.wants(kind + " rays, singly")) {
        const auto singly = [&] {
            for (size_t i = 0; i < rays.size(); ++i)
                hits[i] = nearest_hit(world, rays[i]).value_or(Hit());
        };
        const Race times =
            race(settings.rounds, singly, [&] { peer.cast_singly(peer_rays, peer_hits.data()); });
        size_t hit_count = 0, differing = 0;
        for (size_t i = 0; i < rays.size(); ++i) {
            hit_count += hits[i].triangle != no_id;
            differing += hits[i].triangle != peer_hits[i].triangle;
        }
        report(kind + " rays, singly", times,
               fmt::format("one thread; {}% hit, {} differ", 100 * hit_count / rays.size(),
                           differing));
    }
    if (!settings.wants(kind + " rays, in a batch")) return;

    const std::array calls = {"single rays", "8-packets", "16-packets", "coherent 8-packets",
                              "coherent 16-packets"};
    const auto peer_batch = [&](size_t call) {
        parallel_for(rays.size(), 4096, [&](size_t begin, size_t end) {
            const auto part = std::span(peer_rays).subspan(begin, end - begin);
            if (call == 0) return peer.cast_singly(part, &peer_hits[begin]);
            if (call % 2 == 1)
                return peer.cast_packets<RTCRayHit8>(part, &peer_hits[begin], call > 2);
            peer.cast_packets<RTCRayHit16>(part, &peer_hits[begin], call > 2);
        });
    };
    std::array<double, calls.size()> trials{};
    for (size_t call = 0; call < calls.size(); ++call)
        trials[call] = seconds_of([&] { peer_batch(call); });
    const size_t quickest = std::min_element(trials.begin(), trials.end()) - trials.begin();
    report(kind + " rays, in a batch",
           race(
               settings.rounds, [&] { nearest_hits(world, rays, hits); },
               [&] { peer_batch(quickest); }),
           fmt::format("Embree's quickest: {}", calls[quickest]));
}

void compare_borders(const Settings& settings, RaySets& sets, const World& world) {
    const size_t count = settings.side * settings.side / 4;
    const std::vector<Ray> ordinary = sets.aimed(count, 0);
    std::vector<Hit> hits(count);
    for (const int zeros : {1, 2}) {
        const std::vector<Ray> rays = sets.aimed(count, zeros);
        const Race times = race(
            settings.rounds, [&] { nearest_hits(world, rays, hits); },
            [&] { nearest_hits(world, ordinary, hits); });
        print_row(zeros == 1 ? "rays at edges, M/s" : "rays at vertices, M/s",
                  1e-6 * count / times.ours, 1e-6 * count / times.theirs, times.speedup(),
                  "beside our own, at interiors");
    }
}

void compare(const Settings& settings, const std::string& file, RTCDevice device) {
    const auto scene = std::make_shared<const Scene>(load_scene(file, {.all_images = false}));
    fmt::print("{}: {}, {}\n", printable(file), counted(scene->triangle_count(), "triangle"),
               counted(scene->instances.size(), "instance"));
    if (scene->triangle_count() == 0) return;
    fmt::print("  {:<38}{:>9}{:>9}{:>8}\n", "", "Triscope", "Embree", "ratio");

    std::atomic<ssize_t> peer_bytes = 0;
    const auto count_bytes = [](void* total, ssize_t bytes, bool) {
        *static_cast<std::atomic<ssize_t>*>(total) += bytes;
        return true;
    };
    rtcSetDeviceMemoryMonitorFunction(device, count_bytes, &peer_bytes);
    const PeerInput input(*scene);
    std::optional<Picker> picker;
    std::optional<EmbreeScene> peer;
    std::vector<double> our_times, their_times;
    for (int round = 0; round < (settings.wants("build") ? settings.rounds : 1); ++round) {
        picker.reset();
        peer.reset();
        our_times.push_back(seconds_of([&] { picker.emplace(scene); }));
        their_times.push_back(seconds_of([&] {
            peer.emplace(device, input.meshes, input.instances, RTC_BUILD_QUALITY_MEDIUM);
        }));
    }
    rtcSetDeviceMemoryMonitorFunction(device, nullptr, nullptr);
    const Race build{median(our_times), median(their_times)};
    print_row("build, ms", 1e3 * build.ours, 1e3 * build.theirs, build.speedup(),
              "default quality");
    const World& world = picker->world();
    const auto triangles = static_cast<double>(scene->triangle_count());
    print_row("bytes a triangle", world.bytes() / triangles, peer_bytes / triangles,
              1.0 * peer_bytes / world.bytes());

    RaySets sets(*scene);
    compare_rays(settings, "scattered", sets.scattered(settings.side * settings.side), world,
                 *peer);
    compare_rays(settings, "camera", sets.camera(settings.side), world, *peer);
    if (settings.wants("rays at edges and vertices")) compare_borders(settings, sets, world);
}

/// Caps both sides at the same instruction set, and returns Embree's option for it.
std::string limit_simd(const std::string& name) {
    if (name.empty()) return "";
    const auto best = name == "avx2" ? HWY_AVX2 : (name == "sse4" ? HWY_SSE4 : HWY_STATIC_TARGET);
    hwy::DisableTargets(best - 1);  // Better targets have lower bits.
    return name == "avx2" ? ",max_isa=avx2"
                          : (name == "sse4" ? ",max_isa=sse4.2" : ",max_isa=sse2");
}

}  // namespace
}  // namespace triscope

int main(int argc, char** argv) try {
    triscope::Settings settings;
    CLI::App app("BVH builds and rays beside Embree in robust mode");
    app.add_option("FILE", settings.files, "Models")->required();
    app.add_option("--rounds", settings.rounds, "Runs to take the median of")
        ->check(CLI::PositiveNumber);
    app.add_option("--side", settings.side, "Each set has this many rays, squared")
        ->check(CLI::Range(4, 8192));
    app.add_option("--threads", settings.threads, "Threads for each side")
        ->check(CLI::PositiveNumber);
    app.add_option("--simd", settings.simd, "The best instruction set to use")
        ->check(CLI::IsMember({"avx2", "sse4", "baseline"}));
    app.add_option("--only", settings.only, "Run only the rows whose name holds this");
    CLI11_PARSE(app, argc, argv);

    triscope::limit_threads(settings.threads);
    const std::string options =
        fmt::format("threads={}{}", settings.threads, triscope::limit_simd(settings.simd));
    RTCDevice device = rtcNewDevice(options.c_str());
    fmt::print("Embree {}, {}, {}\n", RTC_VERSION_STRING,
               triscope::counted(settings.threads, "thread"),
               hwy::TargetName(hwy::SupportedAndGeneratedTargets().front()));
    // Highway 1.0 dispatches to the best target, disabled or not, until it is told again.
    hwy::GetChosenTarget().Update(hwy::SupportedTargets());
    for (const std::string& file : settings.files) triscope::compare(settings, file, device);
    rtcReleaseDevice(device);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
