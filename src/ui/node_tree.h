#pragma once

#include "ui/ui.h"

namespace triscope {

/// The file's hierarchy, with a tick for each node. The nodes are walked only when the scene, a
/// fold or a tick has changed.
class NodeTree {
public:
    void show(Ui& ui, const Stage& stage);

private:
    struct Row {
        uint32_t node = 0;
        int depth = 0;
        bool has_children = false, open = false;
    };

    void update(const Stage& stage);
    void show_row(Ui& ui, const Stage& stage, const Row& row);

    std::weak_ptr<const Scene> scene_;
    std::vector<bool> flipped_;  ///< By node: whether the user has folded or unfolded it.
    std::vector<Row> rows_;
    bool rows_stale_ = true;
    std::vector<bool> hidden_;     ///< What `states_` was made from.
    std::vector<uint8_t> states_;  ///< Empty while nothing is hidden.
};

}  // namespace triscope
