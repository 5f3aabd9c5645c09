#include "app/console.h"

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "app/subcommands.h"
#include "base/error.h"
#include "base/text.h"

namespace triscope {

void print_line(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() ||
        std::fputc('\n', stdout) == EOF || std::fflush(stdout) != 0)
        fail("cannot write to standard output: {}", std::generic_category().message(errno));
}

void print_warning(std::string_view message) {
    std::fprintf(stderr, "triscope: warning: %s\n", printable(message).c_str());
}

void print_error(std::string_view message) {
    std::fprintf(stderr, "triscope: error: %s\n", printable(message).c_str());
}

int reporting_errors(const std::function<int()>& work) {
    try {
        return work();
    } catch (const std::bad_alloc&) {
        print_error("out of memory");
    } catch (const std::exception& error) {
        print_error(error.what());
    }
    return status_failed;
}

}  // namespace triscope
