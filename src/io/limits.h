#pragma once

#include <chrono>
#include <cstdint>
#include <string_view>

#include "base/error.h"
#include "base/text.h"

// What a file may ask of us. docs/formats.md lists the same figures.

namespace triscope {

constexpr uint64_t max_file_bytes = uint64_t{16} << 30;
constexpr uint64_t max_json_bytes = UINT32_MAX;
/// Lines of a file; vertices, faces or corners of a mesh. Three times this still fits an id.
constexpr uint64_t max_elements = 1'000'000'000;
constexpr uint64_t max_instances = 10'000'000;  ///< And nodes.
constexpr uint64_t max_node_depth = 1'000;
/// Kinds of PLY element, properties of each, MTL files, and members of a glTF object.
constexpr uint64_t max_names = 1'000;
constexpr uint64_t max_image_side = 16'384;
constexpr uint64_t max_image_pixels = uint64_t{1} << 30;  ///< Of all a model's images together.
/// A glTF file may unpack to this many times its size, and 256 MiB more.
constexpr uint64_t max_expansion = 1'000;
constexpr size_t max_warnings = 50;

/// What Assimp may use for files of so many bytes: some ten times what real ones need.
inline std::chrono::seconds assimp_time_limit(uint64_t bytes) {
    return std::chrono::seconds(8 + 4 * (bytes >> 20));
}
inline uint64_t assimp_memory_limit(uint64_t bytes) { return (uint64_t{2} << 30) + 500 * bytes; }

/// Throws an Error if there are more than `limit` of `things`.
inline void check_limit(uint64_t count, uint64_t limit, std::string_view things) {
    if (count > limit)
        fail("{} {} is over the limit of {}", with_commas(count), things, with_commas(limit));
}

inline void check_node_depth(size_t depth) {
    if (depth > max_node_depth)
        fail("the nodes form a cycle, or are nested deeper than the limit of {}",
             with_commas(max_node_depth));
}

}  // namespace triscope
