#pragma once

#include <concepts>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "geometry/vector.h"

// Keys, menus, panels, scripts, lessons and tests all change the viewer through lines of text such
// as `shading flat` or `look-at 0,0,5 0,0,0`.

namespace triscope {

/// One argument of a command. It is checked before the command runs.
struct Param {
    enum class Kind : uint8_t { number, integer, numbers, choice, toggle, text, input, output };

    Kind kind = Kind::text;
    std::string name;
    double least = 0, most = 0;
    size_t count = 1;
    /// For a file to read, the extensions to list; for one to write, the name to suggest.
    std::vector<std::string> choices;
    bool required = true;

    /// Finite, unless `least` or `most` is infinite.
    static Param number(std::string name, double least = -std::numeric_limits<double>::max(),
                        double most = std::numeric_limits<double>::max());
    static Param integer(std::string name, double least = 0, double most = 0xfffffffe);
    /// Finite numbers with commas between them.
    static Param numbers(std::string name, size_t count);
    static Param vector(std::string name) { return numbers(std::move(name), 3); }
    static Param choice(std::vector<std::string> choices);
    template <class Names>
    static Param choice_of(const Names& names) {
        return choice(std::vector<std::string>(names.begin(), names.end()));
    }
    /// `on`, `off`, or nothing to flip.
    static Param toggle();
    /// One word or quoted string; in last place, the rest of the line.
    static Param text(std::string name);
    /// A path, in last place. Where it is left out, the window asks for it in a file dialog.
    static Param input_file(std::vector<std::string> extensions);
    static Param output_file(std::string suggested_name);

    Param optional() const;
};

/// A command's checked arguments, by position.
struct Args {
    struct Value {
        std::string text;
        std::vector<double> numbers;
    };
    std::vector<Value> values;

    bool has(size_t i) const { return i < values.size(); }
    const std::string& text(size_t i) const { return values.at(i).text; }
    std::filesystem::path path(size_t i) const { return text(i); }
    const std::vector<double>& numbers(size_t i) const { return values.at(i).numbers; }
    double number(size_t i) const { return numbers(i).at(0); }
    int64_t integer(size_t i) const { return static_cast<int64_t>(number(i)); }
    dvec2 pair(size_t i) const { return {number(i), numbers(i).at(1)}; }
    dvec3 vector(size_t i) const { return {pair(i), numbers(i).at(2)}; }
    bool toggle(size_t i, bool now) const { return has(i) ? text(i) == "on" : !now; }

    /// Which of the choices it is, as an index or an enum in the same order.
    template <class Index = size_t>
    Index choice(size_t i) const {
        return static_cast<Index>(integer(i));
    }
};

struct Command {
    std::string name;
    std::vector<Param> params;
    std::string help;
    std::function<void(const Args&)> run;  ///< Throws Error to refuse, and then changes nothing.
    std::string group;                     ///< A mode's name, or a heading in the reference.

    /// "select face|triangle|vertex ID [INSTANCE]"
    std::string usage() const;
    /// Whether `args` lacks only the path that a file dialog can ask for.
    bool needs_file(const Args& args) const;
};

/// A key such as "E", "Ctrl+Shift+O", "F12", "Left", "Space" or "[".
struct Binding {
    std::string key, command, help;
    std::string group;  ///< If a mode's name, the key works only in that mode.
};

class Commands {
public:
    /// Files what is added from now on under `group`.
    void begin_group(std::string group) { group_ = std::move(group); }

    /// Names are unique across modes. `help` is one line, with no full stop.
    void add(std::string name, std::vector<Param> params, std::string help,
             std::function<void(const Args&)> run);

    /// Adds `name [on|off]` for a flag that outlives the registry.
    void add_toggle(std::string name, bool& flag, std::string help);

    /// Binds a key to a command that has been added. `help` is for the list of keys, where keys in
    /// a row with the same help share a line; it defaults to the command's.
    void bind(std::string key, std::string command, std::string help = {});

    /// The command a line starts with, or null.
    const Command* find(std::string_view line) const;

    /// The command of a line, and its arguments. Throws Error.
    std::pair<const Command*, Args> parse(std::string_view line) const;

    const std::vector<Command>& all() const { return commands_; }
    const std::vector<Binding>& bindings() const { return bindings_; }

private:
    std::vector<Command> commands_;
    std::vector<Binding> bindings_;
    std::string group_;
};

/// A value as one argument that reads back exactly. Text is quoted where it has to be.
std::string argument(std::string_view text);
std::string argument(double number);
template <std::integral T>
std::string argument(T value) {
    if constexpr (std::same_as<T, bool>) return value ? "on" : "off";
    return std::to_string(value);
}
template <int N>
std::string argument(const glm::vec<N, double>& v) {
    return exact_text(v, ",");
}

/// command("select", "face", 12) is "select face 12".
template <class... Values>
std::string command(std::string_view name, const Values&... values) {
    return (std::string(name) + ... + (" " + argument(values)));
}

}  // namespace triscope
