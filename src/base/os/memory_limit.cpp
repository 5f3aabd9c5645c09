#include "base/os/memory_limit.h"

#include <malloc.h>
#include <sys/resource.h>

#include <algorithm>
#include <cstdlib>

#include "base/text.h"

namespace triscope {
namespace {

constexpr rlim_t gibibyte = rlim_t{1} << 30;

rlim_t memory_limit() {
    rlimit space{RLIM_INFINITY};
    rlimit data{RLIM_INFINITY};
    getrlimit(RLIMIT_AS, &space);
    getrlimit(RLIMIT_DATA, &data);
    return std::min(space.rlim_cur, data.rlim_cur);
}

}  // namespace

bool has_memory_limit() { return memory_limit() != RLIM_INFINITY; }

bool memory_is_tight() { return memory_limit() < 4 * gibibyte; }

std::string memory_limit_note() {
    if (!memory_is_tight()) return {};
    return ". The cause may be that memory is limited to " + with_commas(memory_limit() >> 20) +
           " MiB";
}

void adapt_to_memory_limit() {
    if (!has_memory_limit()) return;
    // Each thread would get a heap of its own, and each heap reserves 64 MiB.
    mallopt(M_ARENA_MAX, std::clamp<rlim_t>(memory_limit() / gibibyte, 1, 1024));
    // Mesa's software renderer waits for ever for threads that it failed to start.
    if (memory_is_tight()) setenv("LP_NUM_THREADS", "0", /*overwrite=*/0);
}

}  // namespace triscope
