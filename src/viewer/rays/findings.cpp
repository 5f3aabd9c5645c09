#include "viewer/rays/findings.h"

namespace triscope {

RayFindings::RayFindings(Question asked)
    : question(std::move(asked)),
      traversal(record_traversal(*question.picker, question.ray, question.visibility)),
      runs(step_runs(traversal)) {
    const auto& [picker, visibility, ray, chosen, kernel, epsilons] = question;
    const Scene& scene = picker->scene();

    hits = every_hit(picker->world(), ray, visible_only(scene, visibility));
    hit_count = hits.size();
    const auto rank = [&](const Hit& hit) {
        return std::tuple(!traversal.hit || id_of(hit) != id_of(*traversal.hit), hit.t, id_of(hit));
    };
    const auto last = hits.begin() + std::min(hit_count, hit_limit);
    std::partial_sort(hits.begin(), last, hits.end(),
                      [&](const Hit& a, const Hit& b) { return rank(a) < rank(b); });
    hits.erase(last, hits.end());

    subject = chosen ? chosen : telling_triangle(*picker, traversal, visibility);
    if (!subject) return;
    report = report_triangle(
        test_of(scene, *subject, ray, {kernel, epsilons[static_cast<size_t>(kernel)]}), epsilons);
    report->source = source_of(*picker, traversal, *subject);
    cutting_step = triscope::cutting_step(*picker, traversal, *subject);
}

}  // namespace triscope
