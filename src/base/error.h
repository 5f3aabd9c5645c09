#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace triscope {

/// A failure the user can act on. Its message names the cause and is shown as it is.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
    throw Error(fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace triscope
