// glTF 2.0 and GLB: the node hierarchy, and which mesh in which pose each node places.

#include <glm/gtc/quaternion.hpp>

#include "io/gltf/accessor.h"
#include "io/gltf/materials.h"
#include "io/gltf/primitive.h"
#include "io/limits.h"

namespace triscope {
namespace {

/// Scale, then rotate by the quaternion (x, y, z, w), then translate.
dmat4 compose_trs(const dvec3& translation, const dvec4& q, const dvec3& scale) {
    // Dividing by the squared length undoes the rounding of a quaternion that was unit.
    const dmat3 turn = glm::mat3_cast(glm::dquat(q.w, q.x, q.y, q.z)) - dmat3(1);
    const double length2 = glm::dot(q, q);
    const dmat3 rotation = length2 > 0 ? dmat3(1) + turn / length2 : dmat3(1);
    return {dvec4(rotation[0] * scale.x, 0), dvec4(rotation[1] * scale.y, 0),
            dvec4(rotation[2] * scale.z, 0), dvec4(translation, 1)};
}

dmat4 affine_matrix(const double* by_column) {
    dmat4 matrix(1);
    for (int column = 0; column < 4; ++column)
        for (int row = 0; row < 3; ++row) matrix[column][row] = by_column[4 * column + row];
    return matrix;
}

dmat4 local_transform(const Field& node) {
    if (node["matrix"]) {
        std::array<double, 16> numbers{};
        node["matrix"].numbers(numbers);
        return affine_matrix(numbers.data());
    }
    dvec3 translation(0);
    dvec4 rotation(0, 0, 0, 1);
    dvec3 scale(1);
    node["translation"].numbers({&translation.x, 3});
    node["rotation"].numbers({&rotation.x, 4});
    node["scale"].numbers({&scale.x, 3});
    return compose_trs(translation, rotation, scale);
}

class GltfScene {
public:
    explicit GltfScene(GltfDocument& document)
        : document_(document),
          import_(document.import()),
          nodes_(document["nodes"].items()),
          meshes_(document["meshes"].items()),
          parents_(nodes_.size(), no_id) {
        for (size_t i = 0; i < nodes_.size(); ++i)
            for (const Field& child : nodes_[i]["children"].items())
                parents_[child.index_in("nodes")] = i;
        for (const Field& mesh : meshes_)
            first_ids_.push_back(first_ids_.back() + mesh["primitives"].size());
        document.spend(first_ids_.back() * sizeof(Mesh));
        import_.scene.meshes.resize(first_ids_.back());
        is_read_.resize(meshes_.size());
    }

    void read() {
        const Field scenes = document_["scenes"];
        if (scenes.size() > 0 && !nodes_.empty()) {
            const Field chosen = document_["scene"];
            const size_t scene = chosen ? chosen.index_in("scenes") : 0;
            for (const Field& root : scenes.item(scene)["nodes"].items())
                visit(root.index_in("nodes"), no_id, dmat4(1), 1);
            if (scenes.size() > 1)
                import_.warn(
                    fmt::format("the file has {} scenes; this is scene {}", scenes.size(), scene));
        } else {
            for (size_t i = 0; i < nodes_.size(); ++i)
                if (parents_[i] == no_id) visit(i, no_id, dmat4(1), 1);
        }
        for (size_t i = 0; i < meshes_.size(); ++i) {
            if (is_read_[i]) continue;
            const uint32_t first = read_mesh(i, {morph_weights(meshes_[i]["weights"])});
            // A file of meshes and no nodes is a library. Show what it has.
            if (!nodes_.empty()) continue;
            const uint32_t node = import_.add_node(meshes_[i]["name"].text(), no_id, 1);
            for (size_t p = 0; p < primitive_count(i); ++p)
                import_.add_instance(first + p, node, dmat4(1));
        }
    }

private:
    size_t primitive_count(size_t mesh) const { return first_ids_[mesh + 1] - first_ids_[mesh]; }

    static std::vector<double> morph_weights(const Field& field) {
        std::vector<double> weights(field.size());
        field.numbers(weights);
        return weights;
    }

    /// Reads a mesh's primitives and returns the id of the first. They take their place in file
    /// order; the same mesh in a second pose goes to the end.
    uint32_t read_mesh(size_t index, const GltfPose& pose) {
        std::vector<Mesh>& all = import_.scene.meshes;
        const size_t first = is_read_[index] ? all.size() : first_ids_[index];
        all.resize(std::max(all.size(), first + primitive_count(index)));
        is_read_[index] = true;
        import_.progress.report("Reading", static_cast<float>(first) / (all.size() + 1));
        for (size_t p = 0; p < primitive_count(index); ++p) {
            all[first + p] = read_primitive(document_, meshes_[index]["primitives"].item(p), pose);
            all[first + p].name = meshes_[index]["name"].text();
        }
        return first;
    }

    /// A joint need not be in the scene, so it is placed by way of its parents.
    dmat4 joint_to_world(size_t node) const {
        dmat4 matrix = local_transform(nodes_[node]);
        for (size_t depth = 2; parents_[node] != no_id; ++depth) {
            check_node_depth(depth);
            node = parents_[node];
            matrix = local_transform(nodes_[node]) * matrix;
        }
        return matrix;
    }

    const std::vector<dmat4>& joints_of(const Field& skin_index) {
        const auto [entry, is_new] = skins_.try_emplace(skin_index.whole());
        if (!is_new) return entry->second;
        const Field skin = skin_index.look_up("skins");
        const Field binds = skin["inverseBindMatrices"];
        const Buffer<double> numbers =
            binds ? Accessor(document_, binds).doubles(16) : Buffer<double>();
        for (const Field& joint : skin["joints"].items()) {
            const size_t at = 16 * entry->second.size();
            entry->second.push_back(joint_to_world(joint.index_in("nodes")) *
                                    (at < numbers.size() ? affine_matrix(&numbers[at]) : dmat4(1)));
        }
        return entry->second;
    }

    /// EXT_mesh_gpu_instancing: the transforms of a node's copies, relative to the node.
    std::vector<dmat4> copies_of(const Field& attributes) {
        size_t count = SIZE_MAX;
        for (const std::string_view name : attributes.keys())
            count = std::min(count, Accessor(document_, attributes[name]).count());
        check_limit(count, max_instances, "instances");
        document_.spend(count * sizeof(dmat4));
        const auto read = [&]<int N>(const char* name, Numbers<N> none) {
            return attributes[name] ? Accessor(document_, attributes[name]).numbers<N>() : none;
        };
        const Numbers<3> moves = read("TRANSLATION", Numbers<3>());
        const Numbers<4> turns = read("ROTATION", Numbers<4>());
        const Numbers<3> scales = read("SCALE", Numbers<3>());
        std::vector<dmat4> copies(count);
        for (size_t i = 0; i < count; ++i)
            copies[i] = compose_trs(moves.empty() ? dvec3(0) : moves[i],
                                    turns.empty() ? dvec4(0, 0, 0, 1) : turns[i],
                                    scales.empty() ? dvec3(1) : scales[i]);
        return copies;
    }

    void place_mesh(const Field& node, uint32_t node_id, const dmat4& to_world) {
        const size_t mesh = node["mesh"].index_in("meshes");
        GltfPose pose{morph_weights(node["weights"] ? node["weights"] : meshes_[mesh]["weights"]),
                      {},
                      to_world};
        if (node["skin"]) pose.joints = joints_of(node["skin"]);
        const auto [posed, is_new] =
            posed_.try_emplace({mesh, node["skin"].whole(no_id), pose.morph_weights});
        if (is_new) posed->second = read_mesh(mesh, pose);
        const uint32_t first = posed->second;

        const auto place = [&](const dmat4& matrix) {
            document_.spend(primitive_count(mesh) * sizeof(Instance));
            for (size_t p = 0; p < primitive_count(mesh); ++p) {
                // A skin has put its vertices in the world already.
                const bool skinned =
                    !pose.joints.empty() && has_joints(meshes_[mesh]["primitives"].item(p));
                import_.add_instance(first + p, node_id, skinned ? dmat4(1) : matrix);
            }
        };
        const Field copies = node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
        if (copies.keys().empty()) return place(to_world);
        for (const dmat4& copy : copies_of(copies)) place(to_world * copy);
    }

    void visit(size_t index, uint32_t parent, const dmat4& parent_to_world, size_t depth) {
        const Field& node = nodes_[index];
        const std::string_view name = node["name"].text();
        document_.spend(sizeof(Node) + sizeof(dmat4) + name.size());
        const uint32_t id = import_.add_node(name, parent, depth);
        const dmat4 to_world = parent_to_world * local_transform(node);
        if (node["mesh"]) place_mesh(node, id, to_world);
        const Field children = node["children"];
        for (size_t i = 0; i < children.size(); ++i)
            visit(children.item(i).whole(), id, to_world, depth + 1);
    }

    GltfDocument& document_;
    Import& import_;
    std::vector<Field> nodes_, meshes_;
    std::vector<uint32_t> parents_;
    std::vector<size_t> first_ids_{0};  ///< Of each mesh's primitives, then their number.
    std::vector<bool> is_read_;
    std::map<size_t, std::vector<dmat4>> skins_;
    /// The first Mesh made for each mesh, skin and morph weights.
    std::map<std::tuple<size_t, uint64_t, std::vector<double>>, uint32_t> posed_;
};

}  // namespace

bool read_gltf(Import& import) {
    const auto document = std::make_shared<GltfDocument>(import);
    if (document->is_legacy()) return false;
    import.scene.uv_origin_top = true;
    import.scene.linear_colors = true;
    read_gltf_materials(document);
    GltfScene(*document).read();
    return true;
}

}  // namespace triscope
