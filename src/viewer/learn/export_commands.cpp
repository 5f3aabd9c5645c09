#include <fmt/format.h>

#include "base/error.h"
#include "base/os/output_file.h"
#include "learn/edits.h"
#include "pick/camera_request.h"
#include "viewer/learn/learn_mode.h"

namespace triscope::learn {
namespace {

/// In points, so that type and lines keep their share of a picture of any size.
constexpr int diagram_width = 420;

}  // namespace

void LearnMode::add_export_commands(Commands& commands) {
    const auto drawing = [this](Diagram diagram, double aspect) {
        const Look still{course_.figure(), course_.views(), false};
        const double width = diagram_width * std::max(1.0, diagram_aspect(diagram) / aspect);
        return diagram_drawing(diagram, still, sheet_of(still.figure, still.views),
                               glm::round(dvec2(width, width * aspect)), viewer_.palette());
    };
    commands.add("learn-svg", {Param::choice_of(diagram_names), Param::output_file("diagram.svg")},
                 "Save a flat diagram as SVG", [this, drawing](const Args& args) {
                     const auto diagram = args.choice<Diagram>(0);
                     write_file(args.path(1), svg_text(drawing(diagram, diagram_aspect(diagram)),
                                                       viewer_.palette()));
                     viewer_.notify("Saved " + args.text(1));
                 });
    commands.add(
        "learn-png",
        {Param::choice_of(diagram_names), Param::text("size"), Param::output_file("diagram.png")},
        "Save a flat diagram as a PNG; SIZE is WxH", [this, drawing](const Args& args) {
            const glm::ivec2 size = parse_size(args.text(1));
            if (!viewer_.host().export_drawing) fail("learn-png needs the window");
            viewer_.host().export_drawing(
                args.path(2), drawing(args.choice<Diagram>(0), 1.0 * size.y / size.x), size);
        });
    commands.add("learn-copy", {}, "Copy the figure and its views as lines for a lesson file",
                 [this](const Args&) {
                     std::string lines;
                     for (const auto& [key, value] : edits_of(course_.figure()))
                         lines += fmt::format("{}: {}\n", key, value);
                     viewer_.copy(fmt::format("{}show: {}\n", lines, views_text(course_.views())),
                                  "the figure as lesson lines");
                 });
}

}  // namespace triscope::learn
