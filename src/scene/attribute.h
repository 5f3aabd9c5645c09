#pragma once

#include <string>

#include "base/numbers.h"
#include "geometry/triangle.h"

namespace triscope {

/// What an attribute has one value for.
enum class Domain : uint8_t { vertex, corner, face };

/// Normals, texture coordinates or colours, as the file has them.
template <int N>
struct Attribute {
    Numbers<N> values;
    Domain domain = Domain::vertex;
    /// For each element of the domain, which value it uses, as OBJ's vt and vn do; `no_id` where it
    /// has none. Empty if element i uses value i.
    Buffer<uint32_t> indices;

    bool empty() const { return values.empty(); }

    /// Which value an element of the domain uses, or `no_id`.
    uint32_t index_of(uint32_t element) const {
        if (!indices.empty()) element = element < indices.size() ? indices[element] : no_id;
        return element < values.size() ? element : no_id;
    }
};

/// A named scalar the file gives each vertex or face, such as PLY's `quality`.
struct Property {
    std::string name;
    Domain domain = Domain::vertex;
    Buffer<double> values;
};

}  // namespace triscope
