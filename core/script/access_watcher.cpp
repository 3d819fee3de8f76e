#include "core/script/access_watcher.h"

#include "core/script/read_hooks.h"
#include "core/script/script_system.h"
#include "core/script/userdata.h"
#include "core/script/values.h"

#include <lua.hpp>

#include <bit>

namespace fw::lua {
namespace {

constexpr std::size_t mostKnownTables = 2'000'000;
constexpr std::size_t longestTableName = 100;

PlaceKey placeIn(PlaceKind kind, ComponentHandle owner, const void* block, std::uint64_t key = 0) {
    return {kind, owner.index, owner.object.generation, Heap::serialOf(block), key};
}

/// `hp`, `[2]`, `[Coin#1]`. It may be kept in `scratch`.
std::string_view stepNameAt(lua_State* lua, int key, std::string& scratch) {
    if (lua_type(lua, key) == LUA_TSTRING) {
        return textAt(lua, key);
    }
    scratch = "[";
    scratch += lua_isinteger(lua, key) != 0                 ? std::to_string(lua_tointeger(lua, key))
               : asUserdata<ObjectBox>(lua, key) != nullptr ? std::string(textOf<ObjectBox>(lua, key))
                                                            : "?";
    return scratch += ']';
}

/// Pushes the function on that level of the stack, and gives the number of its upvalue of that name, or 0.
int findUpvalue(lua_State* lua, lua_Debug& frame, std::string_view name) {
    lua_getinfo(lua, "f", &frame);
    for (int number = 1; const char* found = lua_getupvalue(lua, -1, number); ++number) {
        lua_pop(lua, 1);
        if (found == name) {
            return number;
        }
    }
    return 0;
}

} // namespace

AccessWatcher::AccessWatcher(ScriptSystem& system) : system_(system) {
    lua_State* lua = system.sandbox().thread();
    watchLibraryReads(lua);
    lua_pushglobaltable(lua);
    adopt(lua, lua_gettop(lua), {}, "_G");
    lua_pop(lua, 1);
}

void AccessWatcher::adoptScript(lua_State* lua, int self, int globals, ComponentHandle owner) {
    adopt(lua, self, {.owner = owner, .name = {}, .isHidden = false}, {});
    if (Known* known = findTable(lua, self)) {
        known->isSelf = true;
    }
    adopt(lua, globals, {.owner = owner, .name = {}}, {});
    if (Known* known = findTable(lua, globals)) {
        known->isGlobals = true;
    }
}

void AccessWatcher::adoptModule(lua_State* lua, int exports, int globals, std::string_view name) {
    adopt(lua, exports, {}, name);
    adopt(lua, globals, {}, name);
}

AccessWatcher::Known* AccessWatcher::find(const void* block) {
    const auto found = Heap::isMarked(block) ? known_.find(block) : known_.end();
    return found != known_.end() ? &found->second : nullptr;
}

AccessWatcher::Known* AccessWatcher::findTable(lua_State* lua, int index) {
    return lua_istable(lua, index) ? find(lua_topointer(lua, index)) : nullptr;
}

void AccessWatcher::adopt(lua_State* lua, int index, const Known& holder, std::string_view step, int depth) {
    constexpr int deepest = 16; // What lies deeper is adopted when it is read.
    if (!lua_istable(lua, index) || depth > deepest || known_.size() >= mostKnownTables ||
        lua_checkstack(lua, 3) == 0 || Heap::mark(lua_topointer(lua, index))) {
        return;
    }
    Known& known = known_[lua_topointer(lua, index)];
    known.owner = holder.owner;
    known.isHidden = holder.isHidden;
    known.name.append(holder.name).append(holder.name.empty() || step.starts_with('[') ? "" : ".");
    known.name.append(step.substr(0, longestTableName));
    known.name.resize(std::min(known.name.size(), longestTableName));
    std::string scratch;
    for (lua_pushnil(lua); lua_next(lua, index) != 0; lua_pop(lua, 1)) {
        ++known.entries;
        if (const int value = lua_gettop(lua); lua_istable(lua, value)) {
            adopt(lua, value, known, stepNameAt(lua, value - 1, scratch), depth + 1);
        }
    }
}

Sample AccessWatcher::sampleAt(lua_State* lua, int index) {
    using Type = Sample::Type;
    switch (lua_type(lua, index)) {
    case LUA_TNIL:
        return {};
    case LUA_TBOOLEAN:
        return Sample::ofBoolean(lua_toboolean(lua, index) != 0);
    case LUA_TNUMBER:
        return Sample::ofNumber(lua_tonumber(lua, index));
    case LUA_TSTRING:
        return Sample::ofText(textAt(lua, index));
    case LUA_TFUNCTION:
        return {.type = Type::Function,
                .identity = lua_iscfunction(lua, index) != 0 ? 0 : system_.sandbox().serialOf(lua, index)};
    default:
        break;
    }
    const auto ofComponent = [](ComponentHandle handle) {
        return Sample{.type = Type::Object, .numbers{handle.index + 1, 0, 0}, .identity = handle.object.generation};
    };
    if (const auto* vector = asUserdata<VectorBox>(lua, index)) {
        return Sample::ofVector(vector->value);
    }
    if (const auto* object = asUserdata<ObjectBox>(lua, index)) {
        return {.type = Type::Object, .identity = object->handle.generation};
    }
    if (const auto* component = asUserdata<ComponentBox>(lua, index)) {
        return ofComponent(component->handle);
    }
    const Known* known = findTable(lua, index);
    return known != nullptr && known->isSelf ? ofComponent(known->owner)
                                             : Sample{.type = lua_istable(lua, index) ? Type::Table : Type::Other,
                                                      .identity = system_.sandbox().serialOf(lua, index)};
}

Sample AccessWatcher::writtenSampleAt(lua_State* lua, int index, const Sample& before) {
    constexpr std::size_t mostEntries = 16;
    Sample sample = sampleAt(lua, index);
    const Known* known = sample.type == Sample::Type::Table && sample != before ? findTable(lua, index) : nullptr;
    if (known != nullptr && known->isHidden && known->entries <= mostEntries && lua_checkstack(lua, 2) != 0) {
        for (lua_pushnil(lua); lua_next(lua, index) != 0; lua_pop(lua, 1)) {
            sample.numbers.x += lua_type(lua, -1) == LUA_TNUMBER ? lua_tonumber(lua, -1) : 0;
        }
    }
    return sample;
}

Access AccessWatcher::accessTo(lua_State* lua, const void* table, const Known& known, int key, const Source& line) {
    const Sample sample = sampleAt(lua, key);
    const std::uint64_t hash = sample.identity * 0x9E3779B97F4A7C15U + std::bit_cast<std::uint64_t>(sample.numbers.x) +
                               static_cast<std::uint64_t>(sample.type);
    return {.place = placeIn(PlaceKind::Field, known.owner, table, hash),
            .source = &line,
            .tableName = known.name,
            .name = stepNameAt(lua, key, keyName_),
            .isHidden = known.isHidden};
}

void AccessWatcher::readField(lua_State* lua, int table, int key, const Source& line) {
    constexpr int longestChain = 16;
    const int top = lua_gettop(lua);
    lua_pushvalue(lua, table);
    const int holder = top + 1;
    const int value = top + 2;
    for (int link = 0; link < longestChain; ++link) {
        lua_pushvalue(lua, key);
        const bool found = lua_rawget(lua, holder) != LUA_TNIL;
        if (const Known* known = findTable(lua, holder)) {
            Access access = accessTo(lua, lua_topointer(lua, holder), *known, key, line);
            adopt(lua, value, *known, access.name);
            if (known->isGlobals) {
                noteIfDead(*known, line);
            }
            access.value = sampleAt(lua, value);
            rememberVector(lua, value, access);
            report(access);
        }
        if (found || luaL_getmetafield(lua, holder, "__index") != LUA_TTABLE) {
            break;
        }
        lua_replace(lua, holder);
        lua_settop(lua, holder);
    }
    lua_settop(lua, top);
}

void AccessWatcher::readContents(lua_State* lua, int table, const Source& line) {
    if (const Known* known = findTable(lua, table)) {
        report({.place = placeIn(PlaceKind::Contents, known->owner, lua_topointer(lua, table)),
                .source = &line,
                .name = known->name,
                .value = Sample::ofNumber(static_cast<double>(known->entries))});
    }
}

void AccessWatcher::writeField(lua_State* lua, const TableWrite& write) {
    Known* known = find(write.block);
    if (known == nullptr) {
        return;
    }
    noteWhoseCodeRuns();
    Access access = accessTo(lua, write.block, *known, write.key, *write.source);
    adopt(lua, write.value, *known, access.name);
    access.value = sampleAt(lua, write.old);
    const Sample value = writtenSampleAt(lua, write.value, access.value);
    access.written = &value;
    report(access);
    if ((write.oldType == LUA_TNIL) != (write.valueType == LUA_TNIL)) {
        const Sample before = Sample::ofNumber(static_cast<double>(known->entries));
        write.oldType == LUA_TNIL ? ++known->entries : --known->entries;
        const Sample after = Sample::ofNumber(static_cast<double>(known->entries));
        report({.place = placeIn(PlaceKind::Contents, known->owner, write.block),
                .source = write.source,
                .name = known->name,
                .value = before,
                .written = &after});
    }
}

void AccessWatcher::rememberVector(lua_State* lua, int index, const Access& read) {
    if (read.value.type == Sample::Type::Vector) {
        const void* block = system_.sandbox().blockOfContainer(lua, index);
        readVectors_[vectorsRead_++ % readVectors_.size()] = {block, Heap::serialOf(block), read.place,
                                                              read.value.numbers};
    }
}

void AccessWatcher::writeAxis(const void* vector, int axis, double number, const Source& line) {
    for (std::size_t age = 1; age <= std::min(vectorsRead_, readVectors_.size()); ++age) {
        ReadVector& read = readVectors_[(vectorsRead_ - age) % readVectors_.size()];
        if (read.block == vector && read.serial == Heap::serialOf(vector)) {
            noteWhoseCodeRuns();
            const Sample before = Sample::ofVector(read.value);
            read.value[axis] = number;
            const Sample after = Sample::ofVector(read.value);
            report({.place = read.place, .source = &line, .value = before, .written = &after});
            return;
        }
    }
}

void AccessWatcher::useVariable(lua_State* lua, Variable variable, const Source* line, bool assigned) {
    const Known* globals = findTable(lua, variable.globals);
    if (globals == nullptr) {
        return;
    }
    const std::string_view name = textAt(lua, variable.name);
    adopt(lua, variable.value, *globals, name);
    if (line != nullptr) {
        noteIfDead(*globals, *line);
    }
    lua_Debug frame;
    const int number = lua_getstack(lua, 1, &frame) != 0 ? findUpvalue(lua, frame, name) : 0;
    if (number == 0) {
        return; // It is a constant.
    }
    const void* block = lua_upvalueid(lua, -1, number);
    Heap::mark(block);
    const Sample value = sampleAt(lua, variable.value);
    const Sample before = std::exchange(known_[block].last, value);
    const Sample written = writtenSampleAt(lua, variable.value, assigned ? before : value);
    const Access access{.place = placeIn(PlaceKind::Variable, globals->owner, block),
                        .source = line,
                        .tableName = globals->name,
                        .name = name,
                        .value = assigned ? before : value,
                        .written = assigned ? &written : nullptr,
                        .isHidden = true};
    if (assigned) {
        noteWhoseCodeRuns();
    } else if (line != nullptr) {
        rememberVector(lua, variable.value, access);
    }
    if (line != nullptr) {
        report(access);
    }
}

void AccessWatcher::enterFunction(lua_State* lua, int globals, const Source& line) {
    if (const Known* known = findTable(lua, globals)) {
        noteIfDead(*known, line);
    }
}

/// A coroutine goes on without entering a function, so its globals and variables tell too.
void AccessWatcher::noteIfDead(const Known& globals, const Source& line) {
    if (globals.owner && globals.owner.object.generation != deadOwner_ &&
        !system_.world().isAlive(globals.owner.object)) {
        deadFunction_ = &line;
        noteWhoseCodeRuns();
    }
}

const AccessWatcher::Known* AccessWatcher::deadOwnerOfRunningCode() {
    constexpr int deepest = 32;
    lua_State* lua = system_.sandbox().thread();
    const Known* dead = nullptr;
    lua_Debug frame;
    for (int level = 0;
         dead == nullptr && level < deepest && lua_checkstack(lua, 2) != 0 && lua_getstack(lua, level, &frame) != 0;
         ++level) {
        const int top = lua_gettop(lua);
        if (const int number = findUpvalue(lua, frame, "_ENV"); number != 0) {
            lua_getupvalue(lua, -1, number);
            const Known* known = findTable(lua, top + 2);
            dead = known != nullptr && known->owner && !system_.world().isAlive(known->owner.object) ? known : nullptr;
        }
        lua_settop(lua, top);
    }
    return dead;
}

void AccessWatcher::noteWhoseCodeRuns() {
    if (deadFunction_ == nullptr) {
        return;
    }
    const Known* dead = deadOwnerOfRunningCode();
    if (const Serial owner = dead != nullptr ? dead->owner.object.generation : noObject; owner != deadOwner_) {
        deadOwner_ = owner;
        system_.services().tracer().deadCodeRuns(owner, *deadFunction_);
    }
}

void AccessWatcher::endCall() {
    noteWhoseCodeRuns();
    deadFunction_ = deadOwner_ != noObject ? deadFunction_ : nullptr;
}

void AccessWatcher::skipScript(const std::string& name) {
    report({.place{.kind = PlaceKind::Unwatched}, .source = &system_.services().sources().none(), .name = name});
}

void AccessWatcher::report(Access access) {
    if (runtime::Tracer& tracer = system_.services().tracer(); tracer.isOn()) {
        tracer.accessed(access);
    }
}

void AccessWatcher::read(PlaceKey place, std::string_view name, const Sample& value) {
    report({.place = place, .source = &system_.runningLine(), .name = name, .value = value});
}

void AccessWatcher::write(PlaceKey place, std::string_view name, const Sample& from, const Sample& to) {
    report({.place = place, .source = &system_.runningLine(), .name = name, .value = from, .written = &to});
}

void AccessWatcher::readTransform(const Object& object, PlaceKind part) {
    read({.kind = part, .object = object.handle().generation}, {}, Sample::ofVector(partOf(object.transform(), part)));
}

void AccessWatcher::readSpaceOf(const Object& object) {
    read({.kind = PlaceKind::Parent, .object = object.handle().generation});
    if (const Object* parent = system_.services().parentOf(object)) {
        for (const PlaceKind part : transformPlaces) {
            readTransform(*parent, part);
        }
        readSpaceOf(*parent);
    }
}

void AccessWatcher::writeTransform(const Object& object, PlaceKind part, const Transform& before) {
    write({.kind = part, .object = object.handle().generation}, {}, Sample::ofVector(partOf(before, part)),
          Sample::ofVector(partOf(object.transform(), part)));
}

} // namespace fw::lua
