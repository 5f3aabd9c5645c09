#pragma once

#include <cstring>

#include "bvh/float4.h"

// What the builder sorts.

namespace triscope {

/// A box in a LocalFrame, where no coordinate passes ±1. The fourth lanes mean nothing.
struct LocalBox {
    Float4 min = {2, 2, 2, 2};
    Float4 max = {-2, -2, -2, -2};

    void extend(const LocalBox& other) {
        min = min4(min, other.min);
        max = max4(max, other.max);
    }

    /// Twice the centre.
    Float4 key() const { return min + max; }

    float half_area() const {
        const Float4 size = max - min;
        return size[0] * size[1] + size[1] * size[2] + size[2] * size[0];
    }

    bool contains(const LocalBox& other) const {
        const Int4 outside = (other.min < min) | (other.max > max);
        return (outside[0] | outside[1] | outside[2]) == 0;
    }
};

/// Three corners and the bits of an id. Items are sorted in the memory of the finished leaves, so
/// a build needs no other.
struct Item {
    float values[10];

    LocalBox box() const {
        const Float4 a = corner(0), b = corner(1), c = corner(2);
        return {min4(min4(a, b), c), max4(max4(a, b), c)};
    }

private:
    Float4 corner(int k) const {
        Float4 lanes;
        std::memcpy(&lanes, &values[3 * k], sizeof lanes);
        return lanes;
    }
};

}  // namespace triscope
