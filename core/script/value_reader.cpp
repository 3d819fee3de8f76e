#include "core/base/text.h"
#include "core/script/ordered_keys.h"
#include "core/script/sandbox.h"
#include "core/script/userdata.h"
#include "core/script/values.h"

#include <lua.hpp>

#include <algorithm>

namespace fw::lua {
namespace {

/// Copies a Lua value. What a `Value` cannot hold is replaced by a description, such as "(a function)".
class ValueReader {
public:
    struct Limits {
        int depth;
        std::size_t entriesPerTable;
        std::size_t entries;
    };

    ValueReader(lua_State* lua, Limits limits, const ShownVisitor* visitor = nullptr)
        : lua_(lua), limits_(limits), visitor_(visitor) {}

    [[nodiscard]] ShownValue show(int depth) {
        Value value = read(-1, depth);
        return {std::move(value), unnamedKeys_ > 0 ? limits_.entries + 1 : entriesRead_};
    }

    [[nodiscard]] std::string nameKey(int index) { return keyName({KeyOrder::of(lua_, index), index}); }

    Value read(int index, int depth) {
        switch (lua_type(lua_, index)) {
        case LUA_TNIL:
        case LUA_TNONE:
            return {};
        case LUA_TBOOLEAN:
            return lua_toboolean(lua_, index) != 0;
        case LUA_TNUMBER:
            return readNumber(index);
        case LUA_TSTRING:
            return readText(textAt(lua_, index));
        case LUA_TTABLE:
            return readTable(lua_absindex(lua_, index), depth);
        case LUA_TUSERDATA:
            return readUserdata(index);
        default:
            return placeholderFor(std::string("a ") + luaL_typename(lua_, index));
        }
    }

    std::string firstUnsupported; ///< The first thing that it could not copy.
    std::size_t bytes = 0;

private:
    /// A key on the stack, with its value just above.
    using Entry = std::pair<KeyOrder, int>;

    void visit(int index) const {
        if (visitor_ != nullptr) {
            (*visitor_)(index, field_);
        }
    }

    std::string placeholderFor(const std::string& what) {
        firstUnsupported = firstUnsupported.empty() ? what : firstUnsupported;
        return "(" + what + ")";
    }

    Value readNumber(int index) {
        if (lua_isinteger(lua_, index) != 0) {
            return static_cast<std::int64_t>(lua_tointeger(lua_, index));
        }
        // A NaN differs from itself, so it would look like a change at every call; nor can JSON hold it.
        const double number = lua_tonumber(lua_, index);
        return std::isfinite(number) ? Value(number)
                                     : Value(placeholderFor(std::isnan(number) ? "NaN" : "an infinite number"));
    }

    std::string readText(std::string_view original) {
        std::string text = readableText(original);
        if (text != original) {
            placeholderFor("a string that is longer than 8 KiB or not UTF-8");
        }
        bytes += text.size();
        return text;
    }

    Value readUserdata(int index) {
        if (const auto* vector = asUserdata<VectorBox>(lua_, index)) {
            visit(index);
            const DVec3 value = vector->value;
            return std::isfinite(value.x + value.y + value.z) ? Value(value)
                                                              : Value(placeholderFor("a vector that is not finite"));
        }
        if (asUserdata<ObjectBox>(lua_, index)) {
            return ObjectRef{readText(textOf<ObjectBox>(lua_, index))};
        }
        if (const auto* component = asUserdata<ComponentBox>(lua_, index)) {
            return placeholderFor("component " + std::to_string(component->handle.index) + " of " +
                                  std::string(textOf<ComponentBox>(lua_, index)));
        }
        if (const auto* color = asUserdata<ColorBox>(lua_, index)) {
            return color->value;
        }
        std::string name = readText(textOf<ObjectRefBox>(lua_, index));
        return asUserdata<ObjectRefBox>(lua_, index) ? Value(ObjectRef{name}) : Value(PrefabRef{name});
    }

    /// Leaves the entries on the stack. Nothing if they are too many.
    std::optional<std::vector<Entry>> sortedEntries(int table) {
        std::vector<Entry> entries;
        for (lua_pushnil(lua_); lua_next(lua_, table) != 0; lua_pushvalue(lua_, -2)) {
            if (entries.size() == limits_.entriesPerTable || lua_checkstack(lua_, 8) == 0) {
                return std::nullopt;
            }
            entries.emplace_back(KeyOrder::of(lua_, -2), lua_gettop(lua_) - 1);
        }
        std::sort(entries.begin(), entries.end());
        return entries;
    }

    Value readTable(int table, int depth) {
        if (depth == limits_.depth || lua_checkstack(lua_, 8) == 0) {
            return placeholderFor("a table nested too deeply");
        }
        if (entriesRead_ > limits_.entries) {
            return Opaque{placeholderFor("a table past the first " + countText(limits_.entries) + " values")};
        }
        if (depth > 0) {
            visit(table);
        }
        const int top = lua_gettop(lua_);
        const auto entries = sortedEntries(table);
        const std::size_t count = entries ? entries->size() : limits_.entriesPerTable;
        entriesRead_ += count;
        bytes += count * sizeof(Field);
        Value value = entries ? readEntries(*entries, depth + 1) : readLongTable(table, depth + 1);
        lua_settop(lua_, top);
        return value;
    }

    /// For a table with too many entries: the start of a list, or else a description.
    Value readLongTable(int table, int depth) {
        Value description = placeholderFor("a table of more than " + countText(limits_.entriesPerTable) + " values");
        ValueList list;
        while (list.size() < limits_.entriesPerTable &&
               lua_rawgeti(lua_, table, static_cast<lua_Integer>(list.size()) + 1) != LUA_TNIL) {
            list.push_back(read(-1, depth));
            lua_pop(lua_, 1);
        }
        if (list.empty()) {
            return description;
        }
        list.emplace_back(Opaque{"(" + countText(lua_rawlen(lua_, table)) + " in all)"});
        return list;
    }

    Value readEntries(const std::vector<Entry>& entries, int depth) {
        std::int64_t place = 0;
        const auto isNextItem = [&place](const Entry& entry) {
            return entry.first.group == KeyOrder::Group::Number && entry.first.whole == ++place;
        };
        if (std::ranges::all_of(entries, isNextItem)) {
            ValueList list;
            for (const Entry& entry : entries) {
                list.push_back(read(entry.second + 1, depth));
            }
            return list;
        }
        Fields fields;
        for (const Entry& entry : entries) {
            std::string name = keyName(entry);
            if (depth == 1 && visitor_ != nullptr) {
                field_ = isShownAsItIs(entry.first.text) && name != "object" ? name : std::string();
            }
            fields.push_back({std::move(name), read(entry.second + 1, depth)});
        }
        return fields;
    }

    std::string keyName(const Entry& entry) {
        const auto& [order, index] = entry;
        if (order.group == KeyOrder::Group::String) {
            return readText(order.text);
        }
        placeholderFor("a table that is neither a list nor has only names as keys");
        switch (order.group) {
        case KeyOrder::Group::Number:
            return "[" +
                   (lua_isinteger(lua_, index) != 0 ? std::to_string(lua_tointeger(lua_, index))
                                                    : numberText(order.number)) +
                   "]";
        case KeyOrder::Group::Boolean:
            return order.whole != 0 ? "[true]" : "[false]";
        case KeyOrder::Group::Object:
            return "[" + std::string(textOf<ObjectBox>(lua_, index)) + "]";
        default:
            return std::string("[") + luaL_typename(lua_, index) + " " + std::to_string(++unnamedKeys_) + "]";
        }
    }

    lua_State* lua_;
    Limits limits_;
    const ShownVisitor* visitor_;
    std::string field_; ///< Empty if it cannot be told by name.
    std::size_t entriesRead_ = 0;
    int unnamedKeys_ = 0;
};

constexpr ValueReader::Limits shownLimits{.depth = 5, .entriesPerTable = 256, .entries = mostShownEntries};

} // namespace

Result<Value> copyValue(lua_State* lua, int index) {
    ValueReader reader(lua, {.depth = 32, .entriesPerTable = 10'000, .entries = 10'000});
    Value value = reader.read(index, 0);
    Sandbox::of(lua).spend(static_cast<std::int64_t>(reader.bytes / 4));
    if (!reader.firstUnsupported.empty()) {
        return failure("cannot hold " + reader.firstUnsupported);
    }
    Sandbox::of(lua).chargeMemory(reader.bytes);
    return value;
}

Value showValue(lua_State* lua, int index) {
    return ValueReader(lua, shownLimits).read(index, 0);
}

Value glanceAtValue(lua_State* lua, int index, bool intoTables) {
    constexpr std::size_t longestText = 200;
    const int type = lua_type(lua, index);
    if (type == LUA_TSTRING) {
        const std::string_view text = textAt(lua, index);
        return readableText(text.substr(0, longestText)) + (text.size() > longestText ? "…" : "");
    }
    if (type == LUA_TTABLE && !intoTables) {
        return Opaque{"(a table)"};
    }
    return ValueReader(lua, {.depth = 3, .entriesPerTable = 16, .entries = 32}).read(index, 0);
}

ShownValue showSelf(lua_State* lua, const ShownVisitor& visit) {
    return ValueReader(lua, shownLimits, &visit).show(0);
}

ShownValue showField(lua_State* lua, const ShownVisitor& visit) {
    return ValueReader(lua, shownLimits, &visit).show(1);
}

std::string keyText(lua_State* lua, int index) {
    return ValueReader(lua, shownLimits).nameKey(lua_absindex(lua, index));
}

bool isShownAsItIs(std::string_view key) {
    const auto isPlain = [](char character) { return character >= ' ' && character != '[' && character < 0x7F; };
    return !key.empty() && key.size() <= 256 && std::ranges::all_of(key, isPlain);
}

} // namespace fw::lua
