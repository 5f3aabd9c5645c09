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

/// Called once the counts are known to fit the file, to make room and choose the sinks.
using PlyPrepare = std::function<void()>;

/// Each returns one PlyRecords an element, or throws Error.
std::vector<PlyRecords> read_ply_text(Import& import, const PlyHeader& header,
                                      const TextChunk& body, const PlyPrepare& prepare);
std::vector<PlyRecords> read_ply_binary(Import& import, const PlyHeader& header, uint64_t offset,
                                        const PlyPrepare& prepare);

}  // namespace triscope
