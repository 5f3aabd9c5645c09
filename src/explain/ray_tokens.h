#pragma once

#include <string>
#include <vector>

namespace triscope {

/// A word or a number of pasted text. Punctuation is dropped.
struct RayToken {
    std::string word;  ///< In lower case, without underscores; empty for a number.
    double number = 0;
    int group = 0;  ///< How many brackets come before it.
};

/// Digits that belong to a name or a type, as in `vec3`, `$1`, `o[3]` and `vec<3, float>`, are not
/// numbers.
std::vector<RayToken> ray_tokens(std::string_view text, bool decimal_commas);

/// Whether some number has one comma between its digits, and none has a point or a second comma.
bool may_have_decimal_commas(std::string_view text);

}  // namespace triscope
