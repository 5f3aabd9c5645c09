#include "pick/npy.h"

#include <bit>
#include <charconv>
#include <cstring>

#include "base/error.h"
#include "base/text.h"

namespace triscope {
namespace {

constexpr std::string_view npy_magic = "\x93NUMPY";

std::string read_npy_part(const InputFile& file, uint64_t offset, uint64_t size) {
    if (offset + size > file.size()) fail("the file ends inside its NumPy header");
    std::string bytes(size, '\0');
    file.read(offset, bytes);
    return bytes;
}

/// What follows `'key':` in a dictionary written without spaces.
std::string_view npy_entry(std::string_view dictionary, std::string_view key) {
    const size_t at = dictionary.find(fmt::format("'{}':", key));
    if (at == std::string_view::npos) fail("the NumPy header has no '{}'", key);
    return dictionary.substr(at + key.size() + 3);
}

/// Reads `count` scalars from number `first` on, and hands each to `store(i, value)`.
template <class Scalar, class Store>
void read_scalars(const InputFile& file, const NpyArray& array, size_t first, size_t count,
                  const Store& store) {
    Buffer<std::array<char, sizeof(Scalar)>> raw(count);
    file.read(array.data_start + first * sizeof(Scalar), {raw[0].data(), count * sizeof(Scalar)});
    if (array.swapped)
        for (auto& bytes : raw) std::reverse(bytes.begin(), bytes.end());
    for (size_t i = 0; i < count; ++i) store(i, std::bit_cast<Scalar>(raw[i]));
}

template <class Scalar>
void read_rows(const InputFile& file, const NpyArray& array, size_t first, std::span<RayRow> rows) {
    if (!array.by_column)
        return read_scalars<Scalar>(file, array, 6 * first, 6 * rows.size(),
                                    [&](size_t i, double value) { rows[i / 6][i % 6] = value; });
    for (size_t column = 0; column < 6; ++column)
        read_scalars<Scalar>(file, array, column * array.rows + first, rows.size(),
                             [&](size_t i, double value) { rows[i][column] = value; });
}

}  // namespace

bool is_npy(const InputFile& file) {
    return file.size() >= npy_magic.size() && read_npy_part(file, 0, npy_magic.size()) == npy_magic;
}

NpyArray read_npy_header(const InputFile& file) {
    const size_t length_size = read_npy_part(file, 6, 1)[0] == 1 ? 2 : 4;
    uint32_t length = 0;
    std::memcpy(&length, read_npy_part(file, 8, length_size).data(), length_size);
    std::string dictionary = read_npy_part(file, 8 + length_size, length);
    std::erase(dictionary, ' ');
    std::replace(dictionary.begin(), dictionary.end(), '"', '\'');

    NpyArray array{.data_start = 8 + length_size + uint64_t{length}};
    const std::string_view type = npy_entry(dictionary, "descr").substr(0, 5);
    if (type != "'<f4'" && type != "'<f8'" && type != "'>f4'" && type != "'>f8'")
        fail("expected an array of float32 or float64, found {}",
             type.starts_with('[') ? "one of records" : type);
    array.scalar_size = type[3] - '0';
    array.swapped = type[1] == '>';
    array.by_column = npy_entry(dictionary, "fortran_order").starts_with("True");

    std::string_view shape = npy_entry(dictionary, "shape");
    shape = shape.substr(0, shape.find(')') + 1);
    const char* end = shape.data() + shape.size();
    const auto rows = std::from_chars(shape.data() + shape.starts_with('('), end, array.rows);
    const std::string_view rest(rows.ptr, end);
    if (rows.ec != std::errc() || (rest != ",6)" && rest != ",6,)"))
        fail("expected an array of shape (N, 6), found {}", shape.substr(0, 60));
    const uint64_t room = (file.size() - array.data_start) / (6 * array.scalar_size);
    if (array.rows > room)
        fail("the file is truncated: it declares {} and holds {}", counted(array.rows, "ray"),
             with_commas(room));
    return array;
}

Buffer<RayRow> read_npy_rays(const InputFile& file, const NpyArray& array, size_t begin,
                             size_t end) {
    Buffer<RayRow> rays(end - begin);
    (array.scalar_size == 4 ? read_rows<float> : read_rows<double>)(file, array, begin, rays);
    for (size_t i = 0; i < rays.size(); ++i)
        if (const char* fault = ray_fault(ray_of(rays[i])))
            fail("row {}, counting from 0: {}", begin + i, fault);
    return rays;
}

std::string npy_header(std::string_view type, std::string_view shape) {
    std::string dictionary =
        fmt::format("{{'descr': {}, 'fortran_order': False, 'shape': {}, }}", type, shape);
    dictionary.resize((dictionary.size() + 11 + 63) / 64 * 64 - 11, ' ');
    const size_t length = dictionary.size() + 1;
    return fmt::format("{}\x01{}{}{}{}\n", npy_magic, '\0', static_cast<char>(length & 0xff),
                       static_cast<char>(length >> 8), dictionary);
}

}  // namespace triscope
