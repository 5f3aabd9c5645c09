#include "viewer/script.h"

#include <sstream>

#include "base/error.h"
#include "base/os/input_file.h"
#include "viewer/loader.h"

namespace triscope {

Script::Script(const std::filesystem::path& path, const Commands& commands) : name_(path.string()) {
    const InputFile file(path);
    if (file.size() > 16 << 20) fail("{} is too large to be a script", name_);
    std::string source(as_text(file.read_all()));
    if (source.starts_with("\xef\xbb\xbf")) source.erase(0, 3);
    std::istringstream stream(source);
    const char line_end = source.find('\n') == std::string::npos ? '\r' : '\n';
    Line line;
    while (++line.number, std::getline(stream, line.text, line_end)) {
        const size_t first = line.text.find_first_not_of(" \t\r");
        if (first == std::string::npos || line.text[first] == '#') continue;
        try {
            commands.parse(line.text);
        } catch (const Error& error) {
            fail_at(line.number, error.what());
        }
        lines_.push_back(line);
        errors_seen_ = 0;
    }
}

void Script::fail_at(size_t line, std::string_view cause) const {
    fail("{}:{}: {}", name_, line, cause);
}

void Script::check(const Viewer& viewer) {
    if (errors_seen_ && viewer.errors > *errors_seen_) {
        if (next_ == 0) fail("{}", viewer.last_error);
        fail_at(lines_[next_ - 1].number, viewer.last_error);
    }
    if (finished() && !viewer.busy()) errors_seen_.reset();  // Later errors are the user's.
}

bool Script::step(Viewer& viewer) {
    check(viewer);
    if (finished()) return false;
    const Line& line = lines_[next_];
    const std::string& name = viewer.commands().find(line.text)->name;
    const bool working = viewer.busy() || viewer.loader().awaiting_full_picture();
    const bool waits = viewer.loader().busy() || viewer.flying() || (name == "wait" && working);
    if (waits && name != "cancel") return false;

    ++next_;
    errors_seen_ = viewer.errors;
    try {
        viewer.run(line.text);
    } catch (const std::exception& error) {
        fail_at(line.number, failure_text(error));
    }
    return true;
}

void Script::run(Viewer& viewer) {
    while (!viewer.quitting) {
        viewer.update();
        if (step(viewer)) continue;
        if (finished() && !viewer.busy()) return;
        viewer.jobs().wait_for_one();
    }
}

}  // namespace triscope
