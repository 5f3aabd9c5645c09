#pragma once

#include <string>

#include "support/scratch_folder.h"

// What must hold for any bytes at all. The fuzzers and the tests of damaged files share it.

namespace triscope {

/// Whether `bytes`, given to the named parser, make something sound or an Error. The parsers are
/// the folders of seeds.
bool gives_answer_or_message(const ScratchFolder& folder, const std::string& parser,
                             std::string_view bytes);

}  // namespace triscope
