#pragma once

#include "viewer/check/findings.h"

namespace triscope {

/// Shows only the selection, or the finding that is marked, and the faces around it.
class Isolation {
public:
    Isolation(Viewer& viewer, const Findings& findings) : viewer_(viewer), findings_(findings) {}
    void add_commands(Commands& commands);

    void selection_changed() { stale_ = true; }
    /// Follows the selection and the finding.
    void update();

    bool active() const { return isolated_ && viewer_.stage().visibility.isolated == isolated_; }
    int rings() const { return rings_; }

private:
    void isolate();

    Viewer& viewer_;
    const Findings& findings_;
    int rings_ = 1;
    std::shared_ptr<const std::vector<uint64_t>> isolated_;
    bool stale_ = false;
    bool of_finding_ = false;  ///< Whether a finding was marked when `isolated_` was made.
};

}  // namespace triscope
