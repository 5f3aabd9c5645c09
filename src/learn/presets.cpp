#include "learn/edits.h"
#include "learn/words.h"

namespace triscope::learn {
namespace {

constexpr std::array preset_list = {
    Preset{"centre", "Centre", "A hit at the centroid", "weights 1/3, 1/3, 1/3"},
    Preset{"outside-v0v1", "Outside V0V1", "Beyond the edge opposite V2, so v < 0",
           "weights 0.75, 0.5, -0.25"},
    Preset{"outside-v1v2", "Outside V1V2", "Beyond the edge opposite V0, so u + v > 1",
           "weights -0.25, 0.75, 0.5"},
    Preset{"outside-v2v0", "Outside V2V0", "Beyond the edge opposite V1, so u < 0",
           "weights 0.75, -0.25, 0.5"},
    Preset{"vertex", "On a vertex", "Exactly through V1, which counts as a hit", "weights 0, 1, 0"},
    Preset{"shared-edge", "On a shared edge", "Exactly between two triangles: both are hit",
           "add (5, 0, 0) (6, 4, 0) (1, 4, 0); weights 0, 0.5, 0.5"},
    Preset{"parallel", "Parallel", "A ray that runs level with the plane, so det = 0",
           "origin 0, 1, 1.5; direction 1.5, 0, 0"},
    Preset{"away", "Pointing away", "The line meets the triangle, but at a negative t",
           "origin 2.5, 1, 1.5; direction 0.5, 0, 1.5"},
    Preset{"back-face", "Back face", "A ray from behind, with culling on",
           "origin 0, 1, -3; direction 1, 0, 1.5; cull on"},
    Preset{"degenerate", "Degenerate", "Three corners on one line, so det = 0", "v2 2, 0, 0"},
    Preset{"tiny", "Tiny", "A billionth of the size, where a textbook epsilon misses",
           "scale 1e-9; kernel double; epsilon 1e-8"},
    Preset{"huge", "Huge", "A billion times the size", "scale 1e9"},
};

}  // namespace

std::span<const Preset> presets() { return preset_list; }

Figure preset_figure(std::string_view name) {
    const Preset& preset = preset_list[index_of(name, names_of(preset_list), "a preset")];
    Figure figure;
    set_triangles(figure, {{dvec3(0, 0, 0), dvec3(5, 0, 0), dvec3(1, 4, 0)}});
    figure.ray = {.origin = {0, 1, 3}, .direction = {1, 0, -1.5}};
    apply_edits(figure, preset.edits);
    return figure;
}

}  // namespace triscope::learn
