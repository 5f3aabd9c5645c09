#include "viewer/number_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace triscope {

std::string short_number(double value, int width) {
    if (value == 0) return "0";
    std::string text;
    for (int digits = std::clamp(width - 1, 1, 15); digits > 0; --digits) {
        text = fmt::format("{:.{}g}", std::abs(value), digits);
        // "1e-07" and "1e+20" waste room.
        if (const size_t e = text.find('e'); e != std::string::npos)
            text = fmt::format("{}e{}", text.substr(0, e), std::stoi(text.substr(e + 1)));
        if (std::ssize(text) < width) break;
    }
    return value < 0 ? "-" + text : text;
}

std::string fitted_number(double value, int width) {
    const std::string text = short_number(value, width);
    return std::ssize(text) + (value < 0 ? 0 : 1) <= width ? text : "…";
}

}  // namespace triscope
