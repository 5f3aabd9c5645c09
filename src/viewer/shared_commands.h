#pragma once

#include "viewer/viewer.h"

// The commands and keys that work in every mode, a file for each group.

namespace triscope {

void add_file_commands(Commands& commands, Viewer& viewer);
void add_pick_commands(Commands& commands, Viewer& viewer);
void add_camera_commands(Commands& commands, Viewer& viewer);
void add_display_commands(Commands& commands, Viewer& viewer);
void add_window_commands(Commands& commands, Viewer& viewer);

/// Names of the values of `Shading` that the window offers, in order.
inline std::vector<std::string> shading_choices() {
    return {"smooth", "flat", "normals", "uv-checker", "barycentric"};
}

/// Names of the values of `Selection::Kind`, in order.
inline std::vector<std::string> selection_kinds() { return {"face", "triangle", "vertex", "edge"}; }

/// A group of commands as a heading: "Rays" for the mode "rays".
std::string group_title(std::string group);

/// Every command with its usage, help and keys, as Markdown.
std::string command_reference(const Commands& commands);

}  // namespace triscope
