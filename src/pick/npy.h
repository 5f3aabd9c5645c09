#pragma once

#include <string>

#include "base/os/input_file.h"
#include "pick/ray_file.h"

// NumPy's .npy format: a magic string, a Python dictionary that describes the array, and its bytes.

namespace triscope {

bool is_npy(const InputFile& file);

/// An N×6 array of float32 or float64, in either byte order and either memory order.
struct NpyArray {
    uint64_t data_start = 0;
    size_t rows = 0;
    size_t scalar_size = 0;
    bool swapped = false;
    bool by_column = false;
};

/// Throws Error for any other array, and for a file too short to hold it.
NpyArray read_npy_header(const InputFile& file);

Buffer<RayRow> read_npy_rays(const InputFile& file, const NpyArray& array, size_t begin,
                             size_t end);

/// All that comes before an array's data. Both arguments are written as Python.
std::string npy_header(std::string_view type, std::string_view shape);

}  // namespace triscope
