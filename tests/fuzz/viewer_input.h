#pragma once

#include "support/scratch_folder.h"

// The viewer's share of `gives_answer_or_message`. These may throw Error.

namespace triscope {

/// Parses a script, and gives the text after each line's first word to the parsers of what people
/// type into the window. No command is run.
bool script_is_sound(const ScratchFolder& folder, std::string_view bytes);

/// Reads `bytes` as settings, then opens them as a bookmark of "model.obj".
bool stored_file_is_sound(const ScratchFolder& folder, std::string_view bytes);

}  // namespace triscope
