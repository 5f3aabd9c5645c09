#pragma once

#include "check/facet.h"
#include "check/needle_tree.h"
#include "check/weld.h"

namespace triscope {

/// A welded mesh's triangles, made ready to be tested against one another.
class Facets {
public:
    explicit Facets(const WeldedMesh& welded);

    /// Those whose boxes say little about them, in no order.
    std::vector<NeedleTree::Needle> needles;
    /// The needles, and those that take no part: duplicates, and ones that are broken or have no
    /// area. In no order.
    std::vector<uint32_t> set_apart;

    Facet operator[](uint32_t triangle) const {
        return {welded_.triangles[triangle], welded_.triangle_places(triangle), aspects_[triangle]};
    }

    /// Whether the triangles at a place are known to meet only in the corners and edges they
    /// share. That settles all the pairs of neighbours in a smooth surface.
    bool is_tidy(uint32_t place) const { return tidy_[place] != 0; }

    /// Whether two triangles show that their faces meet beyond the corners and sides they share.
    bool faces_meet(uint32_t a, const Facet& first, uint32_t b, const Facet& second) const;

private:
    void sort_out();
    bool winds_once(uint32_t place) const;
    bool is_side(uint32_t triangle, unsigned bits) const;

    const WeldedMesh& welded_;
    Buffer<Aspect> aspects_;
    Buffer<uint8_t> tidy_;
};

}  // namespace triscope
