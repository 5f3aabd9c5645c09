#include "viewer/command.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <iomanip>
#include <sstream>

#include "base/error.h"

namespace triscope {
namespace {

constexpr std::string_view blanks = " \t\r\n";

/// Takes a word or a quoted string off the front of `rest`. A word runs on past blanks next to a
/// comma, so that "1, 2, 3" is one.
std::string take_word(std::string_view& rest) {
    std::string word;
    if (rest.starts_with('"')) {
        std::istringstream stream{std::string(rest)};
        if (!(stream >> std::quoted(word))) fail("a quote is not closed");
        rest = trimmed(rest.substr(stream.tellg()));
        return word;
    }
    do {
        const size_t end = std::min(rest.find_first_of(blanks), rest.size());
        word += rest.substr(0, end);
        rest = trimmed(rest.substr(end));
    } while (!rest.empty() && (word.ends_with(',') || rest.starts_with(',')));
    return word;
}

bool is_file(const Param& param) {
    return param.kind == Param::Kind::input || param.kind == Param::Kind::output;
}

std::string param_name(const Param& param) {
    if (param.kind == Param::Kind::choice || param.kind == Param::Kind::toggle)
        return fmt::format("{}", fmt::join(param.choices, "|"));
    std::string name = param.name;
    for (char& c : name) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
    return name;
}

double checked_number(const Param& param, double value, const std::string& text) {
    const std::string name = param_name(param);
    if (param.kind == Param::Kind::integer && value != std::floor(value))
        fail("{}: expected a whole number, found \"{}\"", name, text);
    if (value >= param.least && value <= param.most) return value;
    if (!std::isfinite(value)) fail("{}: expected a finite number, found \"{}\"", name, text);
    if (param.most >= std::numeric_limits<double>::max())
        fail("{}: expected at least {}, found {}", name, param.least, text);
    fail("{}: expected {} to {}, found {}", name, param.least, param.most, text);
}

Args::Value checked_value(const Param& param, std::string text) {
    if (!param.choices.empty() && !is_file(param)) {
        const auto found =
            std::find_if(param.choices.begin(), param.choices.end(),
                         [&](const auto& choice) { return lowercase(choice) == lowercase(text); });
        if (found == param.choices.end())
            fail("expected {}, found \"{}\"", param_name(param), text);
        return {*found, {static_cast<double>(found - param.choices.begin())}};
    }
    if (param.kind == Param::Kind::text || is_file(param)) return {std::move(text), {}};
    std::vector<double> numbers = parse_list(text, param.count, param_name(param));
    for (const double number : numbers) checked_number(param, number, text);
    return {std::move(text), std::move(numbers)};
}

Args checked_args(const Command& command, std::string_view rest) {
    Args args;
    for (const Param& param : command.params) {
        if (rest.empty()) {
            if (param.required) fail("{} is missing", param_name(param));
            break;
        }
        const bool takes_rest = &param == &command.params.back() && !rest.starts_with('"') &&
                                (param.kind == Param::Kind::text || is_file(param));
        args.values.push_back(checked_value(
            param, takes_rest ? std::string(std::exchange(rest, {})) : take_word(rest)));
    }
    if (!rest.empty()) fail("\"{}\" is one argument too many", rest);
    return args;
}

}  // namespace

Param Param::number(std::string name, double least, double most) {
    return {.kind = Kind::number, .name = std::move(name), .least = least, .most = most};
}

Param Param::integer(std::string name, double least, double most) {
    return {.kind = Kind::integer, .name = std::move(name), .least = least, .most = most};
}

Param Param::numbers(std::string name, size_t count) {
    Param param = number(std::move(name));
    param.kind = Kind::numbers;
    param.count = count;
    return param;
}

Param Param::choice(std::vector<std::string> choices) {
    return {.kind = Kind::choice, .choices = std::move(choices)};
}

Param Param::toggle() {
    return {.kind = Kind::toggle, .choices = {"on", "off"}, .required = false};
}

Param Param::text(std::string name) { return {.kind = Kind::text, .name = std::move(name)}; }

Param Param::input_file(std::vector<std::string> extensions) {
    return {
        .kind = Kind::input, .name = "file", .choices = std::move(extensions), .required = false};
}

Param Param::output_file(std::string suggested_name) {
    return {.kind = Kind::output,
            .name = "file",
            .choices = {std::move(suggested_name)},
            .required = false};
}

Param Param::optional() const {
    Param param = *this;
    param.required = false;
    return param;
}

std::string Command::usage() const {
    std::string text = name;
    for (const Param& param : params)
        text += param.required ? " " + param_name(param) : " [" + param_name(param) + "]";
    return text;
}

bool Command::needs_file(const Args& args) const {
    return !params.empty() && is_file(params.back()) && !args.has(params.size() - 1);
}

void Commands::add(std::string name, std::vector<Param> params, std::string help,
                   std::function<void(const Args&)> run) {
    if (find(name)) throw std::logic_error("two commands are named " + name);
    commands_.push_back(
        {std::move(name), std::move(params), std::move(help), std::move(run), group_});
}

void Commands::add_toggle(std::string name, bool& flag, std::string help) {
    add(std::move(name), {Param::toggle()}, std::move(help),
        [&flag](const Args& args) { flag = args.toggle(0, flag); });
}

void Commands::bind(std::string key, std::string command, std::string help) {
    if (help.empty()) help = parse(command).first->help;
    bindings_.push_back({std::move(key), std::move(command), std::move(help), group_});
}

const Command* Commands::find(std::string_view line) const {
    line = trimmed(line);
    const std::string name = lowercase(line.substr(0, line.find_first_of(blanks)));
    const auto found = std::find_if(commands_.begin(), commands_.end(),
                                    [&](const Command& command) { return command.name == name; });
    return found == commands_.end() ? nullptr : &*found;
}

std::pair<const Command*, Args> Commands::parse(std::string_view line) const {
    line = trimmed(line);
    const std::string_view name = line.substr(0, line.find_first_of(blanks));
    const Command* command = find(name);
    if (!command) fail("there is no command \"{}\"; `triscope commands` lists them", name);
    try {
        return {command, checked_args(*command, trimmed(line.substr(name.size())))};
    } catch (const Error& error) {
        fail("{} (usage: {})", error.what(), command->usage());
    }
}

std::string argument(std::string_view text) {
    if (!text.empty() && text.find_first_of(" \t\r\n\",") == std::string_view::npos)
        return std::string(text);
    std::ostringstream stream;
    stream << std::quoted(text);
    return stream.str();
}

std::string argument(double number) { return exact_text(std::span(&number, 1)); }

}  // namespace triscope
