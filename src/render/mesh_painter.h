#pragma once

#include "render/plan.h"
#include "render/scene_cache.h"
#include "render/sieve.h"

namespace triscope::render {

/// One pass over the mesh, which may take several steps.
struct MeshPass {
    Frame frame;
    View view;
    std::shared_ptr<LoadedScene> scene;
    std::shared_ptr<Isolation> isolation;
    Plan plan;
    std::optional<Sieve> sieve;  ///< In every pass over a scene, or in none.
};

/// Issues a plan's draws, with shaders/mesh.*.
class MeshPainter {
public:
    explicit MeshPainter(Programs& programs);

    /// Draws into the bound target, in the given order.
    void draw(MeshPass& pass, std::span<const Draw> draws);

private:
    void issue(MeshPass& pass, const Draw& draw, bool by_triangle);
    /// Draws the triangles at these places in the bound chunk, for one instance.
    void draw_some(const Chunk& chunk, std::span<const uint16_t> triangles, bool by_triangle);
    void bind_paint(const std::shared_ptr<const Paint>& paint);
    void bind_chunk(const Chunk& chunk, GLuint buffer, bool by_triangle);
    void bind_instances(std::span<const InstanceRecord> records);
    void set_frame_uniforms(const Frame& frame, const View& view);

    Programs& programs_;
    GlObject vertex_array_{GlObject::vertex_array};
    GlObject instances_{GlObject::buffer};
    GlObject stream_{GlObject::buffer};  ///< The chunk being sifted.
    GlObject elements_{GlObject::buffer};
    std::array<GlObject, 3> chunk_views_;  ///< A chunk's buffer as 128, 32 and 16-bit items.
    std::shared_ptr<const Paint> paint_;   ///< What these three hold.
    GlObject paint_buffer_{GlObject::buffer};
    GlObject paint_indices_{GlObject::texture};
    GlObject palette_{GlObject::texture};
};

}  // namespace triscope::render
