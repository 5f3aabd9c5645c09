#pragma once

#include <string>
#include <string_view>

#include "base/buffer.h"

namespace triscope {

/// `text` with each %XX turned into its byte.
std::string percent_decoded(std::string_view text);

/// The content of a `data:` URI. Throws Error if it is malformed.
Buffer<char> data_uri_bytes(std::string_view uri);

}  // namespace triscope
