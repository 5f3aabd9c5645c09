#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace triscope {

/// `line` with line ends put in, so that none is wider than `width`. A formula such as
/// "V2 = (2, 5, 0)" stays whole if any line can hold it, and else breaks outside its parentheses.
std::string broken_lines(std::string_view line, float width,
                         const std::function<float(std::string_view)>& measure);

}  // namespace triscope
