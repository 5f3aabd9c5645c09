#include "viewer/rays/surveys.h"

#include "explain/pixel_maps.h"
#include "viewer/rays/traversal_marks.h"

namespace triscope {
namespace {

constexpr double survey_patience = 1;
constexpr double rough_pixels = 30'000;
constexpr double fine_pixels = 2'500'000;
constexpr size_t level_box_limit = 6000;

/// The tested triangles as a layer for each outcome.
std::vector<std::shared_ptr<const Layer>> tested_layers(
    const Scene& scene, const Ray& ray, const Kernel& kernel, std::span<const TriangleId> tested,
    const Census& census, const Palette& palette, const OutcomeSet& faded_out) {
    std::array<Layer, outcome_count> layers;
    for (const TriangleId id : tested) {
        const TestCase test = test_of(scene, id, ray, kernel);
        Outcome outcome = outcome_of(classify(test));
        if (outcome == Outcome::nearest_hit && !(census.nearest && id_of(*census.nearest) == id))
            outcome = Outcome::farther_hit;
        Layer& layer = layers[static_cast<size_t>(outcome)];
        layer.color = outcome_color(palette, outcome);
        layer.triangles.insert(layer.triangles.end(), test.triangle.begin(), test.triangle.end());
    }
    std::vector<std::shared_ptr<const Layer>> shown;
    for (size_t i = 0; i < outcome_count; ++i)
        if (!faded_out[i] && !layers[i].triangles.empty())
            shown.push_back(std::make_shared<Layer>(std::move(layers[i])));
    return shown;
}

}  // namespace

RaySurveys::Coloring RaySurveys::color(const ColoringKey& key, Progress& progress) {
    const Scene& scene = key.picker->scene();
    const bool paintable = scene.triangle_count() <= paint_limit;
    const bool reached_only = key.reached_only || !paintable;
    std::vector<TriangleId> tested;
    if (reached_only) tested = record_traversal(*key.picker, key.ray, key.visibility).tested;

    Census census = take_census(
        scene, key.ray, {key.kernel, key.visibility, reached_only ? &tested : nullptr, paintable},
        progress);
    if (paintable)
        return {census.counts,
                verdict_paint(std::move(census.outcomes), *key.palette, key.faded_out)};
    return {census.counts, nullptr,
            tested_layers(scene, key.ray, key.kernel, tested, census, *key.palette, key.faded_out)};
}

CostWash RaySurveys::paint_wash(const WashKey& key, double pixels, Progress& progress) {
    const Camera camera = with_pixels_at_most(key.camera, pixels);
    if (key.test) return {verdict_wash(camera, *key.test, *key.palette, progress)};
    return cost_wash(camera, *key.picker, key.visibility, progress);
}

void RaySurveys::update(Viewer& viewer, const RaysState& state, const RayFindings* findings) {
    update_wash(viewer, state, findings);
    if (state.view >= RaysView::traversal) update_tree(viewer, state);

    const Stage& model = viewer.model();
    if (findings && state.view == RaysView::mesh)
        coloring_.want(viewer,
                       {model.picker, model.visibility, findings->question.ray, state.kernel(),
                        state.reached_only, state.faded_out, &viewer.palette()},
                       color, survey_patience);

    // Dragging the ray keeps its length, apart from the last digits.
    const double length = findings ? magnitude(findings->question.ray.direction) : 1;
    int exponent = 0;
    const double mantissa = std::round(std::frexp(length, &exponent) * 0x1p30) * 0x1p-30;
    for (const KernelKind kind : {KernelKind::textbook_float, KernelKind::textbook_double}) {
        const auto i = static_cast<size_t>(kind);
        if (state.epsilons[i] == 0 || model.scene->triangle_count() > census_limit) {
            unpickable_[i].reset();
            continue;
        }
        const auto count = [](const EpsilonKey& key, Progress& progress) {
            return count_unpickable(*std::get<0>(key), std::get<1>(key), std::get<2>(key),
                                    progress);
        };
        unpickable_[i].want(
            viewer, {model.scene, state.epsilons[i], std::ldexp(mantissa, exponent)}, count, 0);
    }
}

/// A rough wash keeps up with the camera, and a fine one follows when it rests.
void RaySurveys::update_wash(Viewer& viewer, const RaysState& state, const RayFindings* findings) {
    const Stage& model = viewer.model();
    std::optional<WashKey> key;
    if (state.view == RaysView::cost) key = {model.picker, model.visibility, model.camera};
    if (state.view == RaysView::triangle && findings && findings->report)
        key = {nullptr, {}, model.camera, findings->report->derivation.test, &viewer.palette()};

    if (key != wanted_wash_) fine_wash_.reset();
    if (!key || !wanted_wash_ || key->picker != wanted_wash_->picker) rough_wash_.reset();
    wanted_wash_ = key;
    if (!key) return;
    const auto rough = [](const WashKey& k, Progress& p) { return paint_wash(k, rough_pixels, p); };
    const auto fine = [](const WashKey& k, Progress& p) { return paint_wash(k, fine_pixels, p); };
    rough_wash_.want(viewer, *key, rough, survey_patience);
    if (rough_wash_.value() && rough_wash_.key() == *key) fine_wash_.want(viewer, *key, fine, 0);
}

void RaySurveys::update_tree(Viewer& viewer, const RaysState& state) {
    const Stage& model = viewer.model();
    const auto measure = [](const std::shared_ptr<const Picker>& picker, Progress& progress) {
        return tree_statistics(picker->world(), progress);
    };
    statistics_.want(viewer, model.picker, measure, 0);
    if (state.view != RaysView::tree) return;

    const auto gather = [](const LevelKey& key, Progress& /*progress*/) {
        const TreeLevel found =
            tree_level(key.picker->world(), key.depth, level_box_limit, key.focus);
        return Level{level_layer(found, key.color), found.boxes.size(), found.complete};
    };
    // Where only some boxes can be drawn, they are those around the middle of the view.
    const Ray middle = viewer.ray_at(dvec2(model.camera.size) / 2.0);
    const auto hit =
        ray_fault(middle) ? std::nullopt : model.picker->nearest(middle, model.visibility);
    LevelKey key{model.picker, state.depth, hit ? middle.at(hit->t) : model.camera.target,
                 viewer.palette().accent};
    if (level() && level()->complete && level_.key().depth == key.depth)
        key.focus = level_.key().focus;
    level_.want(viewer, key, gather, survey_patience);
}

const CostWash* RaySurveys::wash() const {
    return (fine_wash_.value() ? fine_wash_ : rough_wash_).value().get();
}

void RaySurveys::decorate(Frame& frame, const RaysState& state) const {
    if (state.view == RaysView::mesh && state.held && coloring()) {
        frame.paint = coloring()->paint;
        frame.layers.insert(frame.layers.end(), coloring()->layers.begin(),
                            coloring()->layers.end());
    }
    if (state.view == RaysView::tree && level()) frame.layers.push_back(level()->layer);
    if (!wanted_wash_) return;
    if (frame.camera.size != wanted_wash_->camera.size) {
        // An export has its own size, and waits for its own wash.
        WashKey key = *wanted_wash_;
        key.camera = frame.camera;
        frame.wash = paint_wash(key, 4 * fine_pixels, Progress::unwatched()).image;
    } else if (wash()) {
        frame.wash = wash()->image;
    }
}

}  // namespace triscope
