#include "io/assimp/convert.h"

#include <map>

#include "io/assimp/library.h"
#include "io/assimp/materials.h"
#include "io/limits.h"
#include "io/mesh_parts.h"
#include "io/pose.h"

namespace triscope {
namespace {

dmat4 from_assimp(const aiMatrix4x4& m) {
    return {m.a1, m.b1, m.c1, 0, m.a2, m.b2, m.c2, 0, m.a3, m.b3, m.c3, 0, m.a4, m.b4, m.c4, 1};
}

/// The first N components of each of `count` vectors or colours; none if `values` is null.
template <int N, class Value>
Numbers<N> from_assimp(const Value* values, size_t count) {
    Numbers<N> numbers;
    numbers.floats.resize(values ? count : 0);
    for (size_t i = 0; i < numbers.size(); ++i)
        for (int c = 0; c < N; ++c) numbers.floats[i][c] = values[i][c];
    return numbers;
}

void convert_faces(const aiMesh& source, Mesh& mesh) {
    Buffer<uint32_t> sizes;
    for (const aiFace& face : std::span(source.mFaces, source.mFaces ? source.mNumFaces : 0)) {
        if (!face.mIndices || face.mNumIndices == 0) continue;
        Buffer<uint32_t>& ids = face.mNumIndices == 1   ? mesh.points
                                : face.mNumIndices == 2 ? mesh.segments
                                                        : mesh.corner_vertices;
        for (const unsigned id : std::span(face.mIndices, face.mNumIndices)) ids.push_back(id);
        if (face.mNumIndices >= 3) sizes.push_back(face.mNumIndices);
    }
    set_face_sizes(mesh, sizes);
}

/// Assimp's morph targets are whole shapes, not offsets.
void morph_to_default(const aiMesh& source, std::string_view format, Mesh& mesh) {
    for (const aiAnimMesh* target : std::span(source.mAnimMeshes, source.mNumAnimMeshes)) {
        if (!target || target->mWeight == 0 || target->mNumVertices != source.mNumVertices)
            continue;
        // These two importers give a weight of 1 to shapes that are switched off.
        if (target->mWeight == 1 && (format == "fbx" || format == "dae" || format == "zae"))
            continue;
        const auto offsets = [&](const aiVector3D* to, const aiVector3D* from) {
            Numbers<3> result;
            for (unsigned i = 0; to && from && i < source.mNumVertices; ++i)
                result.doubles.push_back(dvec3(to[i].x, to[i].y, to[i].z) -
                                         dvec3(from[i].x, from[i].y, from[i].z));
            return result;
        };
        apply_morph(mesh, target->mWeight, offsets(target->mVertices, source.mVertices),
                    offsets(target->mNormals, source.mNormals));
    }
}

class AssimpConverter {
public:
    AssimpConverter(const aiScene& source, Import& import) : source_(source), import_(import) {}

    void convert() {
        visit(*source_.mRootNode, no_id, dmat4(1), 1);
        Scene& scene = import_.scene;
        std::vector<dmat4> first_places(source_.mNumMeshes, dmat4(1));
        for (auto it = scene.instances.rbegin(); it != scene.instances.rend(); ++it)
            first_places[it->mesh] = it->to_world;
        std::vector<bool> skinned(source_.mNumMeshes);
        for (unsigned i = 0; i < source_.mNumMeshes; ++i) {
            Mesh& mesh = scene.meshes.emplace_back();
            if (!source_.mMeshes[i]) continue;
            mesh = convert_mesh(*source_.mMeshes[i]);
            skinned[i] = skin(*source_.mMeshes[i], first_places[i], mesh);
        }
        // A skin has put its vertices in the world already.
        for (Instance& instance : scene.instances)
            if (skinned[instance.mesh]) instance.to_world = dmat4(1);
    }

private:
    void visit(const aiNode& node, uint32_t parent, const dmat4& parent_to_world, size_t depth) {
        const uint32_t id = import_.add_node(node.mName.C_Str(), parent, depth);
        const dmat4 to_world = parent_to_world * from_assimp(node.mTransformation);
        // Of two nodes with one name, a bone is the one that holds no mesh.
        if (const auto [known, is_new] =
                nodes_.try_emplace(node.mName.C_Str(), to_world, node.mNumMeshes > 0);
            !is_new && known->second.second && node.mNumMeshes == 0)
            known->second = {to_world, false};
        for (const unsigned mesh : std::span(node.mMeshes, node.mMeshes ? node.mNumMeshes : 0))
            if (mesh < source_.mNumMeshes) import_.add_instance(mesh, id, to_world);
        for (const aiNode* child :
             std::span(node.mChildren, node.mChildren ? node.mNumChildren : 0))
            if (child) visit(*child, id, to_world, depth + 1);
    }

    Mesh convert_mesh(const aiMesh& source) const {
        Mesh mesh{source.mName.C_Str()};
        check_limit(source.mNumVertices, max_elements, "vertices");
        mesh.positions = from_assimp<3>(source.mVertices, source.mNumVertices);
        const size_t count = mesh.positions.size();
        convert_faces(source, mesh);
        unsigned uv_set = 0;
        if (source.mMaterialIndex < source_.mNumMaterials &&
            source_.mMaterials[source.mMaterialIndex]) {
            mesh.materials = {{0, source.mMaterialIndex}};
            uv_set = uv_set_of(*source_.mMaterials[source.mMaterialIndex]);
        }
        mesh.normals.values = from_assimp<3>(source.mNormals, count);
        mesh.uvs.values = from_assimp<2>(
            source.mTextureCoords[source.HasTextureCoords(uv_set) ? uv_set : 0], count);
        // Assimp makes V run up. Give it back as the file has it.
        if (import_.scene.uv_origin_top)
            for (glm::vec2& uv : mesh.uvs.values.floats) uv.y = 1 - uv.y;
        mesh.colors.values = from_assimp<4>(source.mColors[0], count);
        morph_to_default(source, import_.scene.format, mesh);
        return mesh;
    }

    bool skin(const aiMesh& source, const dmat4& to_world, Mesh& mesh) const {
        std::vector<dmat4> joints;
        Buffer<Influence> influences;
        for (const aiBone* bone : std::span(source.mBones, source.mBones ? source.mNumBones : 0)) {
            const auto node =
                bone && bone->mWeights ? nodes_.find(bone->mName.C_Str()) : nodes_.end();
            if (node == nodes_.end()) continue;
            for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights))
                influences.push_back(
                    {weight.mVertexId, static_cast<uint32_t>(joints.size()), weight.mWeight});
            joints.push_back(node->second.first * from_assimp(bone->mOffsetMatrix));
        }
        if (influences.empty()) return false;
        apply_skin(mesh, joints, influences, to_world);
        return true;
    }

    const aiScene& source_;
    Import& import_;
    /// By name: each node's world transform, and whether it holds a mesh.
    std::map<std::string, std::pair<dmat4, bool>> nodes_;
};

/// Assimp passes on colours written from 0 to 255. It may have split the file into several meshes,
/// so they are judged together.
void mend_assimp_colors(Scene& scene) {
    // Importers mark a vertex that has no colour with NaN, or with all zeros.
    const auto absent = [](const glm::vec4& c) {
        return glm::any(glm::isnan(c)) || c == glm::vec4(0);
    };
    Buffer<dvec4> colors;
    for (const Mesh& mesh : scene.meshes)
        for (const glm::vec4& color : mesh.colors.values.floats)
            if (!absent(color)) colors.push_back(dvec4(color));
    if (scene.format == "obj" || scene.format == "off" || scene.format == "ply")
        normalise_colors(colors);
    size_t next = 0;
    for (Mesh& mesh : scene.meshes)
        for (glm::vec4& color : mesh.colors.values.floats)
            color = absent(color) ? glm::vec4(1) : glm::vec4(colors[next++]);
}

/// Assimp turns most formats to Y up. These it leaves as they are.
UpAxis up_axis_of(const aiScene& source, std::string_view format) {
    int32_t axis = 1;
    if (format == "fbx" && source.mMetaData) source.mMetaData->Get("UpAxis", axis);
    constexpr std::array z_up_formats{"3mf", "amf", "blend", "cob", "scn", "smd", "stl"};
    const bool z_up = std::count(z_up_formats.begin(), z_up_formats.end(), format) > 0;
    return z_up || axis == 2 ? UpAxis::z : UpAxis::y;
}

}  // namespace

std::vector<ForeignImage> convert_with_assimp(Import& import) {
    const aiScene& source = run_assimp(import);
    Scene& scene = import.scene;
    scene.up = up_axis_of(source, scene.format);
    scene.linear_colors = scene.uv_origin_top = is_gltf_format(scene.format);
    AssimpConverter(source, import).convert();
    mend_assimp_colors(scene);
    return convert_materials(source, scene);
}

}  // namespace triscope
