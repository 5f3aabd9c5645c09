#pragma once

#include <bitset>

#include "explain/census.h"
#include "viewer/drawing.h"
#include "viewer/frame.h"

// Verdicts as colours: on the mesh, over the screen, and in a legend.

namespace triscope {

/// A bit for each Outcome.
using OutcomeSet = std::bitset<outcome_count>;

/// The most triangles, over all instances, that are coloured one by one. Each takes a byte here
/// and a byte on the graphics card.
constexpr uint64_t paint_limit = 64'000'000;

OutcomeSet outcome_set(Verdict verdict);

Rgba outcome_color(const Palette& palette, Outcome outcome);

/// Colours for `Census::outcomes`. Those in `faded_out` are left plain.
std::shared_ptr<const Paint> verdict_paint(Buffer<uint8_t> outcomes, const Palette& palette,
                                           const OutcomeSet& faded_out = {});

/// Each pixel in the colour of the verdict on the ray through it; see `reasons_by_pixel`. The image
/// has the camera's size.
std::shared_ptr<const Image> verdict_wash(const Camera& camera, const TestCase& test,
                                          const Palette& palette,
                                          Progress& progress = Progress::unwatched());

struct CostWash {
    std::shared_ptr<const Image> image;
    uint32_t top = 0;  ///< The cost at the bright end of the ramp.
    uint32_t most = 0;
    double mean = 0;  ///< Over the rays that enter the tree.
};

/// Each pixel coloured by what its ray costs the BVH; see `costs_by_pixel`.
CostWash cost_wash(const Camera& camera, const Picker& picker, const Visibility& visibility,
                   Progress& progress = Progress::unwatched());

/// Adds, at the top left, a swatch with a name and a count for each outcome that occurs.
void draw_legend(Drawing& drawing, const OutcomeCounts& counts, const Palette& palette);

/// Adds, at the top left, the ramp of a `cost_wash`.
void draw_cost_legend(Drawing& drawing, const CostWash& wash, const Palette& palette);

}  // namespace triscope
