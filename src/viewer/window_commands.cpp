#include <fmt/format.h>

#include <cctype>

#include "pick/camera_request.h"
#include "viewer/shared_commands.h"

namespace triscope {
namespace {

void add_mode_command(Commands& commands, Viewer& viewer) {
    std::vector<std::string> names;
    for (const auto& mode : viewer.modes()) names.push_back(mode->name());
    commands.add("mode", {Param::choice(names)}, "Switch mode",
                 [&](const Args& args) { viewer.set_mode(args.text(0)); });
    for (size_t i = 0; i < names.size(); ++i)
        commands.bind(fmt::format("F{}", i + 1), command("mode", names[i]));
}

void back_out(Viewer& viewer) {
    if (viewer.dialog != Dialog::none)
        viewer.dialog = Dialog::none;
    else if (!viewer.messages().empty() && viewer.messages().back().level != Message::Level::note)
        viewer.dismiss_messages();
    else if (viewer.stage().selection || viewer.stage().pick)
        viewer.run("deselect");
    else
        viewer.presenting = false;
}

}  // namespace

void add_window_commands(Commands& commands, Viewer& viewer) {
    commands.begin_group("Window");
    add_mode_command(commands, viewer);
    commands.add("theme", {Param::choice({"dark", "light"})}, "Switch the colours",
                 [&](const Args& args) { viewer.display.dark = args.text(0) == "dark"; });
    commands.add("scale", {Param::number("factor", 0.5, 4).optional()},
                 "Size the interface, or else let it follow the monitor", [&](const Args& args) {
                     viewer.settings.scale = args.has(0) ? args.number(0) : 0;
                 });
    commands.add_toggle("present", viewer.presenting, "Present: large type, and lessons as slides");
    commands.add("window", {Param::text("size")}, "Resize the window to WxH pixels",
                 [&](const Args& args) {
                     const glm::ivec2 size = parse_size(args.text(0));
                     if (viewer.host().resize) viewer.host().resize(size);
                 });
    commands.add(
        "panel",
        {Param::choice({"left", "right", "bottom"}), Param::number("points", 60, 4000).optional()},
        "Size one of this mode's panels, or else reset it", [&](const Args& args) {
            const std::string key = viewer.panel_key(args.text(0));
            viewer.settings.panels.erase(key);
            if (args.has(1)) viewer.settings.panels[key] = args.number(1);
        });
    commands.add("dialog", {Param::choice({"none", "keys", "commands", "about", "export", "goto"})},
                 "Open a dialog, or close it if it is open", [&](const Args& args) {
                     const auto dialog = args.choice<Dialog>(0);
                     viewer.dialog = viewer.dialog == dialog ? Dialog::none : dialog;
                 });
    commands.add("dismiss", {}, "Clear the messages",
                 [&](const Args&) { viewer.dismiss_messages(); });
    commands.add("back", {},
                 "Close the dialog, or clear the messages, or deselect, or stop presenting",
                 [&](const Args&) { back_out(viewer); });
    commands.add("key", {Param::text("key")}, "Press a key, such as E or Ctrl+O",
                 [&](const Args& args) { viewer.press(args.text(0)); });
    commands.add("wait", {}, "In a script, wait for all background work", [](const Args&) {});

    commands.bind("H", "dialog keys", "List the keys");
    commands.bind("Ctrl+G", "dialog goto", "Go to a face, vertex, line or coordinate");
    commands.bind("Ctrl+P", "dialog commands", "Find and run any command");
    commands.bind("F11", "present");
    commands.bind("Escape", "back", "Close, deselect or stop presenting");
}

std::string group_title(std::string group) {
    group[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(group[0])));
    return group;
}

std::string command_reference(const Commands& commands) {
    std::string text;
    std::string group;
    for (const Command& command : commands.all()) {
        if (std::exchange(group, command.group) != command.group)
            text += fmt::format("{}## {}\n\n", text.empty() ? "" : "\n", group_title(group));
        std::string keys;
        for (const Binding& binding : commands.bindings())
            if (commands.find(binding.command) == &command)
                keys += (keys.empty() ? " Keys: " : ", ") + binding.key;
        text += fmt::format("- `{}`: {}.{}\n", command.usage(), command.help, keys);
    }
    return text;
}

}  // namespace triscope
