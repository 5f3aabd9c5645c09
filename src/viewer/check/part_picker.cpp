#include "viewer/check/part_picker.h"

#include "check/face_shape.h"

namespace triscope {
namespace {

/// A hit moved to the nearest point of an edge or vertex of its face, so that it can be pinned.
std::optional<Hit> moved_onto(const Scene& scene, const HitRecord& hit, const Selection& part) {
    const Mesh& mesh = scene.mesh_of(hit.instance);
    for (auto [i, end] = triangles_of(mesh, hit.face); i < end; ++i) {
        const auto ids = mesh.triangles().vertex_ids.subspan(3 * size_t{i}, 3);
        const auto corner = [&](uint32_t id) { return std::ranges::find(ids, id) - ids.begin(); };
        const auto from = corner(part.vertices[0]);
        const auto to = part.kind == Selection::Kind::edge ? corner(part.vertices[1]) : from;
        const auto t = scene.world_triangle(hit.instance, i);
        if (!t || from == 3 || to == 3) continue;
        const dvec3 edge = (*t)[to] - (*t)[from];
        const double along = glm::dot(hit.point - (*t)[from], unit(edge));
        const double share = along > 0 ? std::min(along / magnitude(edge), 1.0) : 0;
        dvec3 weights(0);
        weights[to] = share;
        weights[from] = 1 - share;
        return Hit{{hit.t, 0, weights.x, weights.y, weights.z, hit.front_face}, hit.instance, i};
    }
    return std::nullopt;
}

}  // namespace

void PartPicker::add_commands(Commands& commands) {
    commands.add("select-by", {Param::choice({"vertex", "edge", "face"}).optional()},
                 "Choose what a click selects in Check mode, or else the next choice",
                 [this](const Args& args) {
                     select_by_ =
                         args.has(0)
                             ? args.choice<ElementType>(0)
                             : static_cast<ElementType>((static_cast<int>(select_by_) + 1) % 3);
                 });
    commands.bind("V", "select-by");
}

Selection PartPicker::nearest_part(const Hit& hit, const dvec2& pixel) const {
    const Stage& stage = viewer_.stage();
    const Scene& scene = *stage.scene;
    const Mesh& mesh = scene.mesh_of(hit.instance);
    const auto ids = mesh.face_vertices(mesh.face_of(hit.triangle));
    const auto place = [&](uint32_t id) {
        return id < mesh.positions.size()
                   ? transform_point(scene.instances[hit.instance].to_world, mesh.positions[id])
                   : dvec3(infinity);
    };
    const bool by_edge = select_by_ == ElementType::edge;
    const uint32_t sound = mesh.triangles().vertex_ids[3 * size_t{hit.triangle}];
    std::array<uint32_t, 2> best{sound, sound};
    double least = infinity;
    for (size_t k = 0; k < ids.size(); ++k) {
        const std::array ends{ids[k], by_edge ? ids[(k + 1) % ids.size()] : ids[k]};
        if (!is_finite(place(ends[0])) || !is_finite(place(ends[1]))) continue;
        const auto shown = project_segment(stage.camera, place(ends[0]), place(ends[1]));
        if (!shown) continue;
        const dvec2 along = (*shown)[1] - (*shown)[0], offset = pixel - (*shown)[0];
        const double part =
            along == dvec2(0)
                ? 0
                : std::clamp(glm::dot(offset, along) / glm::dot(along, along), 0.0, 1.0);
        if (const double distance = glm::length(offset - part * along); distance < least) {
            least = distance;
            best = ends;
        }
    }
    return by_edge ? edge_selection(scene, hit.instance, best[0], best[1])
                   : vertex_selection(scene, hit.instance, best[0]);
}

void PartPicker::picked() {
    const Stage& stage = viewer_.stage();
    if (select_by_ == ElementType::face || !stage.selection || !stage.selection->hit) return;
    const HitRecord& hit = *stage.selection->hit;
    Selection part = nearest_part(hit, project(stage.camera, hit.point).value_or(dvec2(0)));
    if (const auto moved = moved_onto(*stage.scene, hit, part))
        part.hit = stage.picker->describe(*moved);
    viewer_.select(part);
}

void PartPicker::draw(Overlay& overlay) const {
    const Stage& stage = viewer_.stage();
    if (select_by_ == ElementType::face || !stage.hover || !viewer_.cursor) return;
    const Rgba color = overlay.palette().hover;
    const auto points = selection_points(*stage.scene, nearest_part(*stage.hover, *viewer_.cursor));
    if (points.size() == 2)
        overlay.line(points[0], points[1], {.color = color, .width = 3, .halo = true});
    if (points.size() == 1) overlay.point(points[0], color, 5);
}

}  // namespace triscope
