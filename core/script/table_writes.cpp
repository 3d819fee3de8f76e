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
    for (auto& [known, ring] : std::span(few).first(fewCount)) {
        const std::string_view text = known.text();
        if (text.size() == key.size() && std::mismatch(text.begin(), text.end(), key.begin()).first == text.end()) {
            return &ring;
        }
    }
    const auto found = many.empty() ? many.end() : many.find(key);
    return found != many.end() ? &found->second : nullptr;
}

TableWrites::Ring& TableWrites::Places::add(std::string_view key) {
    if (fewCount == mostFew || key.size() >= sizeof(ShortKey)) {
        return many[Key(key)];
    }
    few[fewCount].first = ShortKey(key);
    return few[fewCount++].second;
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

void TableWrites::noteWrite(lua_State* lua, const TableWrite& write, Places& places, bool replaces, bool isSelf) {
    if (replaces && (write.valueType == LUA_TTABLE || write.valueType == LUA_TUSERDATA)) {
        watch(lua, write.value);
    }
    runtime::Tracer& tracer = services_.tracer();
    if (!tracer.keepsWrites()) {
        return;
    }
    const FrameTime time = tracer.beginWrite();
    Key scratch;
    const std::string_view key = write.name.empty() ? keyAt(lua, write.key, scratch) : write.name;
    Ring* ring = places.find(key);
    if (ring == nullptr) {
        constexpr std::size_t mostFieldsShown = 256;
        if (rings_.ringCount() >= mostPlaces && !(isSelf && places.many.size() < mostFieldsShown)) {
            places.incomplete = true;
            return;
        }
        ring = &places.add(key);
    }
    Entry& entry = rings_.push(*ring);
    tracer.stamp(entry.stamp, time, write.source);
    entry.from.keep(lua, write.old, write.oldType, write.oldType == LUA_TTABLE && tablesLeft_-- > 0);
    entry.to.keep(lua, write.value, write.valueType, write.valueType == LUA_TTABLE && tablesLeft_-- > 0);
    entry.replaces = replaces;
    if (write.valueType == LUA_TNIL && !places.many.empty()) {
        places.emptied.emplace_back(key);
        forgetEmptied(places);
    }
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
        if (newest != nullptr && newest->to.isNil()) {
            rings_.release(place->second);
            places.many.erase(place);
            places.forgotEmptied = true;
        }
    }
    places.emptied.erase(places.emptied.begin(), places.emptied.begin() + keptEmptied);
}

void TableWrites::forget(const void* block) {
    if (const auto found = places_.find(block); found != places_.end()) {
        found->second.forEach([this](std::string_view /*key*/, Ring& ring) { rings_.release(ring); });
        places_.erase(found);
    }
}

} // namespace fw::lua
