#include "io/gltf/primitive.h"

#include "io/gltf/accessor.h"
#include "io/gltf/materials.h"
#include "io/limits.h"
#include "io/mesh_parts.h"
#include "io/pose.h"

namespace triscope {
namespace {

class PrimitiveReader {
public:
    PrimitiveReader(GltfDocument& document, const Field& primitive)
        : document_(document), primitive_(primitive) {
        if (const Field draco = primitive["extensions"]["KHR_draco_mesh_compression"])
            draco_ = decode_draco(document, draco);
    }

    Mesh read(const GltfPose& pose) {
        if (!primitive_["attributes"]["POSITION"]) return {};
        mesh_.positions = accessor("POSITION").numbers<3>();
        read_topology();
        read_attributes();
        morph(pose.morph_weights);
        if (!pose.joints.empty() && has_joints(primitive_)) skin(pose);
        return std::move(mesh_);
    }

private:
    Accessor accessor(std::string_view name) const {
        const DracoAttribute* decoded = nullptr;
        if (draco_ && draco_->attributes.contains(name)) decoded = &draco_->attributes.at(name);
        return {document_, primitive_["attributes"][name], decoded};
    }

    /// An attribute that exists and has a value for every vertex.
    std::optional<Accessor> attribute(std::string_view name) const {
        if (!primitive_["attributes"][name]) return std::nullopt;
        Accessor values = accessor(name);
        if (values.count() == mesh_.positions.size()) return values;
        warn(fmt::format("{} has {} for {}, and is left out", name,
                         counted(values.count(), "value"),
                         counted(mesh_.positions.size(), "vertex", "vertices")));
        return std::nullopt;
    }

    void warn(std::string_view message) const {
        document_.import().warn(fmt::format("{}: {}", primitive_.path(), message));
    }

    void read_topology() {
        enum Mode : uint8_t { points, lines, line_loop, line_strip, triangles, strip, fan };
        uint64_t mode = primitive_["mode"].whole(triangles);
        Buffer<uint32_t> ids;
        if (draco_ && !draco_->corner_vertices.empty()) {
            ids = std::move(draco_->corner_vertices);
            mode = triangles;
        } else if (primitive_["indices"]) {
            ids = Accessor(document_, primitive_["indices"]).ids();
        } else {
            ids = ids_up_to(mesh_.positions.size());
        }
        const size_t spare = mode == triangles ? ids.size() % 3
                             : mode == lines   ? ids.size() % 2
                                               : 0;
        if (spare > 0)
            warn(fmt::format("{} left over at the end", counted(spare, "index", "indices")));
        ids.resize(ids.size() - spare);
        if (mode == line_loop && ids.size() > 1) ids.push_back(ids[0]);
        switch (mode) {
            case points: mesh_.points = std::move(ids); break;
            case lines: mesh_.segments = std::move(ids); break;
            case line_loop:
            case line_strip: append_polyline(ids, mesh_.segments); break;
            case triangles: mesh_.corner_vertices = std::move(ids); break;
            case strip: append_strip(ids, mesh_.corner_vertices); break;
            case fan: append_fan(ids, mesh_.corner_vertices); break;
            default: primitive_["mode"].expected("a mode from 0 to 6");
        }
        check_limit(mesh_.corner_vertices.size(), max_elements, "face corners");
    }

    void read_attributes() {
        uint64_t uv_set = 0;
        if (const Field material = primitive_["material"]) {
            mesh_.materials = {{0, static_cast<uint32_t>(material.index_in("materials"))}};
            uv_set = uv_set_of(material.look_up("materials"));
        }
        if (const auto normals = attribute("NORMAL")) mesh_.normals.values = normals->numbers<3>();
        if (const auto uvs = attribute(fmt::format("TEXCOORD_{}", uv_set)))
            mesh_.uvs.values = uvs->numbers<2>();
        if (const auto colors = attribute("COLOR_0")) mesh_.colors.values = colors->numbers<4>();
        // An application's own attributes start with an underscore.
        for (const std::string_view name : primitive_["attributes"].keys()) {
            const auto custom = name.starts_with('_') ? attribute(name) : std::nullopt;
            if (custom && custom->components() == 1)
                mesh_.properties.push_back({std::string(name), Domain::vertex, custom->doubles(1)});
        }
    }

    void morph(const std::vector<double>& weights) {
        const Field targets = primitive_["targets"];
        for (size_t i = 0; i < std::min(weights.size(), targets.size()); ++i) {
            if (weights[i] == 0) continue;
            const auto offsets = [&](const char* name) {
                const Field index = targets.item(i)[name];
                return index ? Accessor(document_, index).numbers<3>() : Numbers<3>();
            };
            apply_morph(mesh_, weights[i], offsets("POSITION"), offsets("NORMAL"));
        }
        if (!mesh_.unposed_positions.empty())
            for (dvec3& normal : mesh_.normals.values.doubles) normal = unit(normal);
    }

    void skin(const GltfPose& pose) {
        Buffer<Influence> influences;
        for (int set = 0;; ++set) {
            const auto joint_set = attribute(fmt::format("JOINTS_{}", set));
            const auto weight_set = attribute(fmt::format("WEIGHTS_{}", set));
            if (!joint_set || !weight_set) break;
            const Buffer<double> joints = joint_set->doubles(4);
            const Buffer<double> weights = weight_set->doubles(4);
            for (size_t i = 0; i < joints.size(); ++i)
                if (weights[i] > 0)
                    influences.push_back(
                        {static_cast<uint32_t>(i / 4), as_id(joints[i]), weights[i]});
        }
        apply_skin(mesh_, pose.joints, influences, pose.node_to_world);
    }

    GltfDocument& document_;
    Field primitive_;
    std::optional<DracoMesh> draco_;
    Mesh mesh_;
};

}  // namespace

Mesh read_primitive(GltfDocument& document, const Field& primitive, const GltfPose& pose) {
    document.spend(sizeof(Mesh));
    return PrimitiveReader(document, primitive).read(pose);
}

}  // namespace triscope
