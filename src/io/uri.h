#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "base/buffer.h"

namespace triscope {

/// The file that a URI in `folder` names: each %XX is a byte, unless only the name as written
/// exists.
std::string uri_file_name(std::string_view uri, const std::filesystem::path& folder);

/// The content of a `data:` URI. Throws Error if it is malformed.
Buffer<char> data_uri_bytes(std::string_view uri);

}  // namespace triscope
