// Changing bytes blindly gives little but syntax errors. Most mutations here swap one JSON value for another.

#include <algorithm>
#include <array>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* bytes, std::size_t size, std::size_t capacity);

namespace fw::test {
namespace {

constexpr std::array oddValues{"null",        "true",
                               "false",       "[]",
                               "{}",          "\"\"",
                               "0",           "1",
                               "2",           "3",
                               "7",           "-1",
                               "0.5",         "255",
                               "1e-320",      "1e9",
                               "1e38",        "-1e308",
                               "2147483647",  "-2147483648",
                               "4294967295",  "18446744073709551615",
                               "\"\\u0000\"", "\"../$#/\""};

/// Every value and key of what is roughly JSON.
std::vector<std::string_view> valuesIn(std::string_view text) {
    std::vector<std::string_view> values;
    std::vector<std::size_t> open;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::size_t start = at;
        if (text[at] == '[' || text[at] == '{') {
            open.push_back(at);
        } else if ((text[at] == ']' || text[at] == '}') && !open.empty()) {
            values.push_back(text.substr(open.back(), at + 1 - open.back()));
            open.pop_back();
        } else if (text[at] == '"' || text[at] == '-' || std::isalnum(static_cast<unsigned char>(text[at])) != 0) {
            at = text[at] == '"' ? text.find('"', at + 1) : text.find_first_of(",]} \n", at) - 1;
            at = std::min(at, text.size() - 1);
            values.push_back(text.substr(start, at + 1 - start));
        }
    }
    return values;
}

} // namespace
} // namespace fw::test

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* bytes, std::size_t size, std::size_t capacity,
                                               unsigned seed) {
    std::mt19937 random(seed);
    const std::string text(reinterpret_cast<const char*>(bytes), size);
    const auto values = fw::test::valuesIn(text);
    if (values.empty() || random() % 4 == 0) {
        return LLVMFuzzerMutate(bytes, size, capacity);
    }
    const auto pick = [&](const auto& list) { return std::string_view(list[random() % list.size()]); };
    const std::string_view old = pick(values);
    std::string_view chosen = pick(fw::test::oddValues);
    // A key or a text is best replaced by another, such as an id that exists.
    const bool isText = old.starts_with('"');
    for (auto tries = isText ? 8 : random() % 2; tries > 0 && !(isText && chosen.starts_with('"')); --tries) {
        chosen = pick(values);
    }
    const std::string changed = std::string(text).replace(old.data() - text.data(), old.size(), chosen);
    size = std::min(changed.size(), capacity);
    std::copy_n(changed.begin(), size, bytes);
    return size;
}
