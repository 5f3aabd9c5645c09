#pragma once

#include <cstddef>

namespace triscope {

/// Memory aligned to a cache line. Large blocks ask for huge pages, which spares most page faults
/// while a mesh loads and most TLB misses while rays are cast. Throws std::bad_alloc.
void* allocate_block(size_t bytes);

/// `bytes` is the size the block was allocated with.
void free_block(void* block, size_t bytes) noexcept;

}  // namespace triscope
