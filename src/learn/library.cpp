#include "base/embedded.h"
#include "base/os/input_file.h"
#include "base/text.h"
#include "learn/fields.h"
#include "learn/lesson.h"

namespace triscope::learn {
namespace {

constexpr std::string_view lesson_folder = "assets/lessons/";
constexpr uint64_t largest_lesson = 256 << 10;

/// "assets/lessons/03-areas.lesson" is the lesson "areas".
LessonEntry entry_of(std::string_view file) {
    const std::string stem = std::filesystem::path(file).stem().string();
    LessonEntry entry{stem.substr(stem.find('-') + 1)};
    for (const Field& field : read_fields(embedded(file))) {
        if (field.key == "title") entry.title = field.value;
        if (field.key == "summary") entry.summary = field.value;
    }
    return entry;
}

}  // namespace

const std::vector<LessonEntry>& built_in_lessons() {
    static const std::vector<LessonEntry> entries = [] {
        std::vector<LessonEntry> list;
        for (const std::string_view file : embedded_names(lesson_folder))
            list.push_back(entry_of(file));
        return list;
    }();
    return entries;
}

Lesson load_lesson(const std::string& name) {
    const auto& entries = built_in_lessons();
    for (size_t i = 0; i < entries.size(); ++i)
        if (lowercase(name) == entries[i].name || name == std::to_string(i + 1))
            return parse_lesson(embedded(embedded_names(lesson_folder)[i]), entries[i].name);

    std::error_code ignored;
    if (!std::filesystem::exists(name, ignored))
        fail("{}: no such lesson or file; \"triscope lessons\" lists the lessons", name);
    const InputFile file(name);
    if (file.size() > largest_lesson) fail("{}: a lesson file may hold at most 256 KiB", name);
    Lesson lesson = parse_lesson(as_text(file.read_all()), name);
    lesson.name = std::filesystem::absolute(name).lexically_normal().string();
    return lesson;
}

}  // namespace triscope::learn
