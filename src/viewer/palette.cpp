#include "viewer/palette.h"

#include <algorithm>

namespace triscope {

const Palette& palette_for(bool dark) {
    static const Palette on_dark{
        .panel = rgb(0x1b1e24),
        .field = rgb(0x292d36),
        .border = rgb(0x343945),
        .plate = rgb(0x121419),
        .text = rgb(0xe4e7ec),
        .muted = rgb(0x98a0ae),
        .accent = rgb(0x6aa5ff),
        .good = rgb(0x3fcf9e),
        .warning = rgb(0xf2b84b),
        .error = rgb(0xff7d6b),
        .corners = {rgb(0xff9a45), rgb(0x35d0a2), rgb(0x6cb8ff)},
        .selection = rgb(0xffe169),
        .hover = rgb(0xffffff),
        .hit = rgb(0xffffff),
        .ray = rgb(0xffe169),
        .pin = rgb(0xf29ad0),
        .geometric_normal = rgb(0xd3d8e2),
        .normal = rgb(0xf29ad0),
        .axes = {rgb(0xf0806a), rgb(0x62cf9a), rgb(0x6aa5ff)},
        .verdicts = {rgb(0xd98cc0), rgb(0x56a9e9), rgb(0xe8873a), rgb(0xf0e442), rgb(0x2fe0a8)},
        .reasons = {rgb(0xd98cc0), rgb(0xf3c4e4), rgb(0xb072c8), rgb(0xf06ba0), rgb(0x4a90d9),
                    rgb(0x9bd4f7), rgb(0xe0742e), rgb(0xf7bd7a), rgb(0xf0e442), rgb(0xb5ab3c),
                    rgb(0x2fe0a8)},
        .skipped = rgb(0x7b8290),
        .farther_hit = rgb(0xb4f0dc),
        .series = {rgb(0x56b4e9), rgb(0xe69f00), rgb(0x2bbf92), rgb(0xd98cc0), rgb(0xf0e442),
                   rgb(0x5b84e0), rgb(0xe8703a), rgb(0xb4bac6)},
    };
    static const Palette on_light{
        .panel = rgb(0xf6f7f9),
        .field = rgb(0xe7e9ee),
        .border = rgb(0xd3d7df),
        .plate = rgb(0xffffff),
        .text = rgb(0x1d2129),
        .muted = rgb(0x5f6877),
        .accent = rgb(0x1f66d6),
        .good = rgb(0x007a58),
        .warning = rgb(0x9a6400),
        .error = rgb(0xc2371f),
        .corners = {rgb(0xc24e00), rgb(0x00805d), rgb(0x1668c4)},
        .selection = rgb(0x8f6a00),
        .hover = rgb(0x1d2129),
        .hit = rgb(0x1d2129),
        .ray = rgb(0x8f6a00),
        .pin = rgb(0xb03a86),
        .geometric_normal = rgb(0x454c59),
        .normal = rgb(0xb03a86),
        .axes = {rgb(0xc8452c), rgb(0x14855a), rgb(0x1f66d6)},
        .verdicts = {rgb(0xb0508f), rgb(0x1a72b8), rgb(0xc85a00), rgb(0x8f8200), rgb(0x008a62)},
        .reasons = {rgb(0xb0508f), rgb(0xc77fb0), rgb(0x7d4499), rgb(0xcc2f73), rgb(0x1a62ad),
                    rgb(0x4a9fd6), rgb(0xbf4f00), rgb(0xd98f2b), rgb(0x9c8e00), rgb(0x6b6200),
                    rgb(0x008a62)},
        .skipped = rgb(0x8a919e),
        .farther_hit = rgb(0x4fa890),
        .series = {rgb(0x2b8fcc), rgb(0xc48500), rgb(0x008a62), rgb(0xb0508f), rgb(0x8f8200),
                   rgb(0x2450b0), rgb(0xc85a00), rgb(0x69717f)},
    };
    return dark ? on_dark : on_light;
}

Rgba ramp(double value) {
    const std::array stops = {rgb(0x3b1c6b), rgb(0x3a5596), rgb(0x238f92), rgb(0x62c46a),
                              rgb(0xf7e63b)};
    const double place = (value > 0 ? std::min(value, 1.0) : 0) * (stops.size() - 1);
    const size_t i = std::min(static_cast<size_t>(place), stops.size() - 2);
    return glm::mix(glm::dvec4(stops[i]), glm::dvec4(stops[i + 1]), place - i) + 0.5;
}

}  // namespace triscope
