#pragma once

#include "geometry/vector.h"

// A normal as the shaders take it: ten bits a component, from -1 to 1, in the low 30 of 32.

namespace triscope::render {

/// `direction` is a unit vector, or zero.
inline uint32_t packed_normal(const glm::vec3& direction) {
    const glm::ivec3 bits(direction * 511.0f + 511.5f);
    return bits.x | bits.y << 10 | bits.z << 20;
}

constexpr uint32_t zero_normal = 511 | 511 << 10 | 511 << 20;

inline glm::vec3 unpacked_normal(uint32_t bits) {
    return glm::vec3(glm::ivec3(bits & 1023, bits >> 10 & 1023, bits >> 20 & 1023)) / 511.0f - 1.0f;
}

}  // namespace triscope::render
