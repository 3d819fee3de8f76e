#include "core/references/token_text.h"

#include <lua.hpp>

#include <algorithm>
#include <array>
#include <memory>

namespace fw {

bool isStringToken(std::string_view token) {
    return token.size() > 1 && (token[0] == '"' || token[0] == '\'' || token[0] == '[');
}

bool isNameToken(std::string_view token) {
    const char first = token.empty() ? ' ' : token[0];
    return first == '_' || (first >= 'a' && first <= 'z') || (first >= 'A' && first <= 'Z');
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

} // namespace fw
