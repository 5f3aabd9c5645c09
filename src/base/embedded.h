#pragma once

#include <string_view>
#include <vector>

namespace triscope {

/// The bytes of a file built into the program by CMake's `embed`, followed by a NUL.
std::string_view embedded(std::string_view name);

/// The sorted names of the embedded files that start with `prefix`.
std::vector<std::string_view> embedded_names(std::string_view prefix);

}  // namespace triscope
