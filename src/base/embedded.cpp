#include "base/embedded.h"

#include <map>

#include "base/error.h"

namespace triscope {
namespace {

std::map<std::string_view, std::string_view>& embedded_files() {
    static std::map<std::string_view, std::string_view> files;
    return files;
}

}  // namespace

extern "C" void triscope_register_embedded(const char* name, const char* begin, const char* end) {
    embedded_files()[name] = {begin, end};
}

std::string_view embedded(std::string_view name) {
    const auto found = embedded_files().find(name);
    if (found == embedded_files().end()) fail("{} is not built into this program", name);
    return found->second;
}

std::vector<std::string_view> embedded_names(std::string_view prefix) {
    std::vector<std::string_view> names;
    for (const auto& [name, bytes] : embedded_files())
        if (name.starts_with(prefix)) names.push_back(name);
    return names;
}

}  // namespace triscope
