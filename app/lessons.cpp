#include <fmt/format.h>

#include "app/console.h"
#include "app/options.h"
#include "app/subcommands.h"
#include "base/text.h"
#include "learn/lesson.h"
#include "pick/json.h"

namespace triscope {

Action add_lessons(CLI::App& app) {
    struct Arguments {
        std::vector<std::string> names;
        bool titles = false;
        bool json = false;
    };
    const auto arguments = std::make_shared<Arguments>();
    app.description("List the built-in lessons, or check lesson files of your own");
    app.add_option("FILE", arguments->names, "Lesson files to check");
    app.add_flag("--titles", arguments->titles, "Give each lesson's title and number of steps too");
    add_json_flag(app, arguments->json);

    return [arguments] {
        const bool titles = arguments->titles || !arguments->names.empty();
        if (arguments->names.empty())
            for (const auto& entry : learn::built_in_lessons())
                arguments->names.push_back(entry.name);

        return report_each(arguments->names, [&](const std::string& name) {
            const learn::Lesson lesson = learn::load_lesson(name);
            if (arguments->json)
                return json_line({{"name", name},
                                  {"title", lesson.title},
                                  {"summary", lesson.summary},
                                  {"steps", lesson.steps.size()}});
            if (!titles) return printable(name);
            return printable(fmt::format("{:<14} {} ({})", name, lesson.title,
                                         counted(lesson.steps.size(), "step")));
        });
    };
}

}  // namespace triscope
