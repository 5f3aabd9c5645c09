#include "render/preparer.h"

namespace triscope::render {
namespace {

bool is_small(const Scene& scene) {
    size_t work = scene.instances.size();
    for (const Mesh& mesh : scene.meshes)
        work += 20 + mesh.triangle_count() + mesh.positions.size();
    for (const Image& image : scene.images) work += image.pixels.size() / 64;
    return work < 20'000;
}

}  // namespace

Preparer::~Preparer() {
    for (Job& job : jobs_) job.progress.cancel();
}

std::optional<PreparedScene> Preparer::poll(const std::shared_ptr<const Scene>& scene,
                                            Detail detail) {
    const auto ended = [](const Job& job) {
        return job.result.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    };
    if (!jobs_.empty() && (jobs_.back().scene.lock() != scene || jobs_.back().detail != detail))
        jobs_.back().progress.cancel();
    jobs_.remove_if([&](const Job& job) { return job.progress.cancelled() && ended(job); });
    if (is_small(*scene)) return prepare_scene(*scene, detail, Progress::unwatched());

    if (jobs_.empty() || jobs_.back().progress.cancelled()) {
        Job& job = jobs_.emplace_back();
        job.scene = scene;
        job.detail = detail;
        job.result = std::async(std::launch::async, [owner = scene, &job]() mutable {
            const auto held = std::move(owner);  // So that a job that has ended keeps no scene.
            return prepare_scene(*held, job.detail, job.progress);
        });
    }
    if (!ended(jobs_.back())) return std::nullopt;
    auto result = std::move(jobs_.back().result);
    jobs_.pop_back();
    return result.get();
}

}  // namespace triscope::render
