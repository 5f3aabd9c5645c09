#include "render/scene_cache.h"

namespace triscope::render {

uint64_t SceneCache::Entry::triangles() const {
    const auto alive = scene.lock();
    return alive ? alive->triangle_count() : 0;
}

void SceneCache::put_current_aside() {
    if (current_.triangles() > spare_.triangles()) spare_ = current_;
    current_ = {};
}

std::optional<double> SceneCache::advance(const std::shared_ptr<const Scene>& scene, double seconds,
                                          bool sketch_will_do) {
    if (spare_.holds(scene)) std::swap(current_, spare_);
    if (!current_.holds(scene)) put_current_aside();
    if (spare_.scene.expired()) spare_ = {};
    if (!arriving_.holds(scene)) arriving_ = {};
    const auto is_full = [&] { return current_.loaded && !current_.loaded->is_sketch(); };
    if (!scene || is_full()) return std::nullopt;

    if (!arriving_.loaded) {
        constexpr double poll_seconds = 0.01;
        if (current_.loaded && sketch_will_do) return poll_seconds;
        const bool sketch = !current_.loaded && wants_sketch(*scene);
        auto prepared = preparer_.poll(scene, sketch ? Detail::sketch : Detail::full);
        if (!prepared) return poll_seconds;
        arriving_ = {scene, std::make_shared<LoadedScene>(std::move(*prepared))};
    }
    Textures& textures = arriving_.loaded->textures;
    if (!textures.complete()) {
        work_until(
            clock_seconds() + seconds, [&] { return !textures.complete(); },
            [&] { textures.upload_some(); });
        return 0;
    }
    current_ = std::exchange(arriving_, {});
    return is_full() ? std::nullopt : std::optional(0.0);
}

}  // namespace triscope::render
