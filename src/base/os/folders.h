#pragma once

#include <filesystem>

namespace triscope {

/// The user's home folder; empty if there is none.
std::filesystem::path home_folder();

/// Where programs keep their settings, by the XDG rules; empty if there is no such place.
std::filesystem::path config_folder();

}  // namespace triscope
