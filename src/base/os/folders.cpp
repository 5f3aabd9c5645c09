#include "base/os/folders.h"

#include <cstdlib>

namespace triscope {
namespace {

std::filesystem::path folder_from(const char* variable) {
    const char* value = std::getenv(variable);
    return value && value[0] == '/' ? value : "";
}

}  // namespace

std::filesystem::path home_folder() { return folder_from("HOME"); }

std::filesystem::path config_folder() {
    if (auto folder = folder_from("XDG_CONFIG_HOME"); !folder.empty()) return folder;
    return home_folder().empty() ? "" : home_folder() / ".config";
}

}  // namespace triscope
