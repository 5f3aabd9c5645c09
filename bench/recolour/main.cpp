// Times what Rays mode does for each move of the ray, and the search for a leak.
//
//     bench_recolour FILE

#include <fmt/core.h>

#include <cstdio>
#include <ctime>
#include <random>

#include "base/text.h"
#include "bench/timing.h"
#include "explain/census.h"
#include "explain/leak.h"
#include "io/load.h"

namespace triscope {
namespace {

void time_recolouring(const Scene& scene, const Kernel& kernel, bool along_axis) {
    std::mt19937_64 random(1);
    std::uniform_real_distribution<double> spread(-0.5, 0.5);
    const auto around = [&](double reach) {
        const dvec3 offset{spread(random), spread(random), spread(random)};
        return scene.bounds.center() + reach * scene.bounds.size() * offset;
    };
    std::vector<double> wall;
    std::vector<double> cpu;
    for (int round = 0; round < 15; ++round) {
        const dvec3 origin = around(4);
        const Ray ray{origin, along_axis ? dvec3(0, 0, -1) : unit(around(0.5) - origin)};
        const std::clock_t start = std::clock();
        wall.push_back(seconds_of(
            [&] { take_census(scene, ray, {.kernel = kernel, .keep_outcomes = true}); }));
        cpu.push_back(static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }
    fmt::print("recolour, {:<7}{:<15}{:8.2f} ms, {:8.2f} ms of CPU over all threads\n",
               name(kernel.kind), along_axis ? "ray along z" : "any ray", 1e3 * median(wall),
               1e3 * median(cpu));
}

void run(const char* file) {
    const auto scene = std::make_shared<const Scene>(load_scene(file));
    fmt::print("{}\n", counted(scene->triangle_count(), "triangle"));
    time_recolouring(*scene, {}, false);
    time_recolouring(*scene, {}, true);

    const Picker picker(scene);
    for (const KernelKind kind :
         {KernelKind::textbook_float, KernelKind::textbook_double, KernelKind::woop}) {
        time_recolouring(*scene, {kind}, false);
        LeakSearch search;
        const double seconds = seconds_of([&] { search = find_leak(picker, {kind}); });
        fmt::print("find a leak, {:<19}{:8.2f} ms. {}\n", name(kind), 1e3 * seconds,
                   leak_sentence(*scene, {kind}, search));
    }
}

}  // namespace
}  // namespace triscope

int main(int argc, char** argv) try {
    if (argc != 2) throw std::runtime_error("usage: bench_recolour FILE");
    triscope::run(argv[1]);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
