#include "io/gltf/compression.h"

#include <draco/compression/decode.h>
#include <meshoptimizer.h>

#include "io/limits.h"

namespace triscope {
namespace {

/// meshoptimizer asserts on a stride that its codec or filter cannot have.
bool is_meshopt_layout(std::string_view mode, std::string_view filter, size_t count,
                       size_t stride) {
    if (mode == "TRIANGLES" || mode == "INDICES")
        return filter == "NONE" && (stride == 2 || stride == 4) &&
               (mode == "INDICES" || count % 3 == 0);
    if (mode != "ATTRIBUTES" || stride == 0 || stride > 256 || stride % 4 != 0) return false;
    return filter == "NONE" || filter == "EXPONENTIAL" || (filter == "OCTAHEDRAL" && stride <= 8) ||
           (filter == "QUATERNION" && stride == 8);
}

DracoAttribute unpack_draco(GltfDocument& document, const draco::PointCloud& cloud,
                            const Field& id) {
    const draco::PointAttribute* source = cloud.GetAttributeByUniqueId(id.whole());
    if (!source || source->data_type() < draco::DT_INT8 || source->data_type() > draco::DT_FLOAT64)
        id.expected("the id of an attribute in the Draco data");
    // Draco lists its types in the order of Scalar.
    static_assert(draco::DT_FLOAT64 - draco::DT_INT8 == static_cast<int>(Scalar::f64));
    DracoAttribute attribute{.type = static_cast<Scalar>(source->data_type() - draco::DT_INT8),
                             .components = source->num_components()};
    const size_t size = size_of(attribute.type) * attribute.components;
    document.spend(size * cloud.num_points());
    attribute.bytes.resize(size * cloud.num_points());
    for (uint32_t i = 0; i < cloud.num_points() && size > 0; ++i) {
        const draco::AttributeValueIndex value = source->mapped_index(draco::PointIndex(i));
        if (value.value() >= source->size())
            id.expected("an attribute with a value for every point");
        std::memcpy(&attribute.bytes[i * size], source->GetAddress(value), size);
    }
    return attribute;
}

}  // namespace

Buffer<char> decode_meshopt(GltfDocument& document, const Field& extension,
                            const Buffer<char>& bytes) {
    const std::string_view mode = extension["mode"].text();
    const std::string_view filter = extension["filter"].text("NONE");
    const size_t count = extension["count"].whole();
    const size_t stride = extension["byteStride"].whole();
    if (!is_meshopt_layout(mode, filter, count, stride))
        extension.expected("a mode, filter, count and byteStride that go together");
    document.spend(count * stride);

    Buffer<char> out(count * stride);
    int (*decode)(void*, size_t, size_t, const uint8_t*, size_t) = meshopt_decodeVertexBuffer;
    if (mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
    if (mode == "INDICES") decode = meshopt_decodeIndexSequence;
    if (decode(out.data(), count, stride, reinterpret_cast<const uint8_t*>(bytes.data()),
               bytes.size()) != 0)
        fail("{}: the compressed data is damaged", extension.path());
    if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(out.data(), count, stride);
    if (filter == "QUATERNION") meshopt_decodeFilterQuat(out.data(), count, stride);
    if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(out.data(), count, stride);
    return out;
}

DracoMesh decode_draco(GltfDocument& document, const Field& extension) {
    const Buffer<char> bytes = document.view(extension["bufferView"]).read_all();
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    const auto decoded = draco::Decoder().DecodePointCloudFromBuffer(&buffer);
    if (!decoded.ok())
        fail("{}: the Draco data is damaged: {}", extension.path(), decoded.status().error_msg());
    const draco::PointCloud& cloud = *decoded.value();

    DracoMesh result{cloud.num_points()};
    if (const auto* mesh = dynamic_cast<const draco::Mesh*>(&cloud)) {
        document.spend(uint64_t{12} * mesh->num_faces());
        result.corner_vertices.reserve(size_t{3} * mesh->num_faces());
        for (uint32_t face = 0; face < mesh->num_faces(); ++face)
            for (const draco::PointIndex& corner : mesh->face(draco::FaceIndex(face)))
                result.corner_vertices.push_back(corner.value());
    }
    for (const std::string_view name : extension["attributes"].keys())
        result.attributes[name] = unpack_draco(document, cloud, extension["attributes"][name]);
    return result;
}

}  // namespace triscope
