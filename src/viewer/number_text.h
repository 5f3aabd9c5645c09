#pragma once

#include <string>

namespace triscope {

/// `value` in at most `width` characters, of which the first is kept for a sign, with as many
/// digits as fit and no trailing zeros. A value that is not zero never reads as zero.
std::string short_number(double value, int width = 9);

/// The same, or an ellipsis where even one digit would overrun `width`.
std::string fitted_number(double value, int width);

}  // namespace triscope
