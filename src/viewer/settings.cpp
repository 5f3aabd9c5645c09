#include "viewer/settings.h"

#include "viewer/stored_json.h"

namespace triscope {
namespace {

constexpr StoredFormat settings_format{"triscope-settings", 1};

Settings settings_from(const Json& json) {
    Settings settings;
    settings.dark = json.value("theme", "dark") != "light";
    if (const double scale = json.value("scale", 0.0); scale > 0)
        settings.scale = std::clamp(scale, 0.5, 4.0);
    if (json.contains("window"))
        settings.window = glm::clamp(stored_vector<2>(json["window"]), 400.0, 8192.0);
    settings.panels = json.value("panels", settings.panels);
    for (auto& [name, size] : settings.panels) size = std::clamp(size, 60.0, 4000.0);
    settings.recent_files = json.value("recent_files", settings.recent_files);
    return settings;
}

}  // namespace

SettingsFile::SettingsFile(std::filesystem::path path) : path_(std::move(path)) {
    std::error_code failure;
    if (!std::filesystem::exists(path_, failure)) return;
    try {
        settings_ = settings_from(read_stored(path_, settings_format));
    } catch (const NewerVersion& error) {
        notice_ = fmt::format("{}. It is left as it is, and settings are not saved.", error.what());
        path_.clear();
    } catch (const std::exception& error) {
        std::string aside = path_.string() + ".damaged";
        for (int n = 2; std::filesystem::exists(aside, failure); ++n)
            aside = fmt::format("{}.damaged{}", path_.string(), n);
        std::filesystem::rename(path_, aside, failure);
        notice_ = fmt::format("The settings could not be read ({}). ", error.what()) +
                  (failure ? "They are left as they are." : "They are now in " + aside + ".");
        if (failure) path_.clear();
    }
}

void SettingsFile::save(const Settings& settings) {
    if (path_.empty() || settings == settings_) return;
    settings_ = settings;  // One failure is reported once.
    std::error_code ignored;
    std::filesystem::create_directories(path_.parent_path(), ignored);
    write_stored(path_, settings_format,
                 {{"theme", settings.dark ? "dark" : "light"},
                  {"scale", settings.scale},
                  {"window", settings.window},
                  {"panels", settings.panels},
                  {"recent_files", settings.recent_files}});
}

}  // namespace triscope
