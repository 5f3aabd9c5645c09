#include "viewer/check/uv_view.h"

#include "base/error.h"

namespace triscope {
namespace {

constexpr double narrowest_span = 1e-9, widest_span = 1e9;

/// The corners of the texel under `uv`, in texture space.
std::vector<dvec2> texel_outline(const Material& material, const Image& image, const dvec2& uv) {
    const dvec2 size(image.width, image.height);
    const dvec2 first = glm::floor(dvec2(material.uv_to_image * dvec3(uv, 1)) * size);
    const dmat3 to_uv = glm::inverse(material.uv_to_image);
    std::vector<dvec2> corners;
    for (const dvec2& step : {dvec2(0, 0), dvec2(1, 0), dvec2(1, 1), dvec2(0, 1)})
        corners.emplace_back(to_uv * dvec3((first + step) / size, 1));
    return corners;
}

}  // namespace

void UvView::add_commands(Commands& commands) {
    commands.add("uv-pick", {Param::numbers("u,v", 2)},
                 "Select the face at these texture coordinates; again, the next that is there too",
                 [this](const Args& args) { pick(args.pair(0)); });
    commands.add("uv-look", {Param::numbers("u,v", 2), Param::number("span", 0)},
                 "Centre the UV view on a point, and show this much around it",
                 [this](const Args& args) {
                     center_ = glm::clamp(args.pair(0), -widest_span, widest_span);
                     span_ = std::clamp(args.number(1), narrowest_span, widest_span);
                 });
    commands.add(
        "uv-frame", {Param::choice({"all", "selection"})},
        "Fit the UV view to the whole layout or to the selected face", [this](const Args& args) {
            if (args.text(0) == "all") return fit(required_layout().bounds());
            Box box;
            for (const auto& triangle : selected_triangles())
                for (const dvec2& corner : triangle) box.extend(dvec3(corner, 0));
            if (box.empty()) fail("select a face that has texture coordinates first");
            const double margin = box.size() == dvec3(0) ? 0.01 : 0.7 * max_norm(box.size());
            fit({box.min - margin, box.max + margin});
        });
    commands.add("uv-resolution", {Param::integer("pixels", 16, 4096)},
                 "Draw the UV view this many pixels wide; its panel does this itself",
                 [this](const Args& args) { resolution_ = static_cast<int>(args.integer(0)); });
}

void UvView::fit(const Box& box) {
    center_ = glm::clamp(dvec2(box.center()), -widest_span, widest_span);
    span_ = std::clamp(1.06 * std::max(box.size().x, box.size().y), narrowest_span, widest_span);
}

void UvView::reset() {
    picture_.reset();
    search_.cancel();
    layout_.reset();
    selection_changed();
}

void UvView::selection_changed() {
    const Stage& stage = viewer_.model();
    const Scene& scene = *stage.scene;
    if (!stage.selection && layout_) return;
    uint32_t instance = stage.selection ? stage.selection->instance : 0;
    while (!stage.selection && instance < scene.instances.size() &&
           scene.mesh_of(instance).uvs.empty())
        ++instance;
    if (instance >= scene.instances.size() || scene.mesh_of(instance).uvs.empty())
        return layout_.reset();
    const bool has_face = stage.selection && stage.selection->face != no_id;
    if (!has_face && layout_ && layout_->instance == instance) return;
    layout_ = {stage.scene, instance,
               scene.material_of(scene.mesh_of(instance), has_face ? stage.selection->face : 0)};

    // Pan to a selected face that is out of sight.
    const auto triangles = selected_triangles();
    if (triangles.empty()) return;
    const bool has_hit = stage.selection->hit && stage.selection->hit->uv;
    const dvec2 spot =
        has_hit ? stage.selection->hit->uv->value : interpolate(triangles[0], dvec3(1.0 / 3));
    if (max_norm(dvec3(spot - center_, 0)) > span_ / 2)
        center_ = glm::clamp(spot, -widest_span, widest_span);
}

void UvView::update() {
    if (!layout_) return picture_.reset();
    const auto draw = [](const Key& key, Progress& progress) {
        return draw_uv_layout(key.layout, key.window, key.ink, progress);
    };
    picture_.want(viewer_, {*layout_, window(resolution_), viewer_.palette().text}, draw, infinity);
}

UvWindow UvView::window(int side) const {
    return {center_, span_ / side, glm::ivec2(side), viewer_.model().scene->uv_origin_top};
}

const UvLayout& UvView::required_layout() const {
    if (!layout_) fail("this mesh has no texture coordinates");
    return *layout_;
}

void UvView::pick(const dvec2& uv) {
    search_ = viewer_.jobs().start(
        "", [this, uv, layout = required_layout()](Progress&) -> Jobs::Delivery {
            return [this, hits = layout.hits_at(uv)] {
                Stage& stage = viewer_.model();
                if (&viewer_.stage() != &stage || !stage.picker) return;
                if (hits.empty()) return viewer_.notify("No face lies there in the texture");
                const auto current = std::ranges::find(
                    hits, stage.selection ? stage.selection->triangle : no_id, &Hit::triangle);
                const size_t next =
                    current == hits.end() ? 0 : (current - hits.begin() + 1) % hits.size();
                stage.pick.reset();
                viewer_.select(hit_selection(stage.picker->describe(hits[next])));
                if (hits.size() > 1)
                    viewer_.notify(fmt::format("{} of {} there: click again for the next", next + 1,
                                               counted(hits.size(), "triangle")));
            };
        });
}

std::vector<std::array<dvec2, 3>> UvView::selected_triangles() const {
    std::vector<std::array<dvec2, 3>> triangles;
    const auto& selection = viewer_.model().selection;
    if (!layout_ || !selection || selection->instance != layout_->instance) return triangles;
    const Mesh& mesh = layout_->mesh();
    const size_t most = selection->kind == Selection::Kind::triangle ? 1 : 1000;
    for (size_t i = selection->triangle;
         i < mesh.triangle_count() && mesh.face_of(i) == selection->face && triangles.size() < most;
         ++i)
        if (const auto corners = layout_->corners(i)) triangles.push_back(*corners);
    return triangles;
}

Drawing UvView::marks(int side) const {
    Drawing drawing{.size = dvec2(side)};
    if (!layout_) return drawing;
    const Palette& palette = viewer_.palette();
    const Stage& stage = viewer_.model();
    const UvWindow view = window(side);
    const auto shown = [&](std::span<const dvec2> uvs) {
        std::vector<dvec2> points;
        for (const dvec2& uv : uvs) points.push_back(view.to_pixel(uv));
        return points;
    };
    drawing.outline(shown(std::array{dvec2(0, 0), dvec2(1, 0), dvec2(1, 1), dvec2(0, 1)}),
                    {palette.muted, 1});
    if (stage.hover && stage.hover->instance == layout_->instance)
        if (const auto corners = layout_->corners(stage.hover->triangle)) {
            drawing.outline(shown(*corners), {.color = palette.hover, .halo = true});
            drawing.dot(view.to_pixel(interpolate(*corners, stage.hover->weights())), palette.hover,
                        2.5);
        }
    const auto triangles = selected_triangles();
    for (const auto& corners : triangles)
        drawing.outline(shown(corners), {.color = palette.selection, .width = 1.75, .halo = true});
    for (int k = 0; triangles.size() == 1 && k < 3; ++k)
        drawing.dot(view.to_pixel(triangles[0][k]), palette.corners[k], 3);
    if (triangles.empty() || !stage.selection) return drawing;

    const auto& hit = stage.selection->hit;
    const dvec2 uv = hit && hit->uv ? hit->uv->value : interpolate(triangles[0], dvec3(1.0 / 3));
    if (hit && layout_->image())
        drawing.outline(shown(texel_outline(*layout_->material, *layout_->image(), uv)),
                        {.color = palette.hit, .width = 1.25, .halo = true});
    if (hit) drawing.dot(view.to_pixel(uv), palette.hit, 2);
    drawing.label(view.to_pixel(uv) + dvec2(8, -8), fmt::format("face {}", stage.selection->face),
                  palette.selection);
    return drawing;
}

}  // namespace triscope
