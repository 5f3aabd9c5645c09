#pragma once

#include <string_view>

#include "pick/ray_file.h"

namespace triscope {

/// Reads rays from a table as programs and spreadsheets write them; docs/cli.md lists the forms.
Buffer<RayRow> parse_csv_rays(std::string_view text);

}  // namespace triscope
