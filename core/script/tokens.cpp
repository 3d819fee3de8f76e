#include "core/script/tokens.h"

#include <lua.hpp>

#include <algorithm>
#include <array>
#include <memory>

namespace fw::lua {
namespace {

bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

// Each of these gives the length of what `text` begins with.

/// 0 unless it begins with `[[`, `[=[` and so on.
std::size_t longBracketLength(std::string_view text) {
    const std::size_t second = text.find_first_not_of('=', 1);
    if (!text.starts_with('[') || second == std::string_view::npos || text[second] != '[') {
        return 0;
    }
    const std::string closing = "]" + std::string(second - 1, '=') + "]";
    const std::size_t end = text.find(closing, second + 1);
    return end == std::string_view::npos ? text.size() : end + closing.size();
}

std::size_t commentLength(std::string_view text) {
    const std::size_t bracket = longBracketLength(text.substr(2));
    return bracket > 0 ? bracket + 2 : text.find_first_of("\r\n");
}

std::size_t quotedLength(std::string_view text) {
    std::size_t at = 1;
    while (at < text.size() && text[at] != text[0]) {
        at += text[at] == '\\' ? 2 : 1;
    }
    return at + 1;
}

std::size_t wordLength(std::string_view text) {
    return static_cast<std::size_t>(std::ranges::find_if_not(text, isWordPart) - text.begin());
}

std::size_t numeralLength(std::string_view text) {
    const std::string_view exponents = text.starts_with("0x") || text.starts_with("0X") ? "pP" : "eE";
    const auto continues = [&](std::size_t at) {
        const bool isSign = text[at] == '+' || text[at] == '-';
        return isSign ? exponents.find(text[at - 1]) != std::string_view::npos
                      : isWordPart(text[at]) || text[at] == '.';
    };
    std::size_t length = 1;
    while (length < text.size() && continues(length)) {
        ++length;
    }
    return length;
}

std::size_t tokenLength(std::string_view text) {
    if (isDigit(text[0]) || (text[0] == '.' && text.size() > 1 && isDigit(text[1]))) {
        return numeralLength(text);
    }
    if (isWordPart(text[0])) {
        return wordLength(text);
    }
    if (text[0] == '"' || text[0] == '\'') {
        return quotedLength(text);
    }
    if (text.starts_with("--")) {
        return commentLength(text);
    }
    for (const std::string_view symbol : {"...", "..", "==", "~=", "<=", ">=", "<<", ">>", "//", "::"}) {
        if (text[0] == symbol[0] && text.starts_with(symbol)) {
            return symbol.size();
        }
    }
    return std::max<std::size_t>(longBracketLength(text), 1);
}

} // namespace

Tokens::Tokens(std::string_view source) : start_(source.data()) {
    int line = 1;
    while (!source.empty()) {
        const std::string_view text = source.substr(0, tokenLength(source));
        if (isNameToken(text)) {
            uses_[text].push_back(tokens_.size());
        }
        if (static_cast<unsigned char>(text[0]) > ' ' && !text.starts_with("--")) {
            tokens_.push_back({text, line});
        }
        line += static_cast<int>(std::ranges::count(text, '\n'));
        source.remove_prefix(text.size());
    }
    lineCount_ = line;
}

std::span<const std::size_t> Tokens::usesOf(std::string_view word) const {
    const auto found = uses_.find(word);
    return found == uses_.end() ? std::span<const std::size_t>{} : found->second;
}

std::size_t Tokens::firstUse(std::string_view word, std::size_t from) const {
    const auto uses = usesOf(word);
    const auto found = std::ranges::lower_bound(uses, from);
    return found == uses.end() ? size() : *found;
}

std::string Tokens::unusedName(const std::string& stem) const {
    std::string name = stem;
    for (int number = 0; uses_.contains(name); ++number) {
        name = stem + std::to_string(number);
    }
    return name;
}

bool isWordPart(char c) {
    return isDigit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

bool isTokenAmong(std::string_view token, std::initializer_list<std::string_view> tokens) {
    return std::ranges::find(tokens, token) != tokens.end();
}

bool bindsTighterThanComparison(std::string_view token) {
    return isTokenAmong(token, {"..", "+", "-", "*", "/", "//", "%", "^", "#", "~", "&", "|", "<<", ">>", "not"});
}

bool isComparisonToken(std::string_view token) {
    return isTokenAmong(token, {"==", "~=", "<", ">", "<=", ">="});
}

bool isStringToken(std::string_view token) {
    return token.size() > 1 && (token[0] == '"' || token[0] == '\'' || token[0] == '[');
}

bool isNameToken(std::string_view token) {
    return !token.empty() && isWordPart(token[0]) && !isDigit(token[0]);
}

bool isKeywordToken(std::string_view token) {
    constexpr std::array<std::string_view, 22> keywords{
        "and", "break", "do",  "else", "elseif", "end",    "false",  "for",  "function", "goto",  "if",
        "in",  "local", "nil", "not",  "or",     "repeat", "return", "then", "true",     "until", "while"};
    return std::ranges::binary_search(keywords, token);
}

std::optional<std::string> decodeString(std::string_view token) {
    if (!isStringToken(token)) {
        return std::nullopt;
    }
    if (token.front() == token.back() && token.find_first_of("\\\r\n") == std::string_view::npos) {
        return std::string(token.substr(1, token.size() - 2));
    }
    const std::unique_ptr<lua_State, decltype(&lua_close)> state(luaL_newstate(), &lua_close);
    const std::string chunk = "return " + std::string(token);
    if (!state || luaL_loadbufferx(state.get(), chunk.data(), chunk.size(), "", "t") != LUA_OK ||
        lua_pcall(state.get(), 0, 1, 0) != LUA_OK || lua_type(state.get(), -1) != LUA_TSTRING) {
        return std::nullopt;
    }
    std::size_t length = 0;
    const char* text = lua_tolstring(state.get(), -1, &length);
    return std::string(text, length);
}

std::string encodeString(std::string_view text, char quote) {
    std::string token(1, quote);
    for (const char letter : text) {
        if (static_cast<unsigned char>(letter) < ' ') {
            token += "\\" + std::to_string(1000 + letter).substr(1);
        } else {
            token.append(letter == quote || letter == '\\' ? 1 : 0, '\\').push_back(letter);
        }
    }
    return token + quote;
}

} // namespace fw::lua
