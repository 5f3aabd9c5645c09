#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <string>
#include <string_view>

namespace triscope::learn {

/// Something that can be shown about a figure. A lesson holds back those that give its answer away.
enum class View : uint8_t {
    point,
    weights,
    areas,
    edges,
    arrows,
    lines,
    regions,
    unit,
    color,
    normal,
    texture,
    ray,
    ticks,
    limits,
    verdict,
    working,
    wash,
    paint,
    kernels,
    boxes,
};

struct ViewName {
    std::string_view name, title, description;
};

constexpr auto view_list = std::to_array<ViewName>({
    {"point", "Point", "P, where the ray's line meets the plane"},
    {"weights", "Weights", "The numbers w, u and v"},
    {"areas", "Areas", "The three signed pieces that P cuts the triangle into"},
    {"edges", "Edges", "The vectors E1 and E2"},
    {"arrows", "Arrows", "P = V0 + u·E1 + v·E2, as two arrows"},
    {"lines", "Lines", "Lines of constant w, u and v"},
    {"regions", "Regions", "The seven regions, with the signs of w, u and v"},
    {"unit", "(u, v) plot", "The same triangle and point on (u, v) axes"},
    {"color", "Colour", "The corners' colours, blended"},
    {"normal", "Normal", "Flat against smooth normals"},
    {"texture", "Texture", "Affine against perspective-correct UVs, seen from O"},
    {"ray", "Ray", "The ray, with its origin O and direction D"},
    {"ticks", "Ticks", "Marks along the ray at round values of t"},
    {"limits", "Limits", "tmin, tmax and back-face culling"},
    {"verdict", "Verdict", "The outcome of the test, in a sentence"},
    {"working", "Working", "Each step of Möller-Trumbore, with its vectors"},
    {"wash", "Plane", "The plane, coloured by the verdict each of its points would get"},
    {"paint", "Paint", "Each triangle in the colour of its verdict"},
    {"kernels", "Kernels", "The exact, textbook and watertight tests side by side"},
    {"boxes", "Boxes", "The BVH's boxes that the ray enters"},
});

struct Views {
    std::bitset<view_list.size()> bits;

    bool operator[](View view) const { return bits[static_cast<size_t>(view)]; }
    void set(View view, bool on = true) { bits[static_cast<size_t>(view)] = on; }
    bool operator==(const Views&) const = default;
};

/// Names set apart by commas or spaces, or "none". Throws Error.
Views read_views(std::string_view text);
std::string views_text(const Views& views);

}  // namespace triscope::learn
