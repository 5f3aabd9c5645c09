#pragma once

#include "check/check.h"

namespace triscope {

/// The mean of those of the vertices that exist and are finite.
std::optional<dvec3> middle_of(const Mesh& mesh, std::span<const uint32_t> vertices);

/// Where the checks of one mesh put what they find. Threads may add different kinds at once.
struct Tally {
    const Mesh& mesh;
    uint32_t mesh_id;
    const CheckOptions& options;
    Report& report;

    /// Counts a defect. Returns a finding to fill in, or null if enough are listed.
    Finding* add(Defect kind) const {
        KindReport& found = report[kind];
        ++found.count;
        if (found.findings.size() >= options.max_findings) return nullptr;
        return &found.findings.emplace_back(Finding{.mesh = mesh_id});
    }

    void mark(Defect kind, uint32_t id, uint32_t other = no_id) const {
        if (options.keep_marks) report[kind].marks.push_back({mesh_id, id, other});
    }

    /// These count and mark a defect, and fill in its ids and point.
    Finding* add_face(Defect kind, uint32_t face) const;
    Finding* add_vertex(Defect kind, uint32_t vertex) const;
};

}  // namespace triscope
