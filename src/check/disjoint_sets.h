#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace triscope {

/// Union-find over 0 to count − 1. Each set is named by its least member.
class DisjointSets {
public:
    explicit DisjointSets(size_t count = 0) { reset(count); }

    void reset(size_t count) {
        parents_.resize(count);
        std::iota(parents_.begin(), parents_.end(), 0);
    }

    uint32_t find(uint32_t i) {
        while (parents_[i] != i) i = parents_[i] = parents_[parents_[i]];
        return i;
    }

    /// Returns whether the two were apart.
    bool unite(uint32_t a, uint32_t b) {
        a = find(a);
        b = find(b);
        parents_[std::max(a, b)] = std::min(a, b);
        return a != b;
    }

private:
    std::vector<uint32_t> parents_;
};

}  // namespace triscope
