#pragma once

#include "io/import.h"
#include "io/ply/header.h"

// The body of a PLY file. Scalar properties go to their sinks, and the rest is returned.

namespace triscope {

/// The lists and lines of one element's records.
struct PlyRecords {
    Buffer<uint32_t> vertex_ids;
    Buffer<uint32_t> sizes;  ///< Of each list of vertex ids. May be empty if all are 3.
    Buffer<double> uvs;
    Buffer<uint32_t> uv_sizes;
    Buffer<uint32_t> lines;
};

/// An element with no properties takes no room, whatever its count.
inline size_t records_of(const PlyElement& element) {
    return element.properties.empty() ? 0 : element.count;
}

/// Reads record `index` from a source of text or bytes, which gives a `value`, `id` or `length`.
template <class Source>
void read_ply_record(Source& in, const PlyElement& element, size_t index, PlyRecords& out) {
    for (const PlyProperty& property : element.properties) {
        if (!property.is_list) {
            const double value = in.value(property.type);
            const PlySink& sink = property.sink;
            if (sink.floats) sink.floats[index * sink.step] = value;
            if (sink.doubles) sink.doubles[index * sink.step] = value;
            continue;
        }
        const size_t length = in.length(property);
        if (property.list == PlyList::vertex_ids) {
            out.sizes.push_back(length);
            for (size_t i = 0; i < length; ++i) out.vertex_ids.push_back(in.id(property.type));
        } else if (property.list == PlyList::uvs) {
            out.uv_sizes.push_back(length);
            for (size_t i = 0; i < length; ++i) out.uvs.push_back(in.value(property.type));
        } else {
            for (size_t i = 0; i < length; ++i) in.value(property.type);
        }
    }
}

/// Called once the counts are known to fit the file, to make room and choose the sinks.
using PlyPrepare = std::function<void()>;

/// Each returns one PlyRecords an element, or throws Error.
std::vector<PlyRecords> read_ply_text(Import& import, const PlyHeader& header,
                                      const TextChunk& body, const PlyPrepare& prepare);
std::vector<PlyRecords> read_ply_binary(Import& import, const PlyHeader& header, uint64_t offset,
                                        const PlyPrepare& prepare);

}  // namespace triscope
