#pragma once

#include <functional>

#include "io/assimp/convert.h"

namespace triscope {

/// What the child process tells its parent.
struct AssimpReply {
    std::string error;  ///< If not empty, the rest is.
    Scene scene;
    std::vector<ForeignImage> images;
};

/// Sends or receives a reply: `move` is called on each run of its bytes in turn, and either writes
/// them out or fills them in. One description serves both ends, so they cannot disagree.
void transfer(AssimpReply& reply, const std::function<void(std::span<char>)>& move);

/// Whether every id and count in a reply is one that the rest of the program can trust.
bool is_consistent(const AssimpReply& reply);

}  // namespace triscope
