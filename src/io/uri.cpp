#include "io/uri.h"

#include <array>
#include <charconv>

#include "base/error.h"
#include "io/tokenizer.h"

namespace triscope {
namespace {

std::string percent_decoded(std::string_view text) {
    std::string result;
    for (size_t i = 0; i < text.size(); ++i) {
        uint8_t byte = 0;
        const char* digits = text.data() + i + 1;
        const bool escape = text[i] == '%' && i + 2 < text.size() &&
                            std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        result += escape ? static_cast<char>(byte) : text[i];
        if (escape) i += 2;
    }
    return result;
}

}  // namespace

std::string uri_file_name(std::string_view uri, const std::filesystem::path& folder) {
    const std::string decoded = percent_decoded(uri);
    // Some exporters forget to encode a percent sign.
    std::error_code error;
    const bool literal = !std::filesystem::exists(folder / decoded, error) &&
                         std::filesystem::exists(folder / uri, error);
    return literal ? std::string(uri) : decoded;
}

Buffer<char> data_uri_bytes(std::string_view uri) {
    const size_t comma = uri.find(',');
    if (comma == std::string_view::npos || !uri.substr(0, comma).ends_with(";base64"))
        fail("expected a data URI in base64, found {}", quoted_excerpt(uri));

    constexpr std::string_view alphabet =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<uint8_t, 256> values{};
    values.fill(64);
    for (size_t i = 0; i < alphabet.size(); ++i) values[static_cast<uint8_t>(alphabet[i])] = i;
    values['-'] = 62;  // The alphabet for URLs.
    values['_'] = 63;

    Buffer<char> bytes(uri.size() / 4 * 3);
    char* out = bytes.data();
    uint32_t bits = 0;
    int count = 0;
    for (size_t i = comma + 1; i < uri.size(); ++i) {
        const auto c = static_cast<uint8_t>(uri[i]);
        if (values[c] == 64) {
            if (c == '=' || c <= ' ') continue;
            fail("expected base64 at character {} of a data URI, found {}", i,
                 quoted_excerpt(uri.substr(i)));
        }
        bits = bits << 6 | values[c];
        count += 6;
        if (count >= 8) *out++ = static_cast<char>(bits >> (count -= 8));
    }
    bytes.resize(out - bytes.data());
    return bytes;
}

}  // namespace triscope
