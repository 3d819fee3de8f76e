// Replaces the string functions that can run for long, or show an address.

#include "core/script/libraries.h"
#include "core/script/pattern.h"
#include "core/script/sandbox.h"
#include "core/script/values.h"

#include <lua.hpp>

#include <algorithm>
#include <cstring>

namespace fw::lua {
namespace {

/// A pattern with the string that it is tried on, which are the first two arguments of every function here.
class Search {
public:
    Search(lua_State* lua, std::string_view subject, std::string_view pattern, bool mayAnchor = true)
        : lua_(lua), subject_(subject), anchored_(mayAnchor && pattern.starts_with('^')),
          pattern_(lua, pattern.substr(anchored_ ? 1 : 0)) {}

    /// Finds the first match from `start` on that does not end at `previousEnd`.
    bool find(std::size_t start, std::size_t previousEnd = std::string_view::npos) {
        for (begin = start; begin <= subject_.size() && !(anchored_ && std::exchange(tried_, true)); ++begin) {
            if (const auto matched = pattern_.matchAt(subject_, begin); matched && *matched != previousEnd) {
                end = *matched;
                return true;
            }
        }
        return false;
    }

    [[nodiscard]] std::string_view matched() const { return subject_.substr(begin, end - begin); }
    [[nodiscard]] int captureCount() const { return pattern_.captureCount(); }

    /// Without captures, the whole match stands for the first.
    void pushCapture(int index) const {
        if (index == 0 && captureCount() == 0) {
            pushString(lua_, matched());
            return;
        }
        if (index >= captureCount()) {
            raise(lua_, "invalid capture index %" + std::to_string(index + 1));
        }
        const Pattern::Capture& capture = pattern_.capture(index);
        if (!capture.isClosed) {
            raise(lua_, "unfinished capture");
        }
        if (capture.isPosition) {
            lua_pushinteger(lua_, static_cast<lua_Integer>(capture.begin) + 1);
        } else {
            pushString(lua_, subject_.substr(capture.begin, capture.end - capture.begin));
        }
    }

    int pushCaptures(int atLeast) const {
        const int count = std::max(captureCount(), atLeast);
        luaL_checkstack(lua_, count, "too many captures");
        for (int index = 0; index < count; ++index) {
            pushCapture(index);
        }
        return count;
    }

    std::size_t begin = 0;
    std::size_t end = 0;

private:
    lua_State* lua_;
    std::string_view subject_;
    bool anchored_;
    bool tried_ = false;
    Pattern pattern_;
};

/// The third argument as an offset. It may lie past the end.
std::size_t startOffset(lua_State* lua, std::string_view subject) {
    const lua_Integer start = luaL_optinteger(lua, 3, 1);
    const auto length = static_cast<lua_Integer>(subject.size());
    return static_cast<std::size_t>(std::max<lua_Integer>(start < 0 ? length + start : start - 1, 0));
}

std::size_t findPlain(lua_State* lua, std::string_view subject, std::string_view wanted, std::size_t start) {
    for (std::size_t at = start; at <= subject.size(); ++at) {
        const std::size_t from = std::exchange(at, subject.find(wanted.substr(0, 1), at));
        Sandbox::of(lua).spend(1 +
                               static_cast<std::int64_t>((std::min(at, subject.size()) - from + wanted.size()) / 64));
        if (at == std::string_view::npos || subject.substr(at).starts_with(wanted)) {
            return at;
        }
    }
    return std::string_view::npos;
}

int pushSpan(lua_State* lua, std::size_t begin, std::size_t end) {
    lua_pushinteger(lua, static_cast<lua_Integer>(begin) + 1);
    lua_pushinteger(lua, static_cast<lua_Integer>(end));
    return 2;
}

int boundedFind(lua_State* lua) {
    const std::string_view subject = checkText(lua, 1);
    const std::string_view pattern = checkText(lua, 2);
    const std::size_t start = startOffset(lua, subject);
    if (lua_toboolean(lua, 4) != 0 || pattern.find_first_of("^$*+?.([%-") == std::string_view::npos) {
        const std::size_t at = findPlain(lua, subject, pattern, start);
        return at == std::string_view::npos ? pushNil(lua) : pushSpan(lua, at, at + pattern.size());
    }
    Search search(lua, subject, pattern);
    if (!search.find(start)) {
        return pushNil(lua);
    }
    pushSpan(lua, search.begin, search.end);
    return 2 + search.pushCaptures(0);
}

int boundedMatch(lua_State* lua) {
    const std::string_view subject = checkText(lua, 1);
    Search search(lua, subject, checkText(lua, 2));
    return search.find(startOffset(lua, subject)) ? search.pushCaptures(1) : pushNil(lua);
}

/// Its upvalues are the subject, the pattern, where to go on, and where the last match ended.
int nextMatch(lua_State* lua) {
    const auto offset = [lua](int upvalue) {
        return static_cast<std::size_t>(lua_tointeger(lua, lua_upvalueindex(upvalue)));
    };
    Search search(lua, textAt(lua, lua_upvalueindex(1)), textAt(lua, lua_upvalueindex(2)), false);
    if (!search.find(offset(3), offset(4))) {
        return 0;
    }
    lua_pushinteger(lua, static_cast<lua_Integer>(search.end));
    lua_copy(lua, -1, lua_upvalueindex(3));
    lua_replace(lua, lua_upvalueindex(4));
    return search.pushCaptures(1);
}

int boundedGmatch(lua_State* lua) {
    const std::size_t start = startOffset(lua, checkText(lua, 1));
    luaL_checkstring(lua, 2);
    lua_settop(lua, 2);
    lua_pushinteger(lua, static_cast<lua_Integer>(start));
    lua_pushinteger(lua, -1);
    lua_pushcclosure(lua, &nextMatch, 4);
    return 1;
}

void append(luaL_Buffer& buffer, std::string_view text) {
    Sandbox::of(buffer.L).spend(1 + static_cast<std::int64_t>(text.size() / 64));
    luaL_addlstring(&buffer, text.data(), text.size());
}

void appendTemplate(luaL_Buffer& buffer, const Search& search, std::string_view text) {
    for (std::size_t at = text.find('%'); at != std::string_view::npos; at = text.find('%')) {
        append(buffer, text.substr(0, at));
        const char code = at + 1 < text.size() ? text[at + 1] : '\0';
        if (code == '%' || code == '0') {
            append(buffer, code == '%' ? "%" : search.matched());
        } else if (code >= '1' && code <= '9') {
            search.pushCapture(code - '1');
            luaL_addvalue(&buffer);
        } else {
            raise(buffer.L, "invalid use of '%' in replacement string");
        }
        text.remove_prefix(at + 2);
    }
    append(buffer, text);
}

void appendReplacement(luaL_Buffer& buffer, const Search& search) {
    lua_State* lua = buffer.L;
    if (lua_isstring(lua, 3) != 0) {
        appendTemplate(buffer, search, checkText(lua, 3));
        return;
    }
    if (lua_istable(lua, 3)) {
        search.pushCapture(0);
        lua_gettable(lua, 3);
    } else {
        lua_pushvalue(lua, 3);
        lua_call(lua, search.pushCaptures(1), 1);
    }
    if (lua_toboolean(lua, -1) == 0) {
        lua_pop(lua, 1);
        append(buffer, search.matched());
    } else if (lua_isstring(lua, -1) != 0) {
        luaL_addvalue(&buffer);
    } else {
        raise(lua, std::string("invalid replacement value (a ") + luaL_typename(lua, -1) + ")");
    }
}

int boundedGsub(lua_State* lua) {
    const std::string_view subject = checkText(lua, 1);
    Search search(lua, subject, checkText(lua, 2));
    luaL_argexpected(lua, lua_isstring(lua, 3) || lua_istable(lua, 3) || lua_isfunction(lua, 3), 3,
                     "string/function/table");
    const lua_Integer most = luaL_optinteger(lua, 4, LUA_MAXINTEGER);
    luaL_Buffer buffer;
    luaL_buffinit(lua, &buffer);
    std::size_t done = 0;
    lua_Integer count = 0;
    for (; count < most && search.find(done, count > 0 ? done : std::string_view::npos); ++count) {
        append(buffer, subject.substr(done, search.begin - done));
        appendReplacement(buffer, search);
        done = search.end;
    }
    append(buffer, subject.substr(done));
    luaL_pushresult(&buffer);
    lua_pushinteger(lua, count);
    return 2;
}

/// Lua's `rep` loops once for each copy, even of an empty string. This one doubles the result instead.
int boundedRep(lua_State* lua) {
    const std::string_view text = checkText(lua, 1);
    const auto count =
        static_cast<std::size_t>(std::clamp<lua_Integer>(luaL_checkinteger(lua, 2), 0, 2 * Heap::limitBytes));
    const std::string_view separator = lua_isnoneornil(lua, 3) ? "" : checkText(lua, 3);
    const std::size_t size = count == 0 ? 0 : count * (text.size() + separator.size()) - separator.size();
    luaL_Buffer buffer;
    char* bytes = luaL_buffinitsize(lua, &buffer, size);
    std::size_t filled = text.copy(bytes, size);
    filled += separator.copy(bytes + filled, size - filled);
    for (; filled < size; filled *= 2) {
        std::memcpy(bytes + filled, bytes, std::min(filled, size - filled));
    }
    luaL_pushresultsize(&buffer, size);
    return 1;
}

void payForScan(lua_State* lua, lua_Integer bytes) {
    Sandbox::of(lua).spend(1 + std::max<lua_Integer>(bytes, 0) / 16);
}

/// For a function that looks at each byte of its first argument.
int meteredScan(lua_State* lua) {
    payForScan(lua, static_cast<lua_Integer>(textAt(lua, 1).size()));
    return original(lua)(lua);
}

/// The argument as a place from 0 to the string's length.
lua_Integer placeIn(lua_State* lua, int argument, lua_Integer fallback) {
    const auto length = static_cast<lua_Integer>(checkText(lua, 1).size());
    const lua_Integer at = luaL_optinteger(lua, argument, fallback);
    return std::clamp<lua_Integer>(at < 0 ? length + at + 1 : at, 0, length);
}

/// For `string.byte` and `utf8.codepoint`, which return up to a value for each byte of a range.
int boundedByteRange(lua_State* lua) {
    const lua_Integer first = std::max<lua_Integer>(placeIn(lua, 2, 1), 1);
    const lua_Integer count = std::max<lua_Integer>(placeIn(lua, 3, first) - first + 1, 0);
    Sandbox::of(lua).allowResults(count);
    Sandbox::of(lua).spend(count);
    return original(lua)(lua);
}

int meteredUtf8Length(lua_State* lua) {
    const lua_Integer first = placeIn(lua, 2, 1);
    payForScan(lua, placeIn(lua, 3, -1) - first);
    return original(lua)(lua);
}

/// How far it has to look is known only afterwards.
int meteredUtf8Offset(lua_State* lua) {
    const bool forward = luaL_checkinteger(lua, 2) >= 0;
    const lua_Integer start = placeIn(lua, 3, forward ? 1 : -1);
    const int results = original(lua)(lua);
    const lua_Integer edge = forward ? static_cast<lua_Integer>(lua_rawlen(lua, 1)) : 0;
    payForScan(lua, std::abs(luaL_optinteger(lua, -results, edge) - start));
    return results;
}

int formatWithoutAddresses(lua_State* lua) {
    const std::string_view format = checkText(lua, 1);
    payForScan(lua, static_cast<lua_Integer>(format.size()));
    int argument = 1;
    for (std::size_t at = format.find('%'); at != std::string_view::npos; at = format.find('%', at + 1)) {
        Sandbox::of(lua).spend(8);
        at = format.find_first_not_of("-+ #.0123456789", at + 1);
        if (at == std::string_view::npos) {
            break;
        }
        if (format[at] == 'p') {
            raise(lua, "'%p' is not available, since addresses differ between runs");
        }
        if (format[at] == '%' || ++argument > lua_gettop(lua)) {
            continue;
        }
        if (format[at] == 's') {
            pushText(lua, argument);
            lua_replace(lua, argument);
        } else if (format[at] == 'q' && lua_type(lua, argument) == LUA_TSTRING) {
            Sandbox::of(lua).spend(2 * static_cast<std::int64_t>(lua_rawlen(lua, argument)));
        }
    }
    return original(lua)(lua);
}

} // namespace

void openStringLibrary(lua_State* lua) {
    replaceFunctions(lua, LUA_STRLIBNAME,
                     {{"find", &boundedFind},
                      {"match", &boundedMatch},
                      {"gmatch", &boundedGmatch},
                      {"gsub", &boundedGsub},
                      {"rep", &boundedRep},
                      {"byte", &boundedByteRange},
                      {"format", &formatWithoutAddresses},
                      {"upper", &meteredScan},
                      {"lower", &meteredScan},
                      {"reverse", &meteredScan},
                      {"pack", &meteredScan},
                      {"unpack", &meteredScan},
                      {"packsize", &meteredScan}});
    replaceFunctions(lua, LUA_GNAME, {{"tonumber", &meteredScan}});
    replaceFunctions(lua, LUA_UTF8LIBNAME,
                     {{"codepoint", &boundedByteRange}, {"len", &meteredUtf8Length}, {"offset", &meteredUtf8Offset}});
    lua_getglobal(lua, LUA_STRLIBNAME);
    lua_pushnil(lua);
    lua_setfield(lua, -2, "dump");
    lua_pop(lua, 1);
}

} // namespace fw::lua
