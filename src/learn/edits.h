#pragma once

#include <span>
#include <string>
#include <string_view>

#include "learn/figure.h"

// Changes to a figure as text, such as `origin 0, 1, 3`. Lesson files, presets, bookmarks and the
// window all make their changes this way, and this is all that a lesson file can do.

namespace triscope::learn {

std::span<const std::string_view> edit_names();

/// Throws Error, and then changes nothing.
void apply_edit(Figure& figure, std::string_view name, std::string_view value);

/// The same for edits with semicolons between them: `origin 0, 1, 3; tmax 2`.
void apply_edits(Figure& figure, std::string_view edits);

/// The names and values of edits that turn any figure into exactly this one.
std::vector<std::pair<std::string, std::string>> edits_of(const Figure& figure);

struct Preset {
    std::string_view name, title, description;
    std::string_view edits;  ///< Applied to the plain figure.
};

std::span<const Preset> presets();

Figure preset_figure(std::string_view name);

}  // namespace triscope::learn
