#include "app/camera_options.h"
#include "app/console.h"
#include "app/options.h"
#include "app/subcommands.h"
#include "app/window_session.h"
#include "base/os/heap.h"
#include "base/os/input_file.h"
#include "viewer/shared_commands.h"

namespace triscope {

Action add_window(CLI::App& app) {
    const auto options = std::make_shared<WindowOptions>();
    app.add_option("file", options->file, "A model or a bookmark to open in the window")
        ->type_name("FILE");
    app.add_flag("--print-picks", options->print_picks,
                 "Print each click's pick as a line of JSON");
    app.add_flag("--print-timings", options->print_timings,
                 "On closing, print how quickly the window answered");
    app.add_option("--script", options->script, "Run the commands in this file")->type_name("FILE");
    app.add_option("--lesson", options->lesson, "Start in a lesson, by its name or file")
        ->type_name("NAME");
    add_load_options(app, options->load);
    add_camera_options(app, options->camera);
    return [options] {
        // What can be refused at once is, before a window flashes up.
        if (!options->file.empty()) static_cast<void>(InputFile(options->file));
        requested_camera(options->camera, {dvec3(-1), dvec3(1)}, UpAxis::y);
        warm_heap();
        run_window(*options);
        return status_done;
    };
}

Action add_commands(CLI::App& app) {
    app.description("List the commands that --script, the keys and the menus use");
    return [] {
        std::string reference = command_reference(Viewer().commands());
        reference.pop_back();
        print_line(reference);
        return status_done;
    };
}

}  // namespace triscope
