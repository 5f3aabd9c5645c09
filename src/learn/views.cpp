#include "learn/views.h"

#include "base/text.h"
#include "learn/words.h"

namespace triscope::learn {

Views read_views(std::string_view text) {
    const std::string words = replace_all(replace_all(lowercase(text), ",", " "), "\t", " ");
    Views views;
    for (const std::string_view word : pieces(words, " "))
        if (word != "none") views.bits.set(index_of(word, names_of(view_list), "a view"));
    return views;
}

std::string views_text(const Views& views) {
    std::string text;
    for (size_t i = 0; i < view_list.size(); ++i)
        if (views.bits[i]) text.append(text.empty() ? "" : ", ").append(view_list[i].name);
    return text.empty() ? "none" : text;
}

}  // namespace triscope::learn
