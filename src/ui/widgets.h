#pragma once

#include <span>

#include "ui/ui.h"

// Text given to any of these is shown as it is: `%s` and `##` mean nothing, and control characters
// are escaped. A control's `command` is emitted when it is used, with the new value appended if it
// has one. Its tooltip is `tip`, or else the command's help, and names the key bound to it.

namespace triscope {

struct TextStyle {
    Font font = Font::body;
    std::optional<Rgba> color;
};

/// One line, cut with an ellipsis where it does not fit; the tooltip then has all of it.
void text(Ui& ui, std::string_view content, const TextStyle& style = {});
/// Wrapped to the panel. Line ends are kept.
void paragraph(Ui& ui, std::string_view content, const TextStyle& style = {});
/// A small, muted paragraph.
void note(Ui& ui, std::string_view content);
/// A paragraph on a tinted card with a coloured edge, for an outcome or a warning.
void callout(Ui& ui, std::string_view content, Rgba color);
/// A section's title, with a rule and some space above it.
void heading(Ui& ui, std::string_view title);
/// A heading that folds. Returns whether it is open.
bool section(Ui& ui, std::string_view title, std::string_view tip, bool open_at_first = true);
/// `content` shortened with an ellipsis until it is no wider than `pixels` in the current font.
std::string fitted(std::string content, float pixels);
/// The mark of something that unfolds, pointing down or else right. It takes no room.
void chevron(const Ui& ui, ImVec2 center, bool down, Rgba color);
/// A square of colour, one line high; what follows goes on the same line.
void swatch(Ui& ui, Rgba color);
/// For the last item.
void tooltip(Ui& ui, std::string_view content);
/// The same for a control: `tip`, or else the command's help, and then its key.
void command_tooltip(Ui& ui, std::string_view command, std::string_view tip = {});
/// The key that runs exactly `command` in this mode, or nothing.
std::string key_for(const Ui& ui, std::string_view command);
void gap(Ui& ui, double points = 6);
/// Stays on the line if a button with this label fits there.
void same_line_if_fits(Ui& ui, std::string_view next_label);

/// A muted name at the left, after which the next item starts in the column of values.
void row_label(Ui& ui, std::string_view name, const std::optional<Rgba>& color = {});
/// The same, unless `name` is empty, level with a control. A field after it fills the line.
void field_label(Ui& ui, std::string_view name);
/// A name and a value in monospace.
void row(Ui& ui, std::string_view name, std::string_view value, std::string_view tip = {});
/// A name and numbers in aligned columns, with as many digits as fit. The tooltip has them at full
/// precision, and a click copies that.
void number_row(Ui& ui, std::string_view name, std::span<const double> values,
                const std::optional<Rgba>& color = {}, std::string_view tip = {});
template <int N>
void number_row(Ui& ui, std::string_view name, const glm::vec<N, double>& v,
                const std::optional<Rgba>& color = {}, std::string_view tip = {}) {
    number_row(ui, name, std::span(&v.x, N), color, tip);
}

struct ButtonStyle {
    std::string_view tip;
    bool enabled = true;
    bool primary = false;  ///< In the accent colour.
    double width = 0;      ///< In points; 0 fits the label, and −1 fills the line.
};
/// An empty `command` emits nothing. Returns whether it was pressed.
bool button(Ui& ui, std::string_view label, std::string_view command,
            const ButtonStyle& style = {});
/// A whole-width line of a list. In a table it spans the columns.
bool list_item(Ui& ui, std::string_view label, bool selected, std::string_view command,
               std::string_view tip = {});
void checkbox(Ui& ui, std::string_view label, bool value, std::string_view command,
              std::string_view tip = {});

struct Choice {
    std::string label;
    std::string value;  ///< Appended to the command.
    std::string tip;
};
/// Joined buttons across the rest of the line, one of them lit.
void segmented(Ui& ui, std::span<const Choice> choices, size_t chosen, std::string_view command);

// These take a line each: `label` as a row label, unless it is empty, and then the control.

void dropdown(Ui& ui, std::string_view label, std::span<const Choice> choices, size_t chosen,
              std::string_view command, std::string_view tip = {});

struct Range {
    double least = 0, most = 1;
    bool whole = false;  ///< Integers only.
    bool logarithmic = false;
};
void slider(Ui& ui, std::string_view label, double value, const Range& range,
            std::string_view command, std::string_view tip = {});

/// Typed numbers, emitted on Enter or on leaving the field. Those not edited keep every digit.
void number_field(Ui& ui, std::string_view label, double value, std::string_view command,
                  std::string_view tip = {});
void vector_field(Ui& ui, std::string_view label, const dvec3& value, std::string_view command,
                  std::string_view tip = {});
/// Typed text, emitted on Enter. `hint` shows while it is empty.
void text_field(Ui& ui, std::string_view label, std::string_view value, std::string_view hint,
                std::string_view command, std::string_view tip = {});

/// A bare line of typed text, as wide as the next item. Returns whether Enter was pressed. With
/// `ImGuiInputTextFlags_CallbackAlways`, focus from the program puts the caret at the end.
bool text_input(Ui& ui, const char* id, std::string& value, std::string_view hint = {},
                ImGuiInputTextFlags flags = 0);
/// Gives the next field the keyboard if that is `wanted`, and then clears the wish.
void focus_next_field(bool& wanted);

/// The width left on this line, in points.
double width_left(const Ui& ui);

/// Draws an image between two corners, taking no room. A frame can show only one.
void picture(Ui& ui, const std::shared_ptr<const Image>& image, ImVec2 min, ImVec2 max);

/// What the mouse does to a canvas, in the drawing's coordinates.
struct CanvasInput {
    dvec2 mouse{0};
    bool hovered = false;
    bool pressed = false;  ///< The left button went down on it in this frame.
    bool held = false;     ///< And is still down, wherever the mouse has gone.
};
/// Shows a drawing, with the mouse's doings over it. `id` is unique in the panel.
CanvasInput canvas(Ui& ui, const char* id, const Drawing& drawing);

}  // namespace triscope
