#include "core/script/table_writes.h"

#include "core/script/userdata.h"
#include "core/script/values.h"
#include "core/world/world_services.h"

#include <lua.hpp>

namespace fw::lua {
namespace {

template <class Plain>
std::string_view keyOfType(std::string& scratch, int type, Plain identity) {
    scratch = {'\0', static_cast<char>(type)};
    return scratch.append(reinterpret_cast<const char*>(&identity), sizeof identity);
}

} // namespace

int pushRaw(lua_State* lua, int container, int key) {
    if (const auto* vector = asUserdata<VectorBox>(lua, container)) {
        lua_pushnumber(lua, vector->value[static_cast<int>(lua_tointeger(lua, key)) - 1]);
        return LUA_TNUMBER;
    }
    lua_pushvalue(lua, key);
    return lua_rawget(lua, container);
}

TableWrites::Ring* TableWrites::Places::find(std::string_view key) {
    for (auto& [known, ring] : few) {
        if (known == key) {
            return &ring;
        }
    }
    const auto found = many.empty() ? many.end() : many.find(key);
    return found != many.end() ? &found->second : nullptr;
}

void TableWrites::watch(lua_State* lua, int index) {
    const auto isNewTable = [&](int at) {
        const void* block = sandbox_.blockOfContainer(lua, at);
        return block != nullptr && !Heap::mark(block) && lua_istable(lua, at);
    };
    if (!isNewTable(index) || lua_checkstack(lua, 6) == 0) {
        return;
    }
    // The tables to visit wait in a table, since a linked list can be longer than the stack.
    lua_pushvalue(lua, index);
    lua_pushnil(lua);
    lua_insert(lua, -2);
    const int waiting = lua_gettop(lua) - 1;
    for (lua_Integer count = 0; lua_gettop(lua) > waiting;) {
        for (lua_pushnil(lua); lua_next(lua, waiting + 1) != 0;) {
            if (!isNewTable(-1)) {
                lua_pop(lua, 1);
                continue;
            }
            if (lua_isnil(lua, waiting)) {
                lua_newtable(lua);
                lua_replace(lua, waiting);
            }
            lua_rawseti(lua, waiting, ++count);
        }
        lua_pop(lua, 1);
        if (count > 0) {
            lua_rawgeti(lua, waiting, count--);
        }
    }
    lua_pop(lua, 1);
}

std::string_view TableWrites::keyAt(lua_State* lua, int index, Key& scratch) const {
    const int type = lua_type(lua, index);
    if (type == LUA_TSTRING) {
        std::size_t size = 0;
        const char* text = lua_tolstring(lua, index, &size);
        return {text, size};
    }
    if (type == LUA_TBOOLEAN) {
        return keyOfType(scratch, type, lua_toboolean(lua, index));
    }
    if (type != LUA_TNUMBER) {
        // An object's box may be collected and made again.
        const auto* object = asUserdata<ObjectBox>(lua, index);
        return object != nullptr ? keyOfType(scratch, type, object->handle.generation)
                                 : keyOfType(scratch, type, lua_topointer(lua, index));
    }
    int isWhole = 0;
    const lua_Integer whole = lua_tointegerx(lua, index, &isWhole);
    return isWhole != 0 ? keyOfType(scratch, type, whole) : keyOfType(scratch, LUA_NUMTYPES, lua_tonumber(lua, index));
}

Value TableWrites::keep(lua_State* lua, int index) {
    return glanceAtValue(lua, index, lua_istable(lua, index) && tablesLeft_-- > 0);
}

bool TableWrites::noteWrite(lua_State* lua, int container, int key, int value, const Source& source, bool isSelf) {
    constexpr std::size_t fewPlaces = 8;
    const runtime::WriteStamp stamp = services_.tracer().stampWrite(&source);
    pushRaw(lua, container, key);
    const bool replaces = lua_rawequal(lua, -1, value) == 0;
    if (replaces) {
        watch(lua, value);
    }
    if (services_.tracer().keepsWrites()) {
        Key scratch;
        const std::string_view name = keyAt(lua, key, scratch);
        Places& places = places_[sandbox_.blockOfContainer(lua, container)];
        Ring* ring = places.find(name);
        if (ring == nullptr && (rings_.ringCount() < mostPlaces || (isSelf && places.many.size() < 256))) {
            ring = places.few.size() < fewPlaces ? &places.few.emplace_back(name, 0).second : &places.many[Key(name)];
        }
        if (ring != nullptr) {
            Entry& entry = rings_.push(*ring);
            entry.stamp = stamp;
            entry.from = keep(lua, -1);
            entry.to = keep(lua, value);
            entry.replaces = replaces;
            if (replaces && lua_isnil(lua, value) && !places.many.empty()) {
                places.emptied.emplace_back(name);
                forgetEmptied(places);
            }
        } else {
            places.incomplete = true;
        }
    }
    lua_pop(lua, 1);
    return replaces;
}

/// A queue or a set takes ever new keys. Only the last that were emptied keep their writes.
void TableWrites::forgetEmptied(Places& places) {
    constexpr std::ptrdiff_t keptEmptied = 256;
    if (std::ssize(places.emptied) < 2 * keptEmptied) {
        return;
    }
    for (const Key& key : std::span(places.emptied).first(keptEmptied)) {
        const auto place = places.many.find(key);
        const Entry* newest = nullptr;
        rings_.forEach(place != places.many.end() ? place->second : 0, [&](const Entry& entry) {
            newest = newest == nullptr || entry.stamp.order > newest->stamp.order ? &entry : newest;
        });
        if (newest != nullptr && newest->to.empty()) {
            rings_.release(place->second);
            places.many.erase(place);
            places.forgotEmptied = true;
        }
    }
    places.emptied.erase(places.emptied.begin(), places.emptied.begin() + keptEmptied);
}

void TableWrites::forget(const void* block) {
    if (const auto found = places_.find(block); found != places_.end()) {
        for (auto& [key, ring] : found->second.few) {
            rings_.release(ring);
        }
        for (auto& [key, ring] : found->second.many) {
            rings_.release(ring);
        }
        places_.erase(found);
    }
}

} // namespace fw::lua
