#include "app/console.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <system_error>

#include "app/subcommands.h"
#include "base/error.h"
#include "base/failure.h"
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
    std::fprintf(stderr, "%s%s\n", error_prefix, printable(message).c_str());
}

int reporting_errors(const std::function<int()>& work) {
    try {
        return work();
    } catch (const std::exception& error) {
        print_error(failure_text(error));
    }
    return status_failed;
}

int report_each(const std::vector<std::string>& names,
                const std::function<std::string(const std::string&)>& report) {
    int status = status_done;
    for (const std::string& name : names) {
        std::string text;
        const int outcome = reporting_errors([&] {
            text = report(name);
            return status_done;
        });
        if (outcome == status_done) print_line(text);
        status = std::max(status, outcome);
    }
    return status;
}

}  // namespace triscope
