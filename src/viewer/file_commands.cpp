#include "base/error.h"
#include "scene/sample.h"
#include "viewer/bookmark.h"
#include "viewer/loader.h"
#include "viewer/shared_commands.h"

namespace triscope {
namespace {

void open_any_file(Viewer& viewer, const std::filesystem::path& path) {
    const std::string extension = lowercase(path.extension().string());
    if (extension == ".json") return open_bookmark(viewer, path);
    if (extension == ".lesson") return viewer.run(command("lesson", path.string()));
    viewer.return_to_model();
    viewer.open(path);
}

std::vector<std::string> openable_extensions() {
    std::vector<std::string> extensions = {".json", ".lesson"};
    for (const auto& extension : supported_extensions())
        extensions.push_back("." + std::string(extension));
    return extensions;
}

}  // namespace

void add_file_commands(Commands& commands, Viewer& viewer) {
    commands.begin_group("Files");
    commands.add("open", {Param::input_file(openable_extensions())},
                 "Open a model, a bookmark or a lesson",
                 [&](const Args& args) { open_any_file(viewer, args.path(0)); });
    commands.add("sample", {}, "Open the built-in sample", [&](const Args&) {
        viewer.return_to_model();
        viewer.show(std::make_shared<Scene>(sample_scene()));
    });
    commands.add("reload", {}, "Read the file again, keeping the camera and the selection",
                 [&](const Args&) { viewer.loader().reload(); });
    commands.add("cancel", {}, "Stop the background work",
                 [&](const Args&) { viewer.jobs().cancel_shown(); });
    commands.add("save-bookmark", {Param::output_file("bookmark.json")},
                 "Save the model's path, camera, mode, ray, selection and pins",
                 [&](const Args& args) {
                     save_bookmark(viewer, args.path(0));
                     viewer.notify("Saved " + args.text(0));
                 });
    commands.add("open-bookmark", {Param::input_file({".json"})}, "Go back to a saved bookmark",
                 [&](const Args& args) { open_bookmark(viewer, args.path(0)); });
    commands.add("export", {Param::text("size"), Param::output_file("view.png")},
                 "Save the view as a PNG; SIZE is WxH, or `view` for the viewport's",
                 [&](const Args& args) {
                     const glm::ivec2 size =
                         args.text(0) == "view" ? viewer.viewport : parse_size(args.text(0));
                     if (!viewer.host().export_view) fail("export needs the window");
                     viewer.host().export_view(args.path(1), size);
                 });
    commands.add("screenshot", {Param::output_file("window.png")},
                 "Save the whole window as a PNG, once the picture is finished",
                 [&](const Args& args) {
                     if (!viewer.host().screenshot) fail("screenshot needs the window");
                     viewer.host().screenshot(args.path(0));
                 });
    commands.add("quit", {}, "Close the window", [&](const Args&) { viewer.quitting = true; });

    commands.bind("Ctrl+O", "open");
    commands.bind("F5", "reload", "Read the file again");
    commands.bind("Ctrl+S", "save-bookmark", "Save a bookmark");
    commands.bind("Ctrl+B", "open-bookmark");
    commands.bind("F12", "export view", "Save a picture of the view");
    commands.bind("Ctrl+Q", "quit");
}

}  // namespace triscope
