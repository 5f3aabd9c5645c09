#include "base/os/signals.h"

#include <sys/uio.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>

#include "base/failure.h"
#include "base/os/memory_limit.h"

namespace triscope {
namespace {

// The handlers take no arguments of ours.
const char* last_words_prefix = "";
int last_words_status = 1;

/// Allocates nothing and takes no lock. Of several threads that fail together, one speaks.
[[noreturn]] void exit_saying(const char* cause) {
    static std::atomic_flag said;
    if (said.test_and_set())
        while (true) pause();
    const auto piece = [](const char* text) {
        return iovec{const_cast<char*>(text), std::strlen(text)};
    };
    const std::array line{piece(last_words_prefix), piece(cause), piece("\n")};
    [[maybe_unused]] const ssize_t written = writev(STDERR_FILENO, line.data(), line.size());
    _exit(last_words_status);
}

/// oneTBB's workers start one another, and throw where nothing catches if they cannot.
[[noreturn]] void on_uncaught_exception() {
    try {
        if (std::current_exception()) throw;
    } catch (const std::exception& error) {
        exit_saying(failure_text(error));
    } catch (...) {
    }
    exit_saying("it stopped for an unknown cause");
}

/// Graphics drivers go on with the null that a failed allocation gave them.
void on_crash_under_limit(int signal) {
    if (errno == ENOMEM || memory_is_tight())
        exit_saying("it crashed under a limit on memory, most likely for want of more");
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

}  // namespace

void report_write_failures() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

void report_fatal_failures(const char* prefix, int status) {
    last_words_prefix = prefix;
    last_words_status = status;
    std::set_terminate(on_uncaught_exception);
    if (!has_memory_limit()) return;
    for (const int crash : {SIGSEGV, SIGABRT}) std::signal(crash, on_crash_under_limit);
}

}  // namespace triscope
