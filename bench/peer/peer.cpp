// What a user would write with Assimp and Embree instead of running Triscope.
// Usage: bench_peer MODEL low|default RAYS.npy [HITS]
// RAYS holds N×6 float64. Without HITS it prints the first ray's hit.

#include <assimp/scene.h>
#include <tbb/parallel_for.h>

#include <assimp/Importer.hpp>
#include <cstdio>
#include <fstream>
#include <string>

#include "bench/embree_scene.h"

namespace triscope {
namespace {

void collect(const aiNode& node, const aiMatrix4x4& above, std::vector<EmbreeInstance>& instances,
             bool& moved) {
    const aiMatrix4x4 to_world = above * node.mTransformation;
    moved |= !to_world.IsIdentity();
    aiMatrix4x4 by_column = to_world;
    std::array<float, 16> numbers{};
    std::copy_n(&by_column.Transpose().a1, 16, numbers.begin());
    for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes))
        instances.push_back({mesh, numbers});
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
        collect(*child, to_world, instances, moved);
}

std::vector<EmbreeRay> read_rays(const char* path) {
    std::ifstream file(path, std::ios::binary);
    file.ignore(1 << 16, '\n');
    std::vector<EmbreeRay> rays;
    std::vector<std::array<double, 6>> block(4096);
    while (
        file.read(reinterpret_cast<char*>(block.data()), block.size() * sizeof block[0]).gcount() >
        0)
        for (const auto& row : std::span(block).first(file.gcount() / sizeof block[0]))
            std::copy(row.begin(), row.end(), rays.emplace_back().begin());
    return rays;
}

int run(std::span<char*> arguments) {
    Assimp::Importer importer;
    const aiScene* model = importer.ReadFile(arguments[1], 0);
    if (!model) return 2;

    std::vector<std::vector<uint32_t>> ids(model->mNumMeshes);
    std::vector<EmbreeMesh> meshes;
    for (const aiMesh* mesh : std::span(model->mMeshes, model->mNumMeshes)) {
        auto& list = ids[meshes.size()];
        list.reserve(3 * mesh->mNumFaces);
        for (const aiFace& face : std::span(mesh->mFaces, mesh->mNumFaces))
            for (unsigned k = 2; k < face.mNumIndices; ++k)
                list.insert(list.end(), {face.mIndices[0], face.mIndices[k - 1], face.mIndices[k]});
        meshes.push_back({&mesh->mVertices->x, mesh->mNumVertices, list});
    }
    std::vector<EmbreeInstance> instances;
    bool moved = false;
    collect(*model->mRootNode, {}, instances, moved);
    if (!moved) instances.clear();

    const bool low = arguments[2] == std::string("low");
    const EmbreeScene scene(rtcNewDevice(""), meshes, instances,
                            low ? RTC_BUILD_QUALITY_LOW : RTC_BUILD_QUALITY_MEDIUM);
    const std::vector<EmbreeRay> rays = read_rays(arguments[3]);
    std::vector<EmbreeHit> hits(rays.size());
    tbb::parallel_for(tbb::blocked_range<size_t>(0, rays.size(), 4096), [&](const auto& range) {
        scene.cast_packets<RTCRayHit8>(std::span(rays).subspan(range.begin(), range.size()),
                                       &hits[range.begin()], false);
    });
    if (arguments.size() > 4)
        std::ofstream(arguments[4], std::ios::binary)
            .write(reinterpret_cast<const char*>(hits.data()), hits.size() * sizeof hits[0]);
    else
        std::printf("triangle %u at t = %g\n", hits.at(0).triangle, hits.at(0).t);
    std::fflush(stdout);
    std::_Exit(0);  // Freeing Assimp's faces one by one is no part of the job.
}

}  // namespace
}  // namespace triscope

int main(int argc, char** argv) {
    return argc < 4 ? 2 : triscope::run({argv, static_cast<size_t>(argc)});
}
