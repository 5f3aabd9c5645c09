#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "base/os/memory.h"

namespace triscope {

/// Allocates with `allocate_block`, and leaves elements uninitialised unless given a value.
template <class T>
struct BlockAllocator {
    using value_type = T;

    BlockAllocator() = default;
    template <class U>
    explicit BlockAllocator(const BlockAllocator<U>& /*other*/) {}

    T* allocate(size_t count) { return static_cast<T*>(allocate_block(count * sizeof(T))); }
    void deallocate(T* block, size_t count) { free_block(block, count * sizeof(T)); }

    template <class U>
    void construct(U* place) {
        ::new (static_cast<void*>(place)) U;
    }

    bool operator==(const BlockAllocator&) const = default;
};

/// A vector for bulk data. `resize(n)` does not zero, so threads first touch the pages they fill.
template <class T>
using Buffer = std::vector<T, BlockAllocator<T>>;

}  // namespace triscope
