#include "io/gltf/json.h"

#include <algorithm>
#include <charconv>

#include "io/limits.h"
#include "io/text_file.h"

namespace triscope {

class JsonTree::Parser {
public:
    explicit Parser(JsonTree& tree) : tree_(tree), all_(as_text(tree.text_)), rest_(all_) {
        check_limit(all_.size(), max_json_bytes, "bytes of JSON");
        // Values point at one another, so they must never move. Each but the root follows one of
        // these marks.
        size_t most = 1;
        for (const char mark : {',', ':', '[', '{'}) most += count_bytes(all_, mark);
        tree.values_.reserve(most);
    }

    JsonValue document() {
        const JsonValue root = value(1);
        if (skip_blanks()) expected("the end of the JSON");
        return root;
    }

private:
    using Kind = JsonValue::Kind;

    [[noreturn]] void expected(const char* what) const {
        const std::string_view before = all_.substr(0, all_.size() - rest_.size());
        const std::string place = fmt::format("line {}, byte {} of the JSON",
                                              1 + count_bytes(before, '\n'), before.size());
        if (rest_.empty()) fail("{}: expected {}, but the text ends: it is truncated", place, what);
        fail("{}: expected {}, found {}", place, what,
             quoted_excerpt(rest_.substr(0, rest_.find('\n', 1))));
    }

    bool take(std::string_view word) {
        if (!rest_.starts_with(word)) return false;
        rest_.remove_prefix(word.size());
        return true;
    }

    /// Returns whether anything is left.
    bool skip_blanks() {
        while (!rest_.empty()) {
            if (static_cast<unsigned char>(rest_[0]) <= ' ')
                rest_.remove_prefix(1);
            else if (rest_[0] != '/' || !skip_comment())
                return true;
        }
        return false;
    }

    bool skip_comment() {
        const std::string_view end = take("//") ? "\n" : take("/*") ? "*/" : "";
        rest_.remove_prefix(std::min(rest_.find(end), rest_.size()));
        take(end);
        return !end.empty();
    }

    bool take_mark(char mark) { return skip_blanks() && take({&mark, 1}); }

    JsonValue value(size_t depth) {
        if (take_mark('"')) return string();
        if (take("[")) return container(Kind::array, depth);
        if (take("{")) return container(Kind::object, depth);
        if (take("true")) return {Kind::boolean, 1, {}};
        if (take("false")) return {Kind::boolean, 0, {}};
        if (take("null")) return {Kind::null, 0, {}};
        JsonValue result{Kind::number, 0, {}};
        const char* stop =
            fast_float::from_chars(rest_.data(), rest_.data() + rest_.size(), result.number).ptr;
        if (stop == rest_.data()) expected("a value");
        rest_.remove_prefix(stop - rest_.data());
        return result;
    }

    JsonValue container(Kind kind, size_t depth) {
        check_limit(depth, max_node_depth, "levels of JSON");
        const char close = kind == Kind::array ? ']' : '}';
        const size_t first = open_.size();
        for (bool follows = false; !take_mark(close); follows = true) {
            if (follows && !take(","))
                expected(kind == Kind::array ? "a comma or ]" : "a comma or }");
            if (follows && take_mark(close)) break;
            if (kind == Kind::object) {
                if (!take("\"")) expected("a name in double quotes");
                open_.push_back(string());
                if (!take_mark(':')) expected("a colon");
            }
            open_.push_back(value(depth + 1));
        }
        Buffer<JsonValue>& values = tree_.values_;
        const JsonValue result{kind,
                               static_cast<uint32_t>(open_.size() - first),
                               {.items = values.data() + values.size()}};
        for (size_t i = first; i < open_.size(); ++i) values.push_back(open_[i]);
        open_.resize(first);
        return result;
    }

    JsonValue string() {
        std::string_view text = rest_.substr(0, rest_.find('"'));
        if (text.find('\\') == std::string_view::npos) {
            rest_.remove_prefix(text.size());
        } else {
            std::string& copy = tree_.unescaped_.emplace_back();
            while (!rest_.empty() && rest_[0] != '"') append_character(copy);
            text = copy;
        }
        if (!take("\"")) expected("a closing quote");
        return {Kind::string, static_cast<uint32_t>(text.size()), {.text = text.data()}};
    }

    void append_character(std::string& text) {
        constexpr std::string_view letters = "\"\\/bfnrt";
        if (take("\\u")) return append_code_point(text);
        if (!take("\\")) {
            text += rest_[0];
        } else if (const size_t i = rest_.empty() ? letters.size() : letters.find(rest_[0]);
                   i < letters.size()) {
            text += "\"\\/\b\f\n\r\t"[i];
        } else {
            expected("an escape such as \\\\ or \\n");
        }
        rest_.remove_prefix(1);
    }

    uint32_t hex_digits() {
        uint16_t unit = 0;
        if (rest_.size() < 4 ||
            std::from_chars(rest_.data(), rest_.data() + 4, unit, 16).ptr != rest_.data() + 4)
            expected("four hexadecimal digits");
        rest_.remove_prefix(4);
        return unit;
    }

    void append_code_point(std::string& text) {
        uint32_t code = hex_digits();
        if (code >> 10 == 0xd800 >> 10 && take("\\u"))
            code = 0x10000 + ((code & 0x3ff) << 10 | (hex_digits() & 0x3ff));
        // UTF-8: a lead byte that gives the length, then six bits a byte.
        const int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
        text += static_cast<char>((more > 0 ? 0xff80 >> more : 0) | code >> 6 * more);
        for (int i = more - 1; i >= 0; --i)
            text += static_cast<char>(0x80 | (code >> 6 * i & 0x3f));
    }

    JsonTree& tree_;
    std::string_view all_, rest_;
    Buffer<JsonValue> open_;  ///< The items so far of the containers that are not yet closed.
};

JsonTree::JsonTree(Buffer<char> text) : text_(std::move(text)) {
    const JsonValue root = Parser(*this).document();
    values_.push_back(root);
}

std::string JsonTree::path_to(const JsonValue& value) const {
    using Kind = JsonValue::Kind;
    if (parents_.empty()) {
        parents_.resize(values_.size());
        for (const JsonValue& parent : values_)
            if (parent.kind == Kind::array || parent.kind == Kind::object)
                std::fill_n(&parents_[parent.items - values_.data()], parent.size, &parent);
    }
    const JsonValue* parent = parents_[&value - values_.data()];
    if (!parent) return {};
    const size_t i = &value - parent->items;
    if (parent->kind == Kind::array) return fmt::format("{}[{}]", path_to(*parent), i);
    return fmt::format("{}.{}", path_to(*parent), parent->items[i - 1].string().substr(0, 60));
}

}  // namespace triscope
