// Whole processes, from start to exit, beside Assimp with Embree and beside F3D.

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <fstream>

#include "base/error.h"
#include "base/os/output_file.h"
#include "base/text.h"
#include "bench/ray_sets.h"
#include "bench/timing.h"
#include "io/load.h"
#include "pick/npy.h"

namespace triscope {
namespace {

struct Settings {
    std::vector<std::string> files;
    int rounds = 7;
    size_t rays = 4'000'000;
    std::string only;
    std::filesystem::path scratch = std::filesystem::temp_directory_path() /
                                    fmt::format("triscope-bench-{}", std::random_device()());

    bool wants(std::string_view row) const { return row.find(only) != std::string_view::npos; }
    std::string in_scratch(const char* name) const { return shell_word((scratch / name).string()); }
};

void run(const std::string& command) {
    if (std::system(("exec " + command + " >/dev/null 2>&1").c_str()) != 0)
        fail("failed: {}", command);
}

/// GNU time measures it, since a child of this process would inherit this one's peak.
double peak_megabytes(const Settings& settings, const std::string& command) {
    run(fmt::format("/usr/bin/time -f %M -o {} {}", settings.in_scratch("peak"), command));
    double kibibytes = 0;
    std::ifstream(settings.scratch / "peak") >> kibibytes;
    return kibibytes * 1024 / 1e6;
}

void write_rays(const std::filesystem::path& path, const std::vector<Ray>& rays) {
    std::string bytes = npy_header("'<f8'", fmt::format("({}, 6)", rays.size()));
    for (const Ray& ray : rays) {
        const std::array row = {ray.origin, ray.direction};
        bytes.append(reinterpret_cast<const char*>(&row), sizeof row);
    }
    write_file(path, bytes);
}

void compare(const Settings& settings, const std::string& file) {
    Ray first;
    bool z_up = false;
    {
        const Scene scene = load_scene(file, {.all_images = false});
        fmt::print("{}: {}\n", printable(file), counted(scene.triangle_count(), "triangle"));
        if (scene.triangle_count() == 0) return;
        RaySets sets(scene);
        first = sets.aimed(1, 0)[0];
        z_up = scene.up == UpAxis::z;
        write_rays(settings.scratch / "one.npy", {first});
        if (settings.wants("cast"))
            write_rays(settings.scratch / "many.npy", sets.scattered(settings.rays));
    }
    const std::string model = shell_word(file);
    const auto ours = [&](const char* subcommand, const std::string& rest) {
        return fmt::format("{} {} {} {}", shell_word(TRISCOPE_PROGRAM), subcommand, model, rest);
    };
    const auto peer = [&](const char* quality, const std::string& rest) {
        return fmt::format("{} {} {} {}", shell_word(PEER_PROGRAM), model, quality, rest);
    };
    const auto row = [&](const std::string& work, const std::string& mine,
                         const std::string& theirs, const char* whose) {
        if (!settings.wants(work)) return;
        const Race times = race(
            settings.rounds, [&] { run(mine); }, [&] { run(theirs); });
        fmt::print("  {:<32}{:>9.0f}{:>9.0f}{:>7.2f}x  {}\n", work + ", ms", 1e3 * times.ours,
                   1e3 * times.theirs, times.speedup(), whose);
        std::fflush(stdout);
    };

    const std::string one = settings.in_scratch("one.npy");
    const std::string hits = settings.in_scratch("hits.npy");
    const std::string pick = ours("pick", fmt::format("--ray={},{}", exact_text(first.origin, ","),
                                                      exact_text(first.direction, ",")));
    row("first pick", pick, peer("low", one), "Assimp + Embree, low quality");
    if (settings.wants("first pick, peak MB")) {
        const double mine = peak_megabytes(settings, pick);
        const double theirs = peak_megabytes(settings, peer("default", one));
        fmt::print("  {:<32}{:>9.0f}{:>9.0f}{:>7.2f}x  Assimp + Embree, default quality\n",
                   "first pick, peak MB", mine, theirs, mine / theirs);
    }

    const std::string many = settings.in_scratch("many.npy");
    const std::string cast = ours("cast", "--rays " + many + " --output " + hits);
    row("cast", cast, peer("low", many + " " + hits), "Assimp + Embree, low quality");
    row("cast", cast, peer("default", many + " " + hits), "Assimp + Embree, default quality");

    const std::string picture = settings.in_scratch("picture.png");
    row("first picture", ours("render", "--size 1280x800 --output " + picture),
        fmt::format("f3d {} --dry-run --up={} --resolution=1280,800 --output={}", model,
                    z_up ? "+Z" : "+Y", picture),
        "F3D");
}

}  // namespace
}  // namespace triscope

int main(int argc, char** argv) try {
    triscope::Settings settings;
    CLI::App app("Whole processes beside their peers. F3D needs a display; xvfb-run gives one.");
    app.add_option("FILE", settings.files, "Models")->required();
    app.add_option("--rounds", settings.rounds, "Runs to take the median of")
        ->check(CLI::PositiveNumber);
    app.add_option("--rays", settings.rays, "Scattered rays to cast")->check(CLI::PositiveNumber);
    app.add_option("--only", settings.only, "Run only the rows whose name holds this");
    CLI11_PARSE(app, argc, argv);

    std::filesystem::create_directory(settings.scratch);
    fmt::print("  {:<32}{:>9}{:>9}{:>8}\n", "", "Triscope", "peer", "ratio");
    for (const std::string& file : settings.files) triscope::compare(settings, file);
    std::filesystem::remove_all(settings.scratch);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
