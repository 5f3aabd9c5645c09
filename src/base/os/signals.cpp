#include "base/os/signals.h"

#include <csignal>

namespace triscope {

void report_write_failures() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

}  // namespace triscope
