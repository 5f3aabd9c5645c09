#pragma once

#include "viewer/viewer.h"

namespace triscope {

/// A file of commands, one a line. Blank lines and lines that start with # are skipped. Every Error
/// from here names the file and the line.
class Script {
public:
    Script() = default;
    /// Checks every line, so that a slip is found before anything runs.
    Script(const std::filesystem::path& path, const Commands& commands);

    /// Runs the next command unless it has to wait, and returns whether it did. Every command but
    /// `cancel` waits for the model to load and the camera to rest; `wait` waits for all
    /// background work.
    bool step(Viewer& viewer);
    /// Throws if work in the background has failed since the last command.
    void check(const Viewer& viewer);
    bool finished() const { return next_ == lines_.size(); }

    /// Runs all of it, for a viewer that has no window.
    void run(Viewer& viewer);

private:
    struct Line {
        size_t number = 0;
        std::string text;
    };
    [[noreturn]] void fail_at(size_t line, std::string_view cause) const;

    std::string name_;
    std::vector<Line> lines_;
    size_t next_ = 0;
    std::optional<size_t> errors_seen_;
};

}  // namespace triscope
