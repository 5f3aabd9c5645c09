#pragma once

#include "bvh/float4.h"

namespace triscope {

/// A box in a LocalFrame. The fourth lanes mean nothing. At first it is empty, to points within ±1.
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

}  // namespace triscope
