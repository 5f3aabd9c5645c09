#pragma once

#include <filesystem>

#include "learn/readings.h"
#include "learn/views.h"

// Prose here is paragraphs with a line end between them. One that starts with "> " is a formula.

namespace triscope::learn {

struct Question {
    enum class Kind : uint8_t {
        none,
        value,   ///< The student gives a reading, and the kernel marks it.
        goal,    ///< The student moves the figure until a claim holds.
        choice,  ///< The student picks one of the author's options.
    };

    /// A choice; or, for a value, a mistake that the author foresaw.
    struct Option {
        std::string text;
        bool right = false;
        std::string because;
        Values values;
    };

    Kind kind = Kind::none;
    std::string ask, hint;
    const Reading* reading = nullptr;
    Claim goal;
    std::vector<Option> options;
};

struct LessonStep {
    std::string title, text;
    Figure start;
    Figure answered;  ///< After the step's `change`, or its `solution`.
    Views shown;
    Views revealed;       ///< Shown as well once the question is settled.
    std::string working;  ///< The last step of the working to show, if not all.
    Question question;
    std::string why;  ///< Not yet `filled`: after a goal it speaks of the student's own figure.
};

struct Lesson {
    std::string name;  ///< What opens it: a built-in name, or a path.
    std::string title, summary;
    std::vector<LessonStep> steps;
};

/// The names that `working:` takes, in the order of the test.
constexpr std::array<std::string_view, 9> working_names = {"e1", "e2", "p", "det", "tvec",
                                                           "u",  "q",  "v", "t"};

/// Reads a lesson, and has the kernel confirm its checks and solutions. Throws an Error that
/// starts with `name` and the line.
Lesson parse_lesson(std::string_view text, const std::string& name);

struct LessonEntry {
    std::string name, title, summary;
};

/// In teaching order.
const std::vector<LessonEntry>& built_in_lessons();

/// A built-in lesson by its name or number, or else a file. Throws Error.
Lesson load_lesson(const std::string& name);

/// A one-step lesson: the same question for the same seed and number, on any machine.
Lesson drill_lesson(uint32_t seed, size_t number);

}  // namespace triscope::learn
