#include "explain/ray_text.h"

#include <map>

#include "base/error.h"
#include "base/text.h"
#include "explain/ray_tokens.h"
#include "pick/picker.h"

namespace triscope {
namespace {

enum class RayPart : uint8_t { origin, direction, target, tmin, tmax, both };

constexpr std::array<std::string_view, 6> ray_part_names = {
    "the origin", "the direction", "the target", "tmin", "tmax", "the ray"};

/// The labels of each part, less underscores, dots and a leading "ray" or "m".
constexpr std::array<std::string_view, 5> ray_part_labels = {
    " o ro org orig origin pos position from start eye source ", " d rd dir direction ",
    " to end target lookat ", " tmin mint tnear near mindistance ",
    " tmax maxt tfar far maxdistance "};

struct RayLabel {
    RayPart part = RayPart::both;
    int axis = -1;  ///< If it names one coordinate, as `org_x` and `dy` do.
};

std::optional<RayLabel> ray_label(std::string_view word) {
    for (const std::string_view prefix : {"", "ray", "m"}) {
        if (!word.starts_with(prefix) || word.size() == prefix.size()) continue;
        const std::string_view rest = word.substr(prefix.size());
        const int axis = rest.back() >= 'x' ? rest.back() - 'x' : -1;
        for (size_t part = 0; part < ray_part_labels.size(); ++part) {
            const auto lists = [&](std::string_view label) {
                return ray_part_labels[part].find(fmt::format(" {} ", label)) != std::string::npos;
            };
            if (lists(rest)) return RayLabel{static_cast<RayPart>(part)};
            if (part < 3 && axis >= 0 && lists(rest.substr(0, rest.size() - 1)))
                return RayLabel{static_cast<RayPart>(part), axis};
        }
    }
    return std::nullopt;
}

/// Sorts the numbers of a text under the labels that precede them.
class RayReader {
public:
    explicit RayReader(const std::vector<RayToken>& tokens) {
        for (size_t i = 0; i < tokens.size(); ++i) {
            const RayToken* next = i + 1 < tokens.size() ? &tokens[i + 1] : nullptr;
            if (tokens[i].word.empty())
                take_number(tokens[i]);
            else if (tokens[i].word == "cullback")
                cull_back_ = !next || next->word != "false";
            else
                take_word(tokens[i].word);
        }
    }

    Ray ray() {
        if (!has(RayPart::origin) && !has(RayPart::direction) && !has(RayPart::target))
            share_out_bare_numbers();
        Ray result{vector(RayPart::origin)};
        result.direction = has(RayPart::target) && !has(RayPart::direction)
                               ? vector(RayPart::target) - result.origin
                               : vector(RayPart::direction);
        if (has(RayPart::tmin)) result.tmin = numbers(RayPart::tmin, 1)[0];
        if (has(RayPart::tmax)) result.tmax = numbers(RayPart::tmax, 1)[0];
        result.cull_back = cull_back_;
        return result;
    }

private:
    bool has(RayPart part) { return !parts_[part].empty(); }
    static size_t size_of(RayPart part) {
        return part == RayPart::both ? 6 : (part < RayPart::tmin ? 3 : 1);
    }

    void take_word(const std::string& word) {
        const bool filled = label_ && parts_[label_->part].size() >= size_of(label_->part);
        // A debugger lists each member of a union: x = 1, r = 1, s = 1.
        alias_ = label_ && word.size() == 1 &&
                 std::string_view("rgbstpw").find(word) != std::string::npos;
        if (word == "--ray") {
            label_ = RayLabel{};
            for (const RayPart part :
                 {RayPart::origin, RayPart::direction, RayPart::target, RayPart::both})
                parts_.erase(part);
        } else if (const auto label = ray_label(word)) {
            label_ = label;
        } else if (label_ && label_->axis < 0 && word.size() == 1 && word[0] >= 'x') {
            label_->axis = word[0] - 'x';
        } else if (filled || word == "null" || word.starts_with("--")) {
            label_.reset();
            finished_ = true;
        }
    }

    void take_number(const RayToken& token) {
        if (std::exchange(alias_, false)) return;
        if (!label_) {
            if (!finished_) parts_[RayPart::both].push_back(token);
            return;
        }
        auto& part = parts_[label_->part];
        const int axis = std::exchange(label_->axis, -1);
        if (axis >= 0 && axis != static_cast<int>(part.size()))
            fail("the coordinates of {} must come once each, in the order x, y, z",
                 ray_part_names[static_cast<size_t>(label_->part)]);
        part.push_back(token);
    }

    std::vector<double> numbers(RayPart part, size_t count) {
        std::vector<double> values;
        for (const RayToken& token : parts_[part]) values.push_back(token.number);
        // A homogeneous point ends in 1, and a direction in 0.
        if (count == 3 && values.size() == 4 && values[3] == (part == RayPart::direction ? 0 : 1))
            values.pop_back();
        if (values.size() != count)
            fail("expected {} for {}, found {}", counted(count, "number"),
                 ray_part_names[static_cast<size_t>(part)], values.size());
        return values;
    }

    dvec3 vector(RayPart part) {
        const std::vector<double> n = numbers(part, 3);
        return {n[0], n[1], n[2]};
    }

    /// Six numbers, or eight whose brackets show where tmin and tmax are.
    void share_out_bare_numbers() {
        const std::vector<RayToken> all = parts_[RayPart::both];
        const auto starts_group = [&](size_t i) { return all[i].group != all[i - 1].group; };
        const auto is_vector = [&](size_t i) {
            return starts_group(i) && !starts_group(i + 1) && !starts_group(i + 2) &&
                   starts_group(i + 3);
        };
        std::string_view layout;  // A RayPart for each number.
        if (all.size() == 6)
            layout = "000111";
        else if (all.size() == 8 && is_vector(3))
            layout = "00011134";
        else if (all.size() == 8 && is_vector(4))
            layout = "00031114";
        else
            fail("expected 6 numbers, origin then direction, but found {}{}", all.size(),
                 all.size() > 6 ? "; label them origin, direction, tmin and tmax" : "");
        for (size_t i = 0; i < all.size(); ++i)
            parts_[static_cast<RayPart>(layout[i] - '0')].push_back(all[i]);
    }

    std::map<RayPart, std::vector<RayToken>> parts_;
    std::optional<RayLabel> label_;
    bool alias_ = false;     ///< Whether the next number repeats one under another name.
    bool finished_ = false;  ///< Whether numbers with no label now belong to something else.
    bool cull_back_ = false;
};

/// The value of the "ray" member, if the text is JSON that has one.
std::string_view ray_member(std::string_view text) {
    const size_t key = text.find("\"ray\":");
    if (key == std::string::npos) return text;
    int depth = 0;
    for (size_t i = key; i < text.size(); ++i) {
        depth += text[i] == '{' || text[i] == '[';
        if ((text[i] == '}' || text[i] == ']') && --depth == 0) return text.substr(key, i - key);
    }
    return text;
}

}  // namespace

Ray parse_ray(std::string_view text) {
    text = ray_member(text);
    if (text.size() > 65536) fail("that is too long to be a ray");
    const auto read = [&](bool decimal_commas) {
        return RayReader(ray_tokens(text, decimal_commas)).ray();
    };
    const Ray ray = [&] {
        try {
            return read(may_have_decimal_commas(text));
        } catch (const Error&) {
            return read(false);
        }
    }();
    require_valid(ray);
    return ray;
}

}  // namespace triscope
