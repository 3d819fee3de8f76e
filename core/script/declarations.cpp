#include "core/script/declarations.h"

#include "core/base/text.h"
#include "core/scene/script_data.h"
#include "core/script/arguments.h"
#include "core/script/sandbox.h"
#include "core/script/tokens.h"
#include "core/script/userdata.h"
#include "core/script/values.h"

#include <lua.hpp>

#include <algorithm>

namespace fw::lua {
namespace {

template <class Box>
int makeReference(lua_State* lua) {
    pushUserdata(lua, Box{}, lua_isnoneornil(lua, 1) ? "" : checkText(lua, 1));
    return 1;
}

constexpr lua_Integer mostDefaultItems = 1000;
constexpr char listKindKey = 0; ///< In the metatable of what `list` makes: an index in `listKindNames`.
constexpr std::array<std::string_view, 7> listKindNames{"number", "boolean", "string", "vector",
                                                        "color",  "object",  "prefab"};

/// In the order of `listKindNames`.
std::array<Value, listKindNames.size()> blankItems() {
    return {0, false, "", DVec3(0), Color{}, ObjectRef{}, PrefabRef{}};
}

/// Empty for a table, and for what is of no kind that the inspector has.
Value singleDefault(lua_State* lua, int index) {
    const Value value = lua_istable(lua, index) ? Value() : showValue(lua, index);
    // Any other text describes what could not be copied.
    const auto* text = value.as<std::string>();
    return !text || *text == textAt(lua, index) ? value : Value{};
}

/// The same, but `{0, 1, 0}` is a vector.
Value singleOrVector(lua_State* lua, int index) {
    const auto vector =
        lua_istable(lua, index) && vectorAt(lua, index) ? vectorIn(showValue(lua, index)) : std::nullopt;
    return vector ? Value(*vector) : singleDefault(lua, index);
}

/// The items of the table at that absolute index. None unless it is a short list, with all of one kind.
std::optional<ValueList> itemsOfOneKind(lua_State* lua, int table) {
    const int top = lua_gettop(lua);
    lua_Integer count = 0;
    for (lua_pushnil(lua); count <= mostDefaultItems && lua_next(lua, table) != 0; lua_pop(lua, 1)) {
        ++count;
    }
    lua_settop(lua, top);
    ValueList items;
    for (lua_Integer place = 1; place <= count && count <= mostDefaultItems; ++place) {
        lua_rawgeti(lua, table, place);
        Value item = singleDefault(lua, -1);
        lua_pop(lua, 1);
        if (item.empty() || (!items.empty() && item.data.index() != items.front().data.index())) {
            break;
        }
        items.push_back(std::move(item));
    }
    return std::ssize(items) == count ? std::optional(std::move(items)) : std::nullopt;
}

/// Empty unless `list` has made that table.
Value statedItemOf(lua_State* lua, int table) {
    if (!lua_istable(lua, table) || lua_getmetatable(lua, table) == 0) {
        return {};
    }
    const bool isList = lua_rawgetp(lua, -1, &listKindKey) == LUA_TNUMBER;
    const auto kind = static_cast<std::size_t>(lua_tointeger(lua, -1));
    lua_pop(lua, 2);
    return isList && kind < listKindNames.size() ? blankItems()[kind] : Value();
}

/// Of the value on top of the stack.
Declaration declarationOf(lua_State* lua, std::string name) {
    const int index = lua_gettop(lua);
    Value item = statedItemOf(lua, index);
    if (Value value = item.empty() ? singleOrVector(lua, index) : Value(); !value.empty() || !lua_istable(lua, index)) {
        return {std::move(name), std::move(value)};
    }
    auto items = itemsOfOneKind(lua, index);
    if (!items || (items->empty() && item.empty())) {
        return {std::move(name)};
    }
    const bool isStated = !item.empty();
    for (const Value& blank : blankItems()) {
        item = !items->empty() && blank.data.index() == items->front().data.index() ? blank : item;
    }
    const bool isPlain = !isStated && !item.as<Color>() && !item.as<ObjectRef>() && !item.as<PrefabRef>();
    return {std::move(name), std::move(*items), std::move(item), isPlain};
}

int makeColor(lua_State* lua) {
    pushUserdata(lua, ColorBox{.value = lua_isnoneornil(lua, 1) ? Color{} : checkColor(lua, 1)});
    return 1;
}

/// As a script would write it in `properties`. `given` is its index.
void pushItem(lua_State* lua, const Value& item, int given) {
    if (const auto* color = item.as<Color>()) {
        pushUserdata(lua, ColorBox{.value = *color});
    } else if (const auto* object = item.as<ObjectRef>()) {
        pushUserdata(lua, ObjectRefBox{}, object->id);
    } else if (const auto* prefab = item.as<PrefabRef>()) {
        pushUserdata(lua, PrefabRefBox{}, prefab->name);
    } else {
        item.as<DVec3>() != nullptr ? static_cast<void>(pushValue(lua, item)) : lua_pushvalue(lua, given);
    }
}

int makeList(lua_State* lua) {
    const int last = lua_gettop(lua);
    const auto kind =
        static_cast<std::size_t>(std::ranges::find(listKindNames, textAt(lua, 1)) - listKindNames.begin());
    if (kind == listKindNames.size()) {
        raise(lua, R"(a list begins with the kind of its items, as in list("number", 1, 2): )" + joined(listKindNames) +
                       didYouMean(readableText(textAt(lua, 1).substr(0, 100)), listKindNames));
    }
    luaL_argcheck(lua, last - 1 <= mostDefaultItems, last, "a default may have 1,000 items");
    Sandbox::of(lua).spend(std::int64_t{20} * last);
    const Value blank = blankItems()[kind];
    lua_createtable(lua, last - 1, 0);
    for (int index = 2; index <= last; ++index) {
        const Value given = singleOrVector(lua, index);
        const auto item =
            given.empty() ? failure("expected a " + std::string(listKindNames[kind])) : asDeclared(blank, given);
        luaL_argcheck(lua, static_cast<bool>(item), index, item.error().message.c_str());
        pushItem(lua, *item, index);
        lua_rawseti(lua, -2, index - 1);
    }
    lua_newtable(lua);
    lua_pushinteger(lua, static_cast<lua_Integer>(kind));
    lua_rawsetp(lua, -2, &listKindKey);
    lua_setmetatable(lua, -2);
    return 1;
}

/// A function of that name in `_G` goes first, as it would if the script's own globals had none.
int callSharedOr(lua_State* lua, const char* name, Function own) {
    if (lua_getglobal(lua, name) == LUA_TNIL || lua_tocfunction(lua, -1) != nullptr) {
        lua_pop(lua, 1);
        return own(lua);
    }
    lua_insert(lua, 1);
    const lua_KFunction finish = [](lua_State* lua, int /*status*/, lua_KContext /*context*/) {
        return lua_gettop(lua);
    };
    lua_callk(lua, lua_gettop(lua) - 1, LUA_MULTRET, 0, finish);
    return lua_gettop(lua);
}

} // namespace

const Declaration* findDeclaration(const Declarations& declarations, std::string_view name) {
    const auto found = std::ranges::find(declarations, name, &Declaration::name);
    return found != declarations.end() ? &*found : nullptr;
}

std::vector<NamedFunction> declarersCalledIn(const Tokens& tokens) {
    const auto isCall = [&tokens](std::size_t use) {
        return (tokens.text(use + 1) == "(" || tokens.text(use + 1) == "{" || isStringToken(tokens.text(use + 1))) &&
               !isTokenAmong(tokens.text(use - 1), {".", ":", "function"});
    };
    std::vector<NamedFunction> called{
        {"color", [](lua_State* lua) { return callSharedOr(lua, "color", &taking<1, &makeColor>); }},
        {"list", [](lua_State* lua) { return callSharedOr(lua, "list", &makeList); }}};
    std::erase_if(called,
                  [&](const NamedFunction& it) { return std::ranges::none_of(tokens.usesOf(it.name), isCall); });
    return called;
}

int pushGlobal(lua_State* lua, int globals, std::string_view name) {
    pushString(lua, name);
    return lua_rawget(lua, globals);
}

std::optional<std::string> propertiesProblem(lua_State* lua, int globals) {
    constexpr int maxProperties = 1000; // The host reads them, outside the step limit.
    const int top = lua_gettop(lua);
    const int type = pushGlobal(lua, globals, "properties");
    int count = 0;
    for (lua_pushnil(lua); type == LUA_TTABLE && count <= maxProperties && lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
        ++count;
    }
    lua_settop(lua, top);
    if ((type != LUA_TTABLE && type != LUA_TNIL) || count > maxProperties) {
        return "\"properties\" must be a table of at most 1,000 names and their defaults";
    }
    return std::nullopt;
}

Declarations declaredProperties(lua_State* lua, int globals) {
    Declarations declared;
    if (pushGlobal(lua, globals, "properties") == LUA_TTABLE) {
        for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
            if (lua_type(lua, -2) == LUA_TSTRING) {
                declared.push_back(declarationOf(lua, readableText(textAt(lua, -2))));
            }
        }
    }
    lua_pop(lua, 1);
    std::ranges::sort(declared, {}, &Declaration::name);
    return declared;
}

void openDeclarations(lua_State* lua) {
    static constexpr BoxClass objectRef{BoxKind::ObjectRef, "objectRef"};
    static constexpr BoxClass prefabRef{BoxKind::PrefabRef, "prefabRef"};
    static constexpr BoxClass color{BoxKind::Color, "color"};
    defineClass(lua, color, {{"__tostring", [](lua_State* lua) { return pushString(lua, checkColor(lua, 1).hex()); }}});
    defineClass(lua, objectRef, {});
    defineClass(lua, prefabRef, {});
    lua_register(lua, "objectRef", (&taking<1, &makeReference<ObjectRefBox>>));
    lua_register(lua, "prefabRef", (&taking<1, &makeReference<PrefabRefBox>>));
}

} // namespace fw::lua
