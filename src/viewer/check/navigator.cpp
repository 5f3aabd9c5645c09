#include "viewer/check/navigator.h"

#include "base/error.h"
#include "viewer/check/elements.h"

namespace triscope {
namespace {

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

}  // namespace

void Navigator::add_commands(Commands& commands) {
    commands.add("goto", {Param::text("place")},
                 "Fly to a face, triangle, vertex, edge, file line or coordinate",
                 [this](const Args& args) {
                     const Destination destination = parse_destination(args.text(0));
                     viewer_.return_to_model();
                     go_to(destination);
                 });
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

void Navigator::draw(Overlay& overlay) const {
    if (!sought_) return;
    const auto& [asked, found] = *sought_;
    const Rgba color = overlay.palette().hit;
    overlay.line(asked, found, {.color = color, .dashed = true});
    overlay.point(asked, color, 3);
    overlay.label(asked, exact_text(asked), color, found);
}

}  // namespace triscope
