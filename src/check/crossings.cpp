#include "check/crossings.h"

namespace triscope {

void Crossings::take(std::vector<Crossing>& found) {
    const Mesh& mesh = tally_.mesh;
    const std::scoped_lock lock(mutex_);
    for (const Crossing& crossing : found) {
        const auto [a, b] = crossing.faces;
        crossed_[a] = crossed_[b] = true;
        const bool plain = mesh.face_vertices(a).size() + mesh.face_vertices(b).size() == 6;
        count_ += plain ? 1 : 0;
        (plain ? lowest_ : of_polygons_).push_back(crossing);
    }
    found.clear();
    const size_t wanted = tally_.options.max_findings;
    if (lowest_.size() / 2 > wanted) {
        std::ranges::nth_element(lowest_, lowest_.begin() + wanted);
        lowest_.resize(wanted);
    }
}

void Crossings::report(const std::function<dvec3(uint32_t, uint32_t)>& locate) {
    std::ranges::sort(of_polygons_);
    const auto same = [](const Crossing& a, const Crossing& b) { return a.faces == b.faces; };
    of_polygons_.erase(std::unique(of_polygons_.begin(), of_polygons_.end(), same),
                       of_polygons_.end());
    count_ += of_polygons_.size();
    lowest_.insert(lowest_.end(), of_polygons_.begin(), of_polygons_.end());
    std::ranges::sort(lowest_);
    for (const auto& [faces, triangles] : lowest_) {
        Finding* finding = tally_.add(Defect::self_intersection);
        if (!finding) continue;
        finding->faces = {faces[0], faces[1]};
        finding->point = locate(triangles[0], triangles[1]);
    }
    tally_.report[Defect::self_intersection].count += count_ - lowest_.size();
    for (uint32_t face = 0; count_ > 0 && face < crossed_.size(); ++face)
        if (crossed_[face]) tally_.mark(Defect::self_intersection, face);
}

}  // namespace triscope
