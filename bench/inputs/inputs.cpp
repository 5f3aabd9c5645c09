// Usage: bench_inputs SCAN FOLDER
// Makes the benchmarks' models from one scan; docs/performance.md describes them.

#include <nlohmann/json.hpp>
#include <random>
#include <unordered_map>

#include "base/error.h"
#include "base/os/output_file.h"
#include "bench/inputs/writers.h"
#include "io/load.h"

namespace triscope {
namespace {

PlainMesh plain_copy(const Mesh& mesh) {
    PlainMesh plain;
    for (size_t i = 0; i < mesh.positions.size(); ++i) plain.points.emplace_back(mesh.positions[i]);
    const auto ids = mesh.triangles().vertex_ids;
    for (size_t i = 0; i < ids.size(); i += 3)
        plain.faces.emplace_back(ids[i], ids[i + 1], ids[i + 2]);
    return plain;
}

/// Splits every triangle in four until there are at least `count`.
PlainMesh refined(PlainMesh mesh, size_t count) {
    while (mesh.faces.size() < count) {
        std::unordered_map<uint64_t, uint32_t> middles(2 * mesh.faces.size());
        const auto middle = [&](uint32_t a, uint32_t b) {
            const uint64_t edge = uint64_t{std::min(a, b)} << 32 | std::max(a, b);
            const auto [found, added] = middles.try_emplace(edge, mesh.points.size());
            if (added) mesh.points.push_back(0.5F * (mesh.points[a] + mesh.points[b]));
            return found->second;
        };
        for (const glm::uvec3& f : std::exchange(mesh.faces, {})) {
            const uint32_t xy = middle(f.x, f.y), yz = middle(f.y, f.z), zx = middle(f.z, f.x);
            mesh.faces.insert(mesh.faces.end(),
                              {{f.x, xy, zx}, {xy, f.y, yz}, {zx, yz, f.z}, {xy, yz, zx}});
        }
    }
    return mesh;
}

/// A closed cylinder as CAD programs export one: its sides are single long triangles.
void add_pipe(PlainMesh& mesh, const glm::vec3& start, int axis, float length, float radius,
              uint32_t sides) {
    const auto first = static_cast<uint32_t>(mesh.points.size());
    for (uint32_t i = 0; i < 2 * sides; ++i) {
        const float angle = glm::radians(360.0F) * (static_cast<float>(i >> 1) + 0.5F) / sides;
        glm::vec3 point = start;
        point[axis] += i % 2 ? length : 0;
        point[(axis + 1) % 3] += radius * std::cos(angle);
        point[(axis + 2) % 3] += radius * std::sin(angle);
        mesh.points.push_back(point);
    }
    for (uint32_t i = 0; i < sides; ++i) {
        const uint32_t a = first + 2 * i, b = first + 2 * ((i + 1) % sides);
        mesh.faces.insert(mesh.faces.end(), {{a, b, b + 1}, {a, b + 1, a + 1}});
        if (i > 0 && i + 1 < sides)
            mesh.faces.insert(mesh.faces.end(), {{first, b, a}, {first + 1, a + 1, b + 1}});
    }
}

PlainMesh pipes(std::mt19937& engine, int count, uint32_t sides) {
    std::uniform_real_distribution<float> fraction;
    PlainMesh mesh;
    for (int i = 0; i < count; ++i) {
        const glm::vec3 start{fraction(engine), fraction(engine), fraction(engine)};
        const float length = 0.05F + 0.25F * fraction(engine);
        add_pipe(mesh, start, i % 3, length, 0.002F + 0.006F * fraction(engine), sides);
    }
    return mesh;
}

nlohmann::json crowd_nodes(std::mt19937& engine, int count) {
    nlohmann::json nodes;
    for (int i = 0; i < count; ++i) {
        const double turn = std::uniform_real_distribution<double>(0, 3.14)(engine);
        const std::div_t place = std::div(i, 316);
        nodes.push_back({{"mesh", 0},
                         {"translation", {2 * place.rem, 0, 2 * place.quot}},
                         {"rotation", {0, std::sin(turn), 0, std::cos(turn)}}});
    }
    return nodes;
}

void make_inputs(const char* source, const std::filesystem::path& folder) {
    const Scene scene = load_scene(source);
    if (scene.triangle_count() == 0) fail("{} has no triangles", source);
    std::filesystem::create_directories(folder);
    std::mt19937 engine(1);

    PlainMesh scan = refined(plain_copy(scene.meshes[0]), 1'000'000);
    write_file(folder / "scan.ply", ply_bytes(scan));
    write_file(folder / "scan.obj", obj_bytes(scan));
    write_file(folder / "scan.stl", stl_bytes(scan));
    write_file(folder / "scan.glb", glb_bytes(scan, nlohmann::json::parse(R"([{"mesh":0}])")));
    write_file(folder / "large.ply", ply_bytes(refined(scan, 16'000'000)));

    PlainMesh room = scan;
    const float wall = 1e4 * magnitude(scene.bounds.size());
    add_pipe(room, glm::vec3(-0.3F * wall, 0.1F * wall, 0.2F * wall), 0, wall, wall, 4);
    write_file(folder / "room.ply", ply_bytes(room));

    std::shuffle(scan.faces.begin(), scan.faces.end(), engine);
    write_file(folder / "shuffled.ply", ply_bytes(scan));
    write_file(folder / "pipes.ply", ply_bytes(pipes(engine, 4000, 64)));
    write_file(folder / "crowd.glb",
               glb_bytes(pipes(engine, 100, 16), crowd_nodes(engine, 100'000)));
}

}  // namespace
}  // namespace triscope

int main(int argc, char** argv) try {
    if (argc != 3) triscope::fail("usage: bench_inputs SCAN FOLDER");
    triscope::make_inputs(argv[1], argv[2]);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
