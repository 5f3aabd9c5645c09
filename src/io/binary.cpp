#include "io/binary.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "io/mesh_parts.h"

namespace triscope {
namespace {

static_assert(std::endian::native == std::endian::little);

/// Calls `use` with a zero of the C++ type that `type` names.
template <class Use>
auto with_type(Scalar type, const Use& use) {
    switch (type) {
        case Scalar::i8: return use(int8_t{});
        case Scalar::u8: return use(uint8_t{});
        case Scalar::i16: return use(int16_t{});
        case Scalar::u16: return use(uint16_t{});
        case Scalar::i32: return use(int32_t{});
        case Scalar::u32: return use(uint32_t{});
        case Scalar::i64: return use(int64_t{});
        case Scalar::u64: return use(uint64_t{});
        case Scalar::f32: return use(float{});
        default: return use(double{});
    }
}

template <class Stored>
Stored stored_at(const char* data, bool big_endian) {
    std::array<char, sizeof(Stored)> bytes{};
    std::memcpy(bytes.data(), data, bytes.size());
    if (big_endian) std::reverse(bytes.begin(), bytes.end());
    return std::bit_cast<Stored>(bytes);
}

template <class Out>
void copy_column(const Column column, size_t count, Out* out, size_t step) {
    with_type(column.type, [=]<class Stored>(Stored) {
        const auto copy_all = [&](auto big_endian) {
            for (size_t i = 0; i < count; ++i) {
                const auto value = stored_at<Stored>(column.data + i * column.stride, big_endian);
                if constexpr (std::is_same_v<Out, uint32_t>)
                    out[i * step] = as_id(value);
                else
                    out[i * step] = static_cast<Out>(value);
            }
        };
        column.big_endian ? copy_all(std::true_type()) : copy_all(std::false_type());
    });
}

}  // namespace

size_t size_of(Scalar type) {
    return with_type(type, [](auto zero) { return sizeof zero; });
}

double Column::operator[](size_t i) const {
    return with_type(type, [&]<class Stored>(Stored) {
        return static_cast<double>(stored_at<Stored>(data + i * stride, big_endian));
    });
}

void Column::copy(size_t count, float* out, size_t step) const {
    copy_column(*this, count, out, step);
}

void Column::copy(size_t count, double* out, size_t step) const {
    copy_column(*this, count, out, step);
}

void Column::copy(size_t count, uint32_t* out, size_t step) const {
    copy_column(*this, count, out, step);
}

uint32_t word_at(const char* data) { return stored_at<uint32_t>(data, false); }

}  // namespace triscope
