#pragma once

#include <filesystem>
#include <glm/glm.hpp>
#include <map>
#include <string>
#include <vector>

namespace triscope {

/// What is remembered between runs.
struct Settings {
    bool dark = true;
    double scale = 0;                       ///< Of the interface; 0 follows the monitor.
    glm::ivec2 window{1360, 840};           ///< In points.
    std::map<std::string, double> panels;   ///< Sizes in points, by "MODE.SIDE".
    std::vector<std::string> recent_files;  ///< Newest first.

    bool operator==(const Settings&) const = default;
};

/// The settings on disk.
class SettingsFile {
public:
    /// Reads `path` if it exists. A damaged file is set aside, and a newer one is left untouched.
    explicit SettingsFile(std::filesystem::path path);

    const Settings& settings() const { return settings_; }
    /// Why the defaults are in use although there was a file; else empty.
    const std::string& notice() const { return notice_; }

    /// Writes atomically, if anything has changed. Throws Error.
    void save(const Settings& settings);

private:
    std::filesystem::path path_;
    Settings settings_;
    std::string notice_;
};

}  // namespace triscope
