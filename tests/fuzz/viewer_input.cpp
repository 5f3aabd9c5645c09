#include "fuzz/viewer_input.h"

#include "base/error.h"
#include "check/check.h"
#include "check/explore/destination.h"
#include "check/explore/rows.h"
#include "io/load.h"
#include "learn/edits.h"
#include "learn/readings.h"
#include "learn/words.h"
#include "pick/camera_request.h"
#include "viewer/bookmark.h"
#include "viewer/script.h"

namespace triscope {
namespace {

std::filesystem::path write_model(const ScratchFolder& folder) {
    return folder.write(
        "model.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 0 0 1\nf 1 2 3 4\nf 1 2 5\nf 2 1 5\n");
}

/// Whether the parser that the named command hands its text to makes something sound of it.
bool typed_text_is_sound(std::string_view name, std::string_view text, const Table& table) {
    learn::Figure figure = learn::preset_figure("centre");
    try {
        if (name == "goto") return is_finite(parse_destination(text).point);
        if (name == "window") return parse_size(text).x > 0;
        if (name == "weld") return !weld_text(parse_weld(text)).empty();
        if (name == "table-filter") parse_filter(table, text)(0);
        if (name == "learn-set") learn::apply_edits(figure, text);
        if (name == "answer") {
            const auto [reading, answer] = learn::first_word(text);
            return !learn::reading_named(reading).parse(answer).empty();
        }
    } catch (const Error&) {
    }
    return true;
}

}  // namespace

bool script_is_sound(const ScratchFolder& folder, std::string_view bytes) {
    static const Viewer viewer;
    static const Table table = make_table(std::make_shared<Scene>(load_scene(write_model(folder))),
                                          nullptr, 0, Domain::face);
    for (const std::string_view line : learn::pieces(bytes, "\n")) {
        const auto [name, text] = learn::first_word(line);
        if (!typed_text_is_sound(name, text, table)) return false;
        // Any text, once quoted, must come back as one argument.
        try {
            if (viewer.commands().parse(command("copy", line)).second.text(0) != line) return false;
        } catch (const Error&) {
            return false;
        }
    }
    const Script script(folder.write("input.tsc", bytes), viewer.commands());
    return true;
}

bool stored_file_is_sound(const ScratchFolder& folder, std::string_view bytes) {
    // With no slash, plain or escaped, a bookmark cannot name a file in another folder.
    const std::string text = replace_all(replace_all(bytes, "/", "_"), "\\u002", "\\u005");

    const Settings settings = SettingsFile(folder.write("settings.json", text)).settings();
    std::filesystem::remove(folder.path() / "settings.json.damaged");
    if (!(settings.scale >= 0 && settings.window.x > 0 && settings.window.y > 0)) return false;

    write_model(folder);
    Viewer viewer;
    open_bookmark(viewer, folder.write("bookmark.json", text));
    viewer.settle();
    viewer.overlay().drawing();
    return !camera_fault(viewer.frame().camera);
}

}  // namespace triscope
