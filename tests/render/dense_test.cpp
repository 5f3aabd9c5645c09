// The short cuts taken for dense meshes change nothing.

#include <glm/gtc/matrix_transform.hpp>
#include <numeric>
#include <random>

#include "render/canvas.h"
#include "render/fixture.h"
#include "render/mesh_normals.h"
#include "render/packed_normal.h"
#include "scene/normals.h"

namespace triscope {
namespace {

Image drawn(const Frame& frame, bool sifting) {
    shared_renderer();
    static auto* const tools = new render::Tools;
    tools->sifting = sifting;
    const auto scene = std::make_shared<render::LoadedScene>(
        render::prepare_scene(*frame.scene, render::Detail::still, Progress::unwatched()));
    return render::Canvas(*tools).finished(frame, scene);
}

void expect_same_when_sifted(Frame frame) {
    for (const Shading shading : {Shading::smooth, Shading::triangle_id}) {
        frame.display.shading = shading;
        EXPECT_EQ(pixels_unlike(drawn(frame, true), drawn(frame, false), 0), 0);
    }
}

TEST(Sieve, LeavesThePictureAsItIs) {
    const dmat4 site = glm::translate(dmat4(1), {5e6, 4e5, 120});
    Frame frame = frame_of(placed_scene(
        ball_mesh(5), {site, glm::scale(glm::translate(site, {1, 0, 1}), {-1, 0.3, 1})}));
    expect_same_when_sifted(frame);
    frame.camera = zoomed(frame.camera, 3, frame.camera.target);
    expect_same_when_sifted(frame);
    frame.camera = with_orthographic(frame.camera, true);
    expect_same_when_sifted(frame);
    frame.visibility.section = dvec4(0, 0, 1, -120.5);
    expect_same_when_sifted(frame);
    frame.visibility.section.reset();
    frame.display.cull_back = true;
    expect_same_when_sifted(frame);
    expect_same_when_sifted(frame_of(with_material(
        scene_of(ball_mesh(5)), {.base_color = {1, 0, 0, 0.5}, .alpha_mode = AlphaMode::blend})));
}

TEST(Sieve, KeepsLittleOfADenseMeshAndLessOfAHiddenOne) {
    const Frame frame = frame_of(scene_of(ball_mesh(5)));
    shared_renderer();
    const auto prepared =
        render::prepare_scene(*frame.scene, render::Detail::still, Progress::unwatched());
    const render::Shape& shape = prepared.shapes[0];
    const render::Chunk& chunk = shape.levels[0].chunks.at(0);
    const render::View view(frame);
    render::Sieve sieve(frame, view);
    render::InstanceRecord instance = render::instance_record(*frame.scene, shape, 0, view);
    const size_t kept = sieve.sift(chunk, chunk.count, shape.packing, instance).value().size();
    EXPECT_LT(kept, chunk.count / 3);
    // Twice the size and twice as far, it covers the same samples.
    for (glm::vec4& row : instance.to_view) row *= 2;
    EXPECT_LT(sieve.sift(chunk, chunk.count, shape.packing, instance).value().size(), kept / 3);
}

TEST(MeshNormals, AreThePickersOnSmoothAndCreasedMeshes) {
    Mesh rough = ball_mesh(3);
    std::mt19937 engine(1);
    for (dvec3& point : rough.positions.doubles)
        point *= std::uniform_real_distribution(0.95, 1.05)(engine);
    rough.corner_vertices[4] = 9999;
    rough.corner_vertices[7] = rough.corner_vertices[8];
    for (const Mesh& mesh : {cube_mesh(), ball_mesh(3), ball_mesh(2, 1e-200), rough}) {
        const TriangleList triangles = mesh.triangles();
        const render::MeshNormals normals(triangles, Progress::unwatched());
        std::vector<uint32_t> all(triangles.size());
        std::iota(all.begin(), all.end(), 0);
        for (const uint32_t t : all) {
            if (!triangles.valid(t)) continue;
            const auto picked = computed_normals(mesh, t, all);
            for (uint32_t place = 3 * t; place < 3 * t + 3; ++place) {
                const uint32_t packed = normals.at(place, triangles.vertex_ids[place]);
                ASSERT_LT(max_norm(dvec3(render::unpacked_normal(packed)) - picked[place % 3]),
                          1e-3);
            }
        }
    }
}

}  // namespace
}  // namespace triscope
