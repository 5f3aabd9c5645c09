#pragma once

#include <exception>

namespace triscope {

/// What to tell the user about an exception. It allocates nothing, and lasts as long as `error`.
const char* failure_text(const std::exception& error);

}  // namespace triscope
