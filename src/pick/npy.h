#pragma once

#include <string>

#include "base/os/input_file.h"
#include "pick/ray_file.h"

// NumPy's .npy format: a magic string, a Python dictionary that describes the array, and its bytes.

namespace triscope {

bool is_npy(const InputFile& file);

/// Reads an N×6 array of float32 or float64, in either byte order and either memory order.
Buffer<RayRow> read_npy_rays(const InputFile& file);

/// All that comes before an array's data. Both arguments are written as Python.
std::string npy_header(std::string_view type, std::string_view shape);

}  // namespace triscope
