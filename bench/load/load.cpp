// Usage: bench_load FILE...
// Times file to scene beside Assimp with no post-processing. Every load has a process of its own,
// so that it pays for its own memory and threads, and its peak can be measured.

#include <assimp/scene.h>
#include <assimp/version.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <assimp/Importer.hpp>
#include <functional>

#include "base/error.h"
#include "base/text.h"
#include "bench/timing.h"
#include "io/load.h"

namespace triscope {
namespace {

struct Load {
    double seconds = 0;
    double megabytes = 0;
    uint64_t triangles = 0;
};

Load load_ours(const char* path) {
    Scene scene;
    const double seconds = seconds_of([&] { scene = load_scene(path, {.all_images = false}); });
    return {seconds, 0, scene.triangle_count()};
}

Load load_theirs(const char* path) {
    Assimp::Importer importer;
    const double seconds = seconds_of([&] { importer.ReadFile(path, 0); });
    if (!importer.GetScene()) fail("Assimp: {}", importer.GetErrorString());
    return {seconds};
}

/// All zeros if the load fails.
Load in_own_process(Load (*load)(const char*), const char* path) {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) return {};
    Load result;
    const pid_t child = fork();
    if (child == 0) {
        try {
            result = load(path);
        } catch (const std::exception& error) {
            fmt::print(stderr, "{}\n", printable(error.what()));
        }
        _exit(write(ends[1], &result, sizeof result) != sizeof result);
    }
    close(ends[1]);
    if (read(ends[0], &result, sizeof result) != sizeof result) result = {};
    close(ends[0]);
    rusage usage{};
    wait4(child, nullptr, 0, &usage);
    result.megabytes = usage.ru_maxrss * 1024 / 1e6;
    return result;
}

void compare(const char* path) {
    constexpr int rounds = 5;
    Load ours;
    Load theirs;
    std::vector<double> our_times;
    std::vector<double> their_times;
    for (int round = 0; round < rounds; ++round) {
        our_times.push_back((ours = in_own_process(load_ours, path)).seconds);
        their_times.push_back((theirs = in_own_process(load_theirs, path)).seconds);
        if (ours.seconds == 0 || theirs.seconds == 0) return;  // The cause has been printed.
    }
    const Race times{median(our_times), median(their_times)};
    fmt::print("{:<22}{:>15}{:>10.1f}{:>11.1f}{:>9.1f}x{:>9.0f}{:>11.0f}\n",
               printable(std::filesystem::path(path).filename().string()),
               with_commas(ours.triangles), 1e3 * times.ours, 1e3 * times.theirs, times.speedup(),
               ours.megabytes, theirs.megabytes);
    std::fflush(stdout);
}

}  // namespace
}  // namespace triscope

int main(int argc, char** argv) {
    if (argc < 2) {
        std::fputs("usage: bench_load FILE...\n", stderr);
        return 2;
    }
    std::printf("File to scene, median of 5, beside Assimp %u.%u\n", aiGetVersionMajor(),
                aiGetVersionMinor());
    std::puts(
        "file                        triangles   ours ms  Assimp ms  speed-up  ours MB  Assimp MB");
    std::fflush(stdout);
    for (int i = 1; i < argc; ++i) triscope::compare(argv[i]);
}
