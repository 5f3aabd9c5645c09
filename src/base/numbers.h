#pragma once

#include <glm/glm.hpp>

#include "base/buffer.h"

namespace triscope {

/// An array of N-vectors in the precision its file gave it. At most one of the two buffers is in
/// use; reading widens to double, which is exact.
template <int N>
struct Numbers {
    using Value = glm::vec<N, double>;

    Buffer<glm::vec<N, float>> floats;
    Buffer<Value> doubles;

    size_t size() const { return floats.size() + doubles.size(); }
    bool empty() const { return floats.empty() && doubles.empty(); }
    Value operator[](size_t i) const { return floats.empty() ? doubles[i] : Value(floats[i]); }
};

}  // namespace triscope
