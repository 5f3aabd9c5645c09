#pragma once

#include <cstddef>
#include <cstdint>

// Numbers as binary files store them, at any alignment.

namespace triscope {

enum class Scalar : uint8_t { i8, u8, i16, u16, i32, u32, i64, u64, f32, f64 };

size_t size_of(Scalar type);

/// Whether a float holds every value of the type exactly.
inline bool fits_float(Scalar type) { return type == Scalar::f32 || size_of(type) <= 2; }

/// Numbers of one type that lie `stride` bytes apart.
struct Column {
    const char* data = nullptr;
    size_t stride = 0;
    Scalar type = Scalar::f32;
    bool big_endian = false;

    double operator[](size_t i) const;

    /// Copies `count` numbers to every `step`th place of `out`.
    void copy(size_t count, float* out, size_t step) const;
    void copy(size_t count, double* out, size_t step) const;
    /// Likewise as ids: a number that cannot be one becomes `no_id`.
    void copy(size_t count, uint32_t* out, size_t step) const;
};

/// The little-endian 32-bit word at `data`.
uint32_t word_at(const char* data);

}  // namespace triscope
