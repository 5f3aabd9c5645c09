#include "viewer/stored_json.h"

#include "base/os/input_file.h"
#include "base/os/output_file.h"

namespace triscope {

Json read_stored(const std::filesystem::path& path, const StoredFormat& format) {
    const InputFile file(path);
    if (file.size() > 16 << 20) fail("{} is too large to be a {} file", path.string(), format.name);
    const auto limit_depth = [&](int depth, Json::parse_event_t, const Json&) {
        if (depth > 32) fail("{} is nested too deeply", path.string());
        return true;
    };
    Json json;
    try {
        json = Json::parse(as_text(file.read_all()), limit_depth);
    } catch (const Json::exception& error) {
        fail("{} is not valid JSON: {}", path.string(), error.what());
    }
    if (!json.is_object() || json["format"] != format.name || !json["version"].is_number())
        fail("{} is not a {} file", path.string(), format.name);
    if (json["version"] > format.version)
        throw NewerVersion(fmt::format("{} is of version {}, and this Triscope knows only up to {}",
                                       path.string(), json["version"].dump(), format.version));
    return json;
}

void write_stored(const std::filesystem::path& path, const StoredFormat& format, const Json& body) {
    try {
        if (std::filesystem::is_regular_file(path)) read_stored(path, format);
    } catch (const Error& error) {
        if (dynamic_cast<const NewerVersion*>(&error)) throw;
    }
    Json json = {{"format", format.name}, {"version", format.version}};
    json.update(body);
    write_file(path, json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
}

}  // namespace triscope
