#include "viewer/check/navigator.h"

#include "base/error.h"
#include "check/explore/neighbours.h"
#include "check/tally.h"
#include "viewer/check/check_mode.h"
#include "viewer/check/finding_marks.h"

namespace triscope {
namespace {

/// A face with more corners than this lists the neighbours across only its first sides.
constexpr size_t most_sides = 64;

uint32_t instance_for(const Stage& stage, const Destination& destination) {
    const Scene& scene = *stage.scene;
    const uint32_t instance =
        destination.instance.value_or(stage.selection ? stage.selection->instance : 0);
    if (!destination.mesh ||
        (instance < scene.instances.size() && scene.instances[instance].mesh == destination.mesh))
        return instance;
    if (destination.instance) fail("instance {} is not of mesh {}", instance, *destination.mesh);
    const auto found = std::ranges::find(scene.instances, *destination.mesh, &Instance::mesh);
    if (found == scene.instances.end()) fail("there is no mesh {} in the scene", *destination.mesh);
    return found - scene.instances.begin();
}

const Tree& tree_of(const Stage& stage, uint32_t instance) {
    return stage.picker->world().trees[stage.scene->instances[instance].mesh];
}

/// Moves the camera only if the selection would otherwise be out of sight.
void keep_in_view(Viewer& viewer, const Selection& selection) {
    Camera camera = viewer.camera_goal();
    Box box;
    for (const dvec3& point : selection_points(*viewer.stage().scene, selection)) box.extend(point);
    if (box.empty()) return;
    const dvec2 place = project(camera, box.center()).value_or(dvec2(-1)) / dvec2(camera.size);
    if (glm::clamp(place, 0.15, 0.85) == place) return;
    camera.eye += box.center() - camera.target;
    camera.target = box.center();
    if (!camera_fault(camera)) viewer.fly_to(camera);
}

}  // namespace

std::string selection_name(const Selection& selection) {
    if (selection.face != no_id) return fmt::format("face {}", selection.face);
    const auto [first, second] = selection.vertices;
    return second == no_id ? fmt::format("vertex {}", first)
                           : fmt::format("edge {}–{}", first, second);
}

void Navigator::add_commands(Commands& commands) {
    commands.add("goto", {Param::text("place")},
                 "Fly to a face, triangle, vertex, edge, file line or coordinate",
                 [this](const Args& args) { go_to(parse_destination(args.text(0))); });
    commands.add("select-by", {Param::choice({"vertex", "edge", "face"}).optional()},
                 "Choose what a click selects in Check mode, or else the next choice",
                 [this](const Args& args) {
                     select_by_ =
                         args.has(0)
                             ? args.choice<ElementType>(0)
                             : static_cast<ElementType>((static_cast<int>(select_by_) + 1) % 3);
                 });
    commands.add("neighbour", {Param::integer("n", 1)},
                 "Step to the Nth neighbour of the selection", [this](const Args& args) {
                     find_neighbours();
                     if (args.integer(0) > std::ssize(neighbours_))
                         fail("the selection has {}", counted(neighbours_.size(), "neighbour"));
                     const Selection next = neighbours_[args.integer(0) - 1].selection;
                     viewer_.select(next);
                     keep_in_view(viewer_, next);
                 });
    commands.add("isolate", {Param::toggle()}, "Show only the selection and the faces around it",
                 [this](const Args& args) {
                     if (args.toggle(0, isolating()))
                         isolate(viewer_.mode<CheckMode>().findings.marked());
                     else
                         viewer_.stage().visibility.isolated.reset();
                 });
    commands.add("isolate-rings", {Param::integer("rings", 1, 20)},
                 "How many rings of faces to keep around what is isolated",
                 [this](const Args& args) {
                     rings_ = static_cast<int>(args.integer(0));
                     isolation_stale_ = true;
                 });
    commands.bind("V", "select-by");
    commands.bind("I", "isolate");
}

void Navigator::reset() {
    search_.cancel();
    selection_changed();
}

void Navigator::selection_changed() {
    neighbours_.clear();
    sought_.reset();
    neighbours_stale_ = isolation_stale_ = true;
}

void Navigator::update(const Finding* finding) {
    if (!viewer_.stage().picker) return;
    if (neighbours_stale_) find_neighbours();
    if (isolation_stale_ && isolating() && viewer_.stage().selection) isolate(finding);
    isolation_stale_ = false;
}

void Navigator::go_to(const Destination& destination) {
    using Kind = Destination::Kind;
    Stage& stage = viewer_.stage();
    const Scene& scene = *stage.scene;
    const auto [id, other] = destination.ids;
    if (destination.kind == Kind::point) return search_near(destination.point);
    if (destination.kind == Kind::line) return go_to(element_on_line(scene, id));
    const uint32_t instance = instance_for(stage, destination);
    const Selection selection =
        destination.kind == Kind::face       ? face_selection(scene, instance, id)
        : destination.kind == Kind::triangle ? triangle_selection(scene, instance, id)
        : destination.kind == Kind::vertex   ? vertex_selection(scene, instance, id)
                                             : edge_selection(scene, instance, id, other);
    search_.cancel();
    stage.pick.reset();
    viewer_.select(selection);
    fly_to_element(viewer_);
}

void Navigator::search_near(const dvec3& point) {
    search_ = viewer_.jobs().start(
        "Searching",
        [this, point, scene = viewer_.stage().scene](Progress& progress) -> Jobs::Delivery {
            return [this, point, scene, found = element_near(*scene, point, progress)] {
                if (viewer_.stage().scene != scene) return;
                go_to(found);
                sought_ = {point, found.point};
                const double distance = magnitude(found.point - point);
                if (distance > 0)
                    viewer_.notify(fmt::format("The mesh is {:.4g} from that point", distance));
            };
        });
}

void Navigator::find_neighbours() {
    const Stage& stage = viewer_.stage();
    neighbours_.clear();
    if (!stage.selection || !stage.picker) return;
    neighbours_stale_ = false;
    const Scene& scene = *stage.scene;
    const Selection& from = *stage.selection;
    const uint32_t instance = from.instance;
    const Mesh& mesh = scene.mesh_of(instance);
    const Tree& tree = tree_of(stage, instance);
    const auto add_faces = [&](const std::vector<uint32_t>& faces, const std::string& how) {
        for (const uint32_t face : faces)
            if (face != from.face)
                neighbours_.push_back({face_selection(scene, instance, face), how});
    };
    const auto add_vertices = [&](std::span<const uint32_t> vertices, const std::string& how) {
        for (const uint32_t vertex : vertices)
            if (vertex < mesh.positions.size())
                neighbours_.push_back({vertex_selection(scene, instance, vertex), how});
    };
    if (from.face != no_id) {
        const auto ids = mesh.face_vertices(from.face);
        const size_t sides = std::min(ids.size(), most_sides);
        for (size_t k = 0; k < sides; ++k)
            add_faces(faces_along(mesh, tree, ids[k], ids[(k + 1) % ids.size()]),
                      fmt::format("across {}–{}", ids[k], ids[(k + 1) % ids.size()]));
        add_vertices(ids.first(sides), "a corner");
    } else if (from.kind == Selection::Kind::edge) {
        add_faces(faces_along(mesh, tree, from.vertices[0], from.vertices[1]), "along it");
        add_vertices(from.vertices, "an end");
    } else {
        add_vertices(vertices_next_to(mesh, tree, from.vertices[0]), "an edge away");
        add_faces(faces_around(mesh, tree, from.vertices), "around it");
    }
}

void Navigator::isolate(const Finding* finding) {
    Stage& stage = viewer_.stage();
    if (!stage.selection || !stage.picker) fail("select something first, then isolate it");
    const Selection& selection = *stage.selection;
    const Mesh& mesh = stage.scene->mesh_of(selection.instance);
    std::vector<uint32_t> faces, vertices(selection.vertices.begin(), selection.vertices.end());
    if (selection.face != no_id) faces = {selection.face};
    // A finding of a great many faces is a whole part, which has no neighbours to look for.
    const bool whole_part = finding && finding->vertices.empty() && finding->faces.size() > 2;
    if (finding && &stage == &viewer_.model()) {
        vertices.insert(vertices.end(), finding->vertices.begin(), finding->vertices.end());
        faces = finding->faces;
        std::ranges::sort(faces);
    }
    for (size_t i = 0; !whole_part && i < faces.size(); ++i)
        vertices.insert(vertices.end(), mesh.face_vertices(faces[i]).begin(),
                        mesh.face_vertices(faces[i]).end());
    const auto around = rings_around(mesh, tree_of(stage, selection.instance), vertices, rings_);
    std::vector<uint32_t> all;
    std::ranges::set_union(faces, around, std::back_inserter(all));

    auto triangles = std::make_shared<std::vector<uint64_t>>();
    for (const uint32_t face : all)
        for (uint32_t i = mesh.first_triangle(face);
             i < mesh.triangle_count() && mesh.face_of(i) == face; ++i)
            triangles->push_back(stage.scene->triangles_before[selection.instance] + i);
    stage.visibility.isolated = isolated_ = std::move(triangles);
    isolation_stale_ = false;
}

Selection Navigator::nearest_part(const Hit& hit, const dvec2& pixel) const {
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

void Navigator::picked() {
    const Stage& stage = viewer_.stage();
    if (select_by_ == ElementType::face || !stage.selection || !stage.selection->hit) return;
    const HitRecord& hit = *stage.selection->hit;
    Selection part = nearest_part(hit, project(stage.camera, hit.point).value_or(dvec2(0)));
    // A vertex keeps a hit, moved onto it, so that it can be pinned.
    const Mesh& mesh = stage.scene->mesh_of(hit.instance);
    for (uint32_t i = mesh.first_triangle(hit.face);
         i < mesh.triangle_count() && mesh.face_of(i) == hit.face; ++i) {
        const auto ids = mesh.triangles().vertex_ids.subspan(3 * size_t{i}, 3);
        const auto k = std::ranges::find(ids, part.vertices[0]) - ids.begin();
        if (select_by_ == ElementType::vertex && k < 3 &&
            stage.scene->world_triangle(hit.instance, i))
            part.hit = stage.picker->describe(
                {{hit.t, 0, k == 0 ? 1.0 : 0, k == 1 ? 1.0 : 0, k == 2 ? 1.0 : 0, hit.front_face},
                 hit.instance,
                 i});
    }
    viewer_.select(part);
}

void Navigator::draw(Overlay& overlay) const {
    const Stage& stage = viewer_.stage();
    const Palette& palette = overlay.palette();
    if (sought_) {
        overlay.line((*sought_)[0], (*sought_)[1], {.color = palette.hit, .dashed = true});
        overlay.point((*sought_)[0], palette.hit, 3);
        overlay.label((*sought_)[0], exact_text((*sought_)[0]), palette.hit, (*sought_)[1]);
    }
    if (select_by_ == ElementType::face || !stage.hover || !viewer_.cursor) return;
    const auto points = selection_points(*stage.scene, nearest_part(*stage.hover, *viewer_.cursor));
    if (points.size() == 2)
        overlay.line(points[0], points[1], {.color = palette.hover, .width = 3, .halo = true});
    if (points.size() == 1) overlay.point(points[0], palette.hover, 5);
}

void fly_to_element(Viewer& viewer) {
    const Stage& stage = viewer.stage();
    if (!stage.selection || stage.selection->face != no_id || !stage.picker)
        return viewer.fly_to_selection();
    // A vertex or an edge has no size or side of its own, so it takes those of the faces around it.
    const Selection& selection = *stage.selection;
    const Scene& scene = *stage.scene;
    const Mesh& mesh = scene.mesh_of(selection.instance);
    Finding around{
        .faces = faces_around(mesh, tree_of(stage, selection.instance), selection.vertices),
        .point = middle_of(mesh, selection.vertices)};
    if (selection.kind == Selection::Kind::edge) around.edges = {selection.vertices};
    const Vantage vantage =
        finding_vantage(scene, selection.instance, Defect::unused_vertex, around);
    viewer.fly_to(vantage.box, vantage.facing);
}

}  // namespace triscope
