#pragma once

#include <future>
#include <list>

#include "render/prepared.h"

namespace triscope::render {

/// Runs `prepare_scene` on another thread, for what was last asked for.
class Preparer {
public:
    ~Preparer();

    /// The prepared scene once it is ready, and then no more. A small one is ready at once.
    std::optional<PreparedScene> poll(const std::shared_ptr<const Scene>& scene, Detail detail);

private:
    struct Job {
        std::weak_ptr<const Scene> scene;
        Detail detail = Detail::full;
        Progress progress;
        std::future<PreparedScene> result;
    };
    std::list<Job> jobs_;  ///< Cancelled ones stay until they end, so that nothing waits for them.
};

}  // namespace triscope::render
