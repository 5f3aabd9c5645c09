#pragma once

#include <string_view>

#include "learn/figure.h"

namespace triscope::learn {

/// The figure after one of its handles has been dragged to `to`, snapped to round numbers. Throws
/// Error.
Figure dragged_figure(Figure figure, std::string_view handle, const dvec3& to);

}  // namespace triscope::learn
