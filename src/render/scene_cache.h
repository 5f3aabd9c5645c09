#pragma once

#include "render/preparer.h"
#include "render/textures.h"

namespace triscope::render {

/// A prepared scene, and what OpenGL holds of it.
struct LoadedScene {
    explicit LoadedScene(PreparedScene scene) : prepared(std::move(scene)) {}
    bool is_sketch() const { return prepared.detail == Detail::sketch; }

    PreparedScene prepared;
    Textures textures{prepared};
};

/// Makes the window's scenes drawable, a slice at a time. It keeps no scene alive.
class SceneCache {
public:
    /// Works for about `seconds` at most on `scene`, which may be null. Returns the seconds after
    /// which to call again, or nothing once the scene is there in full.
    std::optional<double> advance(const std::shared_ptr<const Scene>& scene, double seconds,
                                  bool sketch_will_do);

    /// What there is of `scene` so far: nothing, a sketch or all of it.
    std::shared_ptr<LoadedScene> drawable(const std::shared_ptr<const Scene>& scene) const {
        return current_.holds(scene) ? current_.loaded : nullptr;
    }

private:
    struct Entry {
        std::weak_ptr<const Scene> scene;
        std::shared_ptr<LoadedScene> loaded;

        bool holds(const std::shared_ptr<const Scene>& s) const { return s && scene.lock() == s; }
        uint64_t triangles() const;
    };
    void put_current_aside();

    Preparer preparer_;
    Entry arriving_;  ///< Prepared, and its textures are on their way.
    Entry current_;
    Entry spare_;  ///< The largest other scene that is still in use, so that a return is quick.
};

}  // namespace triscope::render
