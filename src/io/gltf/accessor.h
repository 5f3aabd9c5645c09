#pragma once

#include "io/gltf/compression.h"

namespace triscope {

/// An array of scalars, vectors or matrices in a glTF buffer, checked against that buffer.
class Accessor {
public:
    /// `index` names an entry of `accessors`. Draco's data, if given, stands in for its view.
    Accessor(GltfDocument& document, const Field& index, const DracoAttribute* draco = nullptr);

    size_t count() const { return count_; }
    size_t components() const { return components_; }

    /// The values as N-vectors: in floats where that is exact. A colour with no alpha gets 1.
    template <int N>
    Numbers<N> numbers() const;

    /// Every component in turn, `components` to an element.
    Buffer<double> doubles(size_t components) const;
    Buffer<uint32_t> ids() const;

private:
    void require(size_t components) const;
    template <class T>
    void fill(T* out, size_t step) const;
    template <class T>
    void apply_sparse(T* out, size_t step) const;

    GltfDocument& document_;
    Field field_;
    Scalar type_;
    size_t components_;
    size_t count_;
    bool normalized_;
    std::optional<ByteRange> bytes_;  ///< All zeros without.
    size_t stride_ = 0;
};

}  // namespace triscope
