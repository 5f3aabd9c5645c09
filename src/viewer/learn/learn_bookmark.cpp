#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "learn/edits.h"
#include "viewer/learn/learn_mode.h"

namespace triscope::learn {

void LearnMode::save(nlohmann::ordered_json& json) const {
    if (!fitted_) return;
    if (const Lesson* lesson = course_.lesson()) {
        if (const auto seed = course_.drill_seed())
            json["drill"] = *seed;
        else
            json["lesson"] = lesson->name;
        json["step"] = course_.step_number() + 1;
        json["settled"] = course_.attempt()->settled;
    }
    json["show"] = views_text(course_.views());
    for (const auto& [key, value] : edits_of(course_.figure()))
        json["figure"].push_back(fmt::format("{} {}", key, value));
}

void LearnMode::restore(const nlohmann::ordered_json& json) {
    Course course;
    const size_t step = json.value("step", uint32_t{1}) - size_t{1};
    if (json.contains("lesson")) course.open(load_lesson(json["lesson"].get<std::string>()), step);
    if (json.contains("drill")) course.open_drill(json["drill"].get<uint32_t>(), step);
    if (course.lesson() && json.value("settled", false)) course.show_answer();

    Figure figure = course.figure();
    for (const auto& line : json.at("figure")) apply_edits(figure, line.get<std::string>());
    if (!course.locked()) course.playground().change(std::move(figure));
    course.set_views(read_views(json.at("show").get<std::string>()));
    course_ = std::move(course);
    in_playground_ = true;
    preset_.clear();
    present();
}

}  // namespace triscope::learn
