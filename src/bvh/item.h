#pragma once

#include <bit>
#include <cstring>

#include "bvh/local_box.h"

namespace triscope {

/// What the builder sorts: three corners and the bits of an id. Items are sorted in the memory of
/// the finished leaves, so a build needs no other.
struct Item {
    float values[10];

    LocalBox box() const {
        const Float4 a = corner(0), b = corner(1), c = corner(2);
        return {min4(min4(a, b), c), max4(max4(a, b), c)};
    }

    uint32_t id() const { return std::bit_cast<uint32_t>(values[9]); }

private:
    Float4 corner(int k) const {
        Float4 lanes;
        std::memcpy(&lanes, &values[3 * k], sizeof lanes);
        return lanes;
    }
};

}  // namespace triscope
