#include "base/os/memory.h"

#include <sys/mman.h>

#include <cstdint>
#include <new>

namespace triscope {
namespace {

constexpr size_t huge_page = size_t{2} << 20;
constexpr std::align_val_t cache_line{64};

size_t whole_huge_pages(size_t bytes) { return (bytes + huge_page - 1) / huge_page * huge_page; }

bool is_mapped([[maybe_unused]] size_t bytes) {
#ifdef __SANITIZE_ADDRESS__
    return false;  // The sanitizer guards only what comes from the heap.
#else
    return bytes >= huge_page;
#endif
}

}  // namespace

void* allocate_block(size_t bytes) {
    if (!is_mapped(bytes)) return ::operator new(bytes, cache_line);

    // Map one huge page too many, then trim both ends to a huge-page boundary.
    const size_t size = whole_huge_pages(bytes);
    void* mapping =
        mmap(nullptr, size + huge_page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED) throw std::bad_alloc();
    const auto address = reinterpret_cast<uintptr_t>(mapping);
    const size_t lead = whole_huge_pages(address) - address;
    char* block = static_cast<char*>(mapping) + lead;
    if (lead > 0) munmap(mapping, lead);
    munmap(block + size, huge_page - lead);
    madvise(block, size, MADV_HUGEPAGE);
    return block;
}

void free_block(void* block, size_t bytes) noexcept {
    if (is_mapped(bytes))
        munmap(block, whole_huge_pages(bytes));
    else
        ::operator delete(block, cache_line);
}

}  // namespace triscope
