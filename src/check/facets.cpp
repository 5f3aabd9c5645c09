#include "check/facets.h"

#include <bit>
#include <mutex>

namespace triscope {
namespace {

/// Whether the box of a triangle is so much larger that it says little about where the triangle is.
bool is_needle(const Triangle& t) {
    const dvec3 size = bounds(t).size();
    const double scale = 1 / max_norm(size);
    const dvec3 box = size * scale;
    const dvec3 normal = glm::cross((t[1] - t[0]) * scale, (t[2] - t[0]) * scale);
    return box.x * box.y + box.y * box.z + box.z * box.x > 100 * max_norm(normal);
}

/// The corner that has most triangles, if it is crowded; else `no_id`.
uint32_t hub_of(const Stars& stars, const std::array<uint32_t, 3>& places) {
    uint64_t most = 0;
    for (const uint32_t place : places)
        most = std::max(most, uint64_t{stars[place].size()} << 32 | place);
    return most >> 32 > crowd_size ? static_cast<uint32_t>(most) : no_id;
}

}  // namespace

Facets::Facets(const WeldedMesh& welded)
    : welded_(welded), aspects_(welded.triangles.size()), tidy_(welded.stars.size()) {
    sort_out();
    parallel_for(tidy_.size(), check_block, [&](size_t begin, size_t end) {
        for (uint32_t place = begin; place < end; ++place)
            tidy_[place] = welded.stars.is_wheel(place) && winds_once(place);
    });
}

/// Fills `aspects_`, `needles` and `set_apart`.
void Facets::sort_out() {
    std::mutex mutex;
    parallel_for(aspects_.size(), check_block, [&](size_t begin, size_t end) {
        std::vector<NeedleTree::Needle> own_needles;
        std::vector<uint32_t> own_apart;
        for (uint32_t i = begin; i < end; ++i) {
            const std::array<uint32_t, 3> places = welded_.triangle_places(i);
            if (places[0] == no_id) {
                own_apart.push_back(i);
                continue;
            }
            const Triangle corners = welded_.triangles[i];
            aspects_[i] = aspect_of(corners);
            const uint32_t hub = hub_of(welded_.stars, places);
            const bool takes_part = aspects_[i].turn != 0 && welded_.is_distinct(i);
            if (takes_part && hub == no_id && !is_needle(corners)) continue;
            own_apart.push_back(i);
            if (takes_part) own_needles.push_back({i, hub});
        }
        const std::scoped_lock lock(mutex);
        needles.insert(needles.end(), own_needles.begin(), own_needles.end());
        set_apart.insert(set_apart.end(), own_apart.begin(), own_apart.end());
    });
}

/// Whether, seen along some axis, the triangles of a wheel all turn one way and go round its place
/// just once. Then no two overlap even in that view.
bool Facets::winds_once(uint32_t place) const {
    const Numbers<3>& positions = welded_.mesh.positions;
    const std::span<const uint32_t> wheel = welded_.stars[place];
    const Aspect view = aspects_[wheel[0] / 3];
    const int upwards = (view.axis + 1) % 3;
    const double level = positions[place][upwards];
    const auto leaves_downwards = [&](uint32_t corner) {
        return positions[welded_.triangles.vertex_ids[TriangleSteps::next(corner)]][upwards] <
               level;
    };

    // A triangle spans less than half a turn, so each round dips below the place just once.
    int dips = 0;
    bool was_below = leaves_downwards(wheel.back());
    for (const uint32_t corner : wheel) {
        const Aspect own = aspects_[corner / 3];
        if ((own.axis == view.axis
                 ? own.turn
                 : turn_along(view.axis, welded_.triangles[corner / 3])) != view.turn)
            return false;
        const bool below = leaves_downwards(corner);
        dips += int{below} & int{!was_below};
        was_below = below;
    }
    return view.turn != 0 && dips == 1;
}

/// Whether the edge of a triangle between the two corners in `bits` is a side of its face.
bool Facets::is_side(uint32_t triangle, unsigned bits) const {
    const Mesh& mesh = welded_.mesh;
    const uint32_t face = mesh.face_of(triangle);
    const auto vertices = mesh.face_vertices(face);
    const auto corner = [&](int k) {
        return mesh.corner_of(triangle, k % 3) - mesh.first_corner(face);
    };
    const auto place = [&](size_t i) { return welded_.places[vertices[i % vertices.size()]]; };
    const auto leads_to = [&](size_t from, size_t to) {
        size_t next = from + 1;
        while (place(next) == place(from)) ++next;
        return place(next) == place(to);
    };
    const int apex = std::countr_one(bits);
    return leads_to(corner(apex + 1), corner(apex + 2)) ||
           leads_to(corner(apex + 2), corner(apex + 1));
}

bool Facets::faces_meet(uint32_t a, const Facet& first, uint32_t b, const Facet& second) const {
    const Mesh& mesh = welded_.mesh;
    if (mesh.face_of(a) == mesh.face_of(b)) return false;
    if (facets_meet(first, second)) return true;
    if (mesh.all_triangles()) return false;
    // An edge of both triangles may be a diagonal of a face.
    const unsigned in_first = shared_corners(first.places, second.places);
    return std::popcount(in_first) == 2 &&
           !(is_side(a, in_first) && is_side(b, shared_corners(second.places, first.places)));
}

}  // namespace triscope
