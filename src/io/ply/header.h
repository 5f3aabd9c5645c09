#pragma once

#include <string>
#include <vector>

#include "io/binary.h"
#include "io/tokenizer.h"

namespace triscope {

/// Where the values of a scalar property go: to every `step`th place of one of the arrays, or
/// nowhere.
struct PlySink {
    float* floats = nullptr;
    double* doubles = nullptr;
    size_t step = 1;
};

/// What a list property is kept as.
enum class PlyList : uint8_t { unused, vertex_ids, uvs };

struct PlyProperty {
    std::string name;
    Scalar type = Scalar::f32;
    bool is_list = false;
    Scalar length_type = Scalar::u8;

    // Chosen by the reader.
    PlySink sink;
    PlyList list = PlyList::unused;
};

struct PlyElement {
    std::string name;
    size_t count = 0;
    std::vector<PlyProperty> properties;
};

struct PlyHeader {
    bool binary = false;
    bool big_endian = false;
    std::vector<PlyElement> elements;
    std::vector<std::string> texture_files;
};

/// Reads from `ply` to `end_header`. Throws Error.
PlyHeader read_ply_header(Tokenizer& in);

}  // namespace triscope
