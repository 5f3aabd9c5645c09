#pragma once

#include <string>

#include "explain/kernels.h"

// One case, written so that it can be repeated elsewhere to the last bit.

namespace triscope {

/// A `triscope explain` command that needs no file.
std::string case_command(const TestCase& test);

/// A GoogleTest case with hex-float literals. It expects of the reader's own `intersect` what the
/// exact kernel answers.
std::string case_cpp_test(const TestCase& test);

}  // namespace triscope
