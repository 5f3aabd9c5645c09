#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "base/parallel.h"
#include "scene/mesh.h"

// Steps of putting a Mesh together that several readers share.

namespace triscope {

/// A number from a file as an id; `no_id`, which is a bad index, if it cannot be one.
template <class Number>
uint32_t as_id(Number value) {
    if constexpr (std::is_integral_v<Number>)
        return std::in_range<uint32_t>(value) ? static_cast<uint32_t>(value) : no_id;
    else
        return value >= 0 && value < 0x1p32 && value == static_cast<uint32_t>(value)
                   ? static_cast<uint32_t>(value)
                   : no_id;
}

/// One member of what several threads read, end to end. The parts' own are emptied.
template <class Part, class T>
Buffer<T> joined(std::vector<Part>& parts, Buffer<T> Part::*member) {
    if (parts.size() == 1) return std::move(parts[0].*member);
    std::vector<size_t> starts{0};
    for (const Part& part : parts) starts.push_back(starts.back() + (part.*member).size());
    Buffer<T> all(starts.back());
    parallel_for(parts.size(), 1, [&](size_t i, size_t) {
        const Buffer<T> own = std::move(parts[i].*member);
        std::copy(own.begin(), own.end(), all.begin() + starts[i]);
    });
    return all;
}

/// 0, 1, 2, ... up to `count`.
Buffer<uint32_t> ids_up_to(size_t count);

/// Fills `face_starts` from the number of corners of each face.
void set_face_sizes(Mesh& mesh, std::span<const uint32_t> sizes);

/// Appends the triangles of a strip or a fan, less those that repeat a vertex to stitch two.
void append_strip(std::span<const uint32_t> strip, Buffer<uint32_t>& corners);
void append_fan(std::span<const uint32_t> fan, Buffer<uint32_t>& corners);

/// Appends the segments between neighbours in `line`.
void append_polyline(std::span<const uint32_t> line, Buffer<uint32_t>& segments);

/// For formats that do not say which they use: brings colours written from 0 to 255 into 0 to 1.
/// NaN marks a channel that the file left out, which becomes 1.
void normalise_colors(Buffer<dvec4>& colors);

/// Adds a run, in place of an earlier one that got no faces, unless it changes nothing.
template <class Value>
void start_run(std::vector<FaceRun<Value>>& runs, uint32_t face, Value value) {
    if (!runs.empty() && runs.back().first_face == face) runs.pop_back();
    if (runs.empty() || runs.back().value != value) runs.push_back({face, std::move(value)});
}

/// Takes (u, v, 1) with V running up to the image, where y runs down.
inline dmat3 flip_v() { return {1, 0, 0, 0, -1, 0, 0, 1, 1}; }

/// From linear light, as glTF has its colours.
float to_srgb(double linear);

}  // namespace triscope
