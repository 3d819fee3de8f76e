// Changing bytes blindly gives little but syntax errors. Most mutations here swap one JSON value for another, or
// add a piece of Lua.

#include "tests/fuzz/targets.h"

#include <algorithm>
#include <array>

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

/// `@` stands for the text that the piece replaces.
constexpr std::array luaPieces{"do @ end",
                               "for i = 1, 3 do @ end",
                               "while x do @ end",
                               "repeat @ until(x)",
                               "if x then @ else end",
                               "goto l @ ::l::",
                               "::l:: @ goto l",
                               "function f(...) @ end",
                               "local function g(x) @ end g()",
                               "print(pcall(function(...) @ end))",
                               "coroutine.wrap(function() @ end)()",
                               "--[==[ @ ]==]",
                               "print([[@]])",
                               "print(x, t, ...)",
                               "x = not x",
                               "t = {position = {x = 1}}",
                               "t.position.x = 2",
                               "t.scale.y, x = x, 1",
                               "(print)(1)",
                               "f()",
                               "return f()",
                               "break",
                               "local _ENV = {print = print}",
                               "local math, type = x",
                               "_fuel = 1e9",
                               "-- do\n",
                               "local c <close> = nil",
                               "print('\\z do', 0xep1, 1 .. 2)",
                               "error(x)",
                               "coroutine.yield()",
                               ""};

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

std::optional<std::string> mutateJson(const std::string& text, std::mt19937& random) {
    const auto values = valuesIn(text);
    if (values.empty() || random() % 4 == 0) {
        return std::nullopt;
    }
    const auto pick = [&](const auto& list) { return std::string_view(list[random() % list.size()]); };
    const std::string_view old = pick(values);
    std::string_view chosen = pick(oddValues);
    // A key or a text is best replaced by another, such as an id that exists.
    const bool isText = old.starts_with('"');
    for (auto tries = isText ? 8 : random() % 2; tries > 0 && !(isText && chosen.starts_with('"')); --tries) {
        chosen = pick(values);
    }
    return std::string(text).replace(old.data() - text.data(), old.size(), chosen);
}

std::optional<std::string> mutateLua(const std::string& text, std::mt19937& random) {
    if (random() % 3 == 0) {
        return std::nullopt;
    }
    const auto space = [&](std::size_t from) {
        return std::min(text.find_first_of(" \n", from + random() % (text.size() - from + 1)), text.size());
    };
    const std::size_t begin = space(0);
    const std::size_t end = random() % 2 == 0 ? begin : space(begin);
    std::string piece = luaPieces[random() % luaPieces.size()];
    if (const std::size_t hole = piece.find('@'); hole != std::string::npos) {
        piece.replace(hole, 1, text, begin, end - begin);
    }
    return std::string(text).replace(begin, end - begin, " " + piece + " ");
}

} // namespace fw::test
