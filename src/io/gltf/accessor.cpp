#include "io/gltf/accessor.h"

#include "io/limits.h"

namespace triscope {
namespace {

Scalar gltf_scalar(const Field& code) {
    // OpenGL's codes from GL_BYTE to GL_UNSIGNED_INT run in the order of Scalar.
    const uint64_t value = code.whole();
    if (value >= 5120 && value <= 5125) return static_cast<Scalar>(value - 5120);
    if (value == 5126) return Scalar::f32;
    if (value == 5130) return Scalar::f64;
    code.expected("a component type from 5120 to 5126");
}

size_t gltf_components(const Field& type) {
    const std::string_view name = type.text();
    if (name == "SCALAR") return 1;
    if (name == "VEC2" || name == "VEC3" || name == "VEC4") return name[3] - '0';
    if (name == "MAT4") return 16;
    type.expected("SCALAR, VEC2, VEC3, VEC4 or MAT4");
}

/// The stored value of a normalised integer that stands for 1.
double full_scale(Scalar type) {
    const bool is_signed = type == Scalar::i8 || type == Scalar::i16 || type == Scalar::i32;
    return std::ldexp(1.0, 8 * static_cast<int>(size_of(type)) - is_signed) - 1;
}

}  // namespace

Accessor::Accessor(GltfDocument& document, const Field& index, const DracoAttribute* draco)
    : document_(document),
      field_(index.look_up("accessors")),
      type_(draco ? draco->type : gltf_scalar(field_["componentType"])),
      components_(draco ? draco->components : gltf_components(field_["type"])),
      count_(field_["count"].whole()),
      normalized_(field_["normalized"].is_true() && type_ < Scalar::i64) {
    const size_t size = stride_ = components_ * size_of(type_);
    if (draco) {
        count_ = draco->bytes.size() / std::max<size_t>(size, 1);
        bytes_ = {nullptr, draco->bytes.data(), 0, draco->bytes.size()};
    } else if (const Field view = field_["bufferView"]; view && count_ > 0) {
        const Field stride = view.look_up("bufferViews")["byteStride"];
        if (stride.whole(0) > 0) stride_ = stride.whole();
        if (stride_ < size || stride_ > 4096)
            stride.expected(fmt::format("{} bytes or a few more", size));
        bytes_ = document.view(view).part(field_, field_["byteOffset"].whole(0),
                                          (count_ - 1) * stride_ + size);
    }
    check_limit(count_, max_elements, "elements of an accessor");
    document.spend(count_ * size);
}

void Accessor::require(size_t components) const {
    if (components_ != components) field_["type"].expected(counted(components, "component"));
}

template <class T>
void Accessor::fill(T* out, size_t step) const {
    const auto convert = [&](const char* bytes, size_t first, size_t count) {
        for (size_t c = 0; c < components_; ++c)
            Column{bytes + c * size_of(type_), stride_, type_}.copy(count, out + first * step + c,
                                                                    step);
    };
    const Scalar native = std::is_same_v<T, float>    ? Scalar::f32
                          : std::is_same_v<T, double> ? Scalar::f64
                                                      : Scalar::u32;
    if (!bytes_)
        std::fill_n(out, count_ * step, 0);
    else if (type_ == native && step == components_ && stride_ == step * sizeof(T))
        bytes_->read({reinterpret_cast<char*>(out), count_ * stride_});
    else if (bytes_->file)
        document_.import().for_each_block(*bytes_->file, bytes_->offset, count_, stride_, convert);
    else
        convert(bytes_->memory + bytes_->offset, 0, count_);
    if (field_["sparse"]) apply_sparse(out, step);

    if constexpr (std::is_floating_point_v<T>) {
        if (!normalized_) return;
        const double full = full_scale(type_);
        for (T* value = out; value != out + count_ * step; value += step)
            for (size_t c = 0; c < components_; ++c) value[c] = std::max(value[c] / full, -1.0);
    }
}

template <class T>
void Accessor::apply_sparse(T* out, size_t step) const {
    const Field sparse = field_["sparse"];
    const size_t count = sparse["count"].whole();
    if (count > count_) sparse["count"].expected(fmt::format("{} at most", count_));
    const auto bytes_of = [&](const Field& part, size_t size) {
        return document_.view(part["bufferView"])
            .part(part, part["byteOffset"].whole(0), count * size)
            .read_all();
    };
    const Scalar index_type = gltf_scalar(sparse["indices"]["componentType"]);
    const size_t size = size_of(type_);
    const Buffer<char> indices = bytes_of(sparse["indices"], size_of(index_type));
    const Buffer<char> values = bytes_of(sparse["values"], size * components_);
    for (size_t i = 0; i < count; ++i) {
        const double place = Column{indices.data(), size_of(index_type), index_type}[i];
        if (!(place >= 0 && place < count_))
            fail("{}: expected indices below {}, found {}", sparse.path(), count_, place);
        Column{values.data() + i * size * components_, size, type_}.copy(
            components_, out + static_cast<size_t>(place) * step, 1);
    }
}

template <int N>
Numbers<N> Accessor::numbers() const {
    const bool needs_alpha = N == 4 && components_ == 3;
    if (!needs_alpha) require(N);
    const auto read_into = [&](auto& values) {
        values.resize(count_);
        if (count_ > 0) fill(&values[0].x, N);
        for (size_t i = 0; i < count_ && needs_alpha; ++i) values[i][N - 1] = 1;
    };
    Numbers<N> result;
    fits_float(type_) && !normalized_ ? read_into(result.floats) : read_into(result.doubles);
    return result;
}

template Numbers<2> Accessor::numbers() const;
template Numbers<3> Accessor::numbers() const;
template Numbers<4> Accessor::numbers() const;

Buffer<double> Accessor::doubles(size_t components) const {
    require(components);
    Buffer<double> values(count_ * components);
    if (count_ > 0) fill(values.data(), components);
    return values;
}

Buffer<uint32_t> Accessor::ids() const {
    require(1);
    Buffer<uint32_t> values(count_);
    if (count_ > 0) fill(values.data(), 1);
    return values;
}

}  // namespace triscope
