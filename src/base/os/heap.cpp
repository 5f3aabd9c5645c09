#include "base/os/heap.h"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>

#include "base/os/memory_limit.h"

namespace triscope {

void warm_heap() {
#ifdef __GLIBC__
    if (has_memory_limit()) return;
    constexpr int stretch = 96 << 20;
    constexpr int usual_padding = 128 << 10;
    // Large blocks come from the heap too, and the stretch is not handed back when they are freed.
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, stretch + (32 << 20));

    const auto end_of_heap = [] { return reinterpret_cast<uintptr_t>(sbrk(0)); };
    const uintptr_t start = end_of_heap() & -static_cast<uintptr_t>(getpagesize());
    mallopt(M_TOP_PAD, stretch);
    void* volatile block = std::malloc(1 << 20);
    madvise(reinterpret_cast<void*>(start), end_of_heap() - start, MADV_HUGEPAGE);
    std::free(block);
    mallopt(M_TOP_PAD, usual_padding);
#endif
}

}  // namespace triscope
