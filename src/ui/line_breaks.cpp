#include "ui/line_breaks.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

namespace triscope {
namespace {

/// How firmly a word holds to the one before it.
enum class Bond : uint8_t { loose, formula, parentheses };

struct BondedWord {
    std::string_view text;
    Bond bond = Bond::loose;
    float width = 0;  ///< With the space before it.
};

bool is_operator(std::string_view word) {
    constexpr std::array<std::string_view, 13> signs = {"=", "≠", "≈", "≤", "≥", "<", ">",
                                                        "+", "−", "-", "×", "·", "/"};
    return std::ranges::find(signs, word) != signs.end();
}

std::vector<BondedWord> bonded_words(std::string_view line) {
    // Longer parentheses hold prose, not a vector.
    constexpr size_t longest_group = 72;
    std::vector<BondedWord> words;
    size_t group_end = 0;
    for (size_t start = 0; start <= line.size();) {
        const size_t end = std::min(line.find(' ', start), line.size());
        BondedWord word{line.substr(start, end - start)};
        if (start < group_end)
            word.bond = Bond::parentheses;
        else if (start > 0 && (is_operator(word.text) || is_operator(words.back().text)))
            word.bond = Bond::formula;
        if (const size_t open = word.text.rfind('('); open != line.npos)
            if (const size_t length = line.substr(start + open, longest_group).find(')');
                length != line.npos)
                group_end = start + open + length + 1;
        words.push_back(word);
        start = end + 1;
    }
    return words;
}

/// The width of the longest run that starts at word `first`, holds together and fits on a line.
float run_width(const std::vector<BondedWord>& words, size_t first, float width) {
    for (const Bond broken : {Bond::loose, Bond::formula}) {
        if (broken < words[first].bond) continue;
        float run = words[first].width;
        for (size_t i = first + 1; i < words.size() && words[i].bond > broken && run <= width; ++i)
            run += words[i].width;
        if (run <= width) return run;
    }
    return words[first].width;
}

}  // namespace

std::string broken_lines(std::string_view line, float width,
                         const std::function<float(std::string_view)>& measure) {
    if (measure(line) <= width) return std::string(line);
    const float space = measure(" ");
    std::vector<BondedWord> words = bonded_words(line);
    for (BondedWord& word : words) word.width = space + measure(word.text);

    std::string lines;
    float used = 0;
    for (size_t w = 0; w < words.size(); ++w) {
        if (w > 0) {
            const bool fits = used == 0 || used + run_width(words, w, width + space) <= width;
            lines += fits ? ' ' : '\n';
            used = fits ? used + space : 0;
        }
        // A word too long for any line, such as a path, breaks between characters.
        const std::string_view word = words[w].text;
        for (size_t i = 0, next = 1; i < word.size(); i = next++) {
            while (next < word.size() && (word[next] & 0xc0) == 0x80) ++next;
            const float advance = measure(word.substr(i, next - i));
            if (used > 0 && used + advance > width + 0.5F) {
                lines += '\n';
                used = 0;
            }
            lines += word.substr(i, next - i);
            used += advance;
        }
    }
    return lines;
}

}  // namespace triscope
