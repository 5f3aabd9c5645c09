#pragma once

#include <string_view>

#include "geometry/ray.h"

namespace triscope {

/// Reads a ray as another program printed it: six bare numbers, a command line, JSON, source code
/// or a debugger's dump. Labels such as `origin`, `dir_x`, `target` and `tfar` are honoured in any
/// order, as are hex floats and decimal commas; `0.1f` is the float nearest 0.1. Throws an Error
/// that names the cause if the text is not one valid ray, or could be read in two ways.
Ray parse_ray(std::string_view text);

}  // namespace triscope
