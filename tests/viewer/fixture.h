#pragma once

#include <gmock/gmock.h>

#include "base/error.h"
#include "base/os/input_file.h"
#include "support/scratch_folder.h"
#include "viewer/viewer.h"

namespace triscope {

inline std::filesystem::path data_file(const char* name) {
    return std::filesystem::path(TRISCOPE_SOURCE) / "tests/viewer/data" / name;
}

inline std::string contents(const std::filesystem::path& path) {
    return std::string(as_text(InputFile(path).read_all()));
}

/// The message of the Error that `action` throws; empty if it throws none.
inline std::string error_of(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "";
}

/// Opens a model and looks down the z axis at it.
inline void open_from_above(Viewer& viewer, const std::filesystem::path& path) {
    viewer.run(command("open", path.string()));
    viewer.settle();
    viewer.run("look-at 0,0,5 0,0,0");
}

}  // namespace triscope
