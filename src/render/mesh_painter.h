#pragma once

#include "render/plan.h"
#include "render/textures.h"

namespace triscope::render {

/// Issues a plan's draws, with shaders/mesh.*.
class MeshPainter {
public:
    explicit MeshPainter(Programs& programs);

    /// Draws into the bound target, in the given order.
    void draw(const PreparedScene& prepared, const Textures& textures, const Frame& frame,
              const View& view, const Plan& plan, std::span<const Draw> draws);

private:
    void bind_paint(const std::shared_ptr<const Paint>& paint);
    void bind_chunk(Chunk& chunk, bool by_triangle);
    void bind_instances(const PreparedScene& prepared, const Frame& frame, const View& view,
                        std::span<const PlacedShape* const> placements);
    void set_frame_uniforms(const Frame& frame, const View& view);

    Programs& programs_;
    GlObject vertex_array_{GlObject::vertex_array};
    GlObject instances_{GlObject::buffer};
    std::array<GlObject, 3> chunk_views_;  ///< A chunk's buffer as 128, 32 and 16-bit items.
    std::shared_ptr<const Paint> paint_;   ///< What these three hold.
    GlObject paint_buffer_{GlObject::buffer};
    GlObject paint_indices_{GlObject::texture};
    GlObject palette_{GlObject::texture};
};

}  // namespace triscope::render
