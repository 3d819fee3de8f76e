#include "core/script/property_setter.h"

#include "core/base/text.h"
#include "core/scene/script_data.h"
#include "core/script/script_system.h"
#include "core/script/values.h"
#include "core/script/write_tracking.h"

#include <lua.hpp>

#include <algorithm>

namespace fw::lua {
namespace {

constexpr std::string_view propertyCode = "script-property";

/// A property of no known kind takes anything.
Result<Value> convertedFor(const Declaration& declared, const Value& given) {
    return declared.value.empty() ? given : asDeclared(declared.value, given, declared.item);
}

bool namesObjects(const Value& value) {
    const auto* list = value.as<ValueList>();
    const auto isReference = [](const Value& item) { return item.as<ObjectRef>() != nullptr; };
    return list != nullptr ? !list->empty() && std::ranges::all_of(*list, isReference) : isReference(value);
}

/// `value` names objects. Each that `given` does not hold as a reference becomes a text.
Value targetsOf(const Value& value, const Value& given) {
    const auto* list = value.as<ValueList>();
    if (list == nullptr) {
        return given == value ? value : Value(value.as<ObjectRef>()->id);
    }
    const auto* givenList = given.as<ValueList>();
    ValueList targets;
    for (const Value& item : *list) {
        targets.push_back(targetsOf(item, givenList != nullptr ? (*givenList)[targets.size()] : Value()));
    }
    return targets;
}

/// A file does not tell a vector from a list of three numbers, nor an object from its id. What the field holds does.
Value shapedLike(const Value& present, Value given) {
    const auto* presentList = present.as<ValueList>();
    if (const auto vector = vectorIn(given)) {
        return presentList != nullptr ? Value(ValueList{vector->x, vector->y, vector->z}) : Value(*vector);
    }
    if (auto* list = given.as<ValueList>()) {
        for (std::size_t index = 0; index < list->size(); ++index) {
            const bool isKnown = presentList != nullptr && !presentList->empty();
            (*list)[index] = shapedLike(isKnown ? (*presentList)[std::min(index, presentList->size() - 1)] : Value(),
                                        std::move((*list)[index]));
        }
    } else if (auto* fields = given.as<Fields>()) {
        for (Field& field : *fields) {
            const Value* inner = present.as<Fields>() ? findField(*present.as<Fields>(), field.name) : nullptr;
            field.value = shapedLike(inner != nullptr ? *inner : Value(), std::move(field.value));
        }
    } else if (const auto* text = given.as<std::string>(); text != nullptr && present.as<ObjectRef>() != nullptr) {
        return ObjectRef{*text};
    }
    return given;
}

} // namespace

void PropertySetter::initialize(Instance& instance, const Declarations& declared, const Fields& given) {
    const runtime::SpawnProperties* spawn = system_.services().spawnProperties(instance.handle.object);
    for (const Declaration& property : declared) {
        if (spawn == nullptr || !setFromSpawn(instance, property, *spawn)) {
            setFromScene(instance, property, findField(given, property.name));
        }
    }
    for (const Field& property : given) {
        if (findDeclaration(declared, property.name) == nullptr) {
            setFromScene(instance, {property.name}, &property.value);
        }
    }
    if (spawn != nullptr) {
        noteSpawn(instance.handle.object, *spawn, declared);
    }
}

void PropertySetter::setFromScene(Instance& instance, const Declaration& declared, const Value* given) {
    const ObjectHandle owner = instance.handle.object;
    if (given != nullptr) {
        const auto value = convertedFor(declared, *given);
        if (value || declared.isPlain) {
            store(instance, declared.name, value ? *value : *given, *given, owner);
            return;
        }
        system_.services().reporter().hazard(propertyCode,
                                             "the property " + inQuotes(declared.name) + " of " +
                                                 system_.scriptNameOf(instance) +
                                                 " keeps its default: " + value.error().message,
                                             owner);
    }
    if (!declared.value.empty() && !declared.value.as<double>() && !declared.isPlain) {
        store(instance, declared.name, declared.value, {}, owner);
    }
}

bool PropertySetter::setFromSpawn(Instance& instance, const Declaration& declared,
                                  const runtime::SpawnProperties& spawn) {
    const Value* given = findField(spawn.values, declared.name);
    if (given == nullptr) {
        return false;
    }
    const auto value = convertedFor(declared, *given);
    if (value) {
        store(instance, declared.name, *value, *given, {});
    } else {
        system_.services().reporter().hazard(propertyCode,
                                             "the spawn cannot set the property " + inQuotes(declared.name) + " of " +
                                                 system_.scriptNameOf(instance) + ": " + value.error().message,
                                             instance.handle.object, spawn.attribution);
    }
    return static_cast<bool>(value);
}

/// Into the `self` on top of the stack.
void PropertySetter::store(Instance& instance, const std::string& name, const Value& value, const Value& given,
                           ObjectHandle from) {
    lua_State* lua = system_.sandbox().thread();
    pushString(lua, name);
    if (namesObjects(value)) {
        unresolved_.push_back({&instance, instance.handle, name, targetsOf(value, given), from});
        hasWaiting_ = true;
        pushNil(lua);
    } else {
        pushLike(name, value, from);
    }
    lua_rawset(lua, -3);
}

/// For that field of the `self` just below the top of the stack. A float stays one, unless that would round the number.
void PropertySetter::pushLike(const std::string& name, const Value& value, ObjectHandle from) {
    lua_State* lua = system_.sandbox().thread();
    pushString(lua, name);
    const bool wasFloat = lua_rawget(lua, -3) == LUA_TNUMBER && lua_isinteger(lua, -1) == 0;
    lua_pop(lua, 1);
    const auto* number = value.as<double>();
    if (number != nullptr && wasFloat && value == Value(*number)) {
        lua_pushnumber(lua, *number);
    } else if (const auto* list = value.as<ValueList>(); list && !list->empty() && list->front().as<PrefabRef>()) {
        ValueList named = *list;
        std::erase(named, Value(PrefabRef{})); // A nil would end the list.
        pushValue(lua, named, from);
    } else {
        pushValue(lua, value, from);
    }
}

/// A list leaves out the objects that are not there.
void PropertySetter::pushObjectsOf(const Value& targets, ObjectHandle from) {
    const auto resolve = [&world = system_.world(), from](const Value& target) {
        const auto* picked = target.as<ObjectRef>();
        const std::string& id = picked != nullptr ? picked->id : *target.as<std::string>();
        return id.empty() ? ObjectHandle{} : picked != nullptr ? world.resolve(*picked, from) : world.resolve(id, from);
    };
    lua_State* lua = system_.sandbox().thread();
    const auto* list = targets.as<ValueList>();
    if (list == nullptr) {
        pushObject(lua, resolve(targets));
        return;
    }
    std::vector<ObjectHandle> objects(list->size());
    std::ranges::transform(*list, objects.begin(), resolve);
    std::erase(objects, ObjectHandle{});
    pushObjects(lua, objects);
}

void PropertySetter::finishWaiting() {
    hasWaiting_ = false;
    lua_State* lua = system_.sandbox().thread();
    for (const auto& [instance, owner, property, targets, from] : std::exchange(unresolved_, {})) {
        if (instance->handle != owner || instance->self == 0) {
            continue;
        }
        lua_rawgeti(lua, LUA_REGISTRYINDEX, instance->self);
        pushString(lua, property);
        pushObjectsOf(targets, from);
        if (FieldReporter* fields = system_.fields()) {
            fields->watch(lua, -1);
        }
        lua_rawset(lua, -3);
        lua_pop(lua, 1);
        if (const Object* object = system_.world().find(owner.object)) {
            system_.services().touched(*object, owner.index);
        }
    }
    for (const Spawn& spawn : std::exchange(spawns_, {})) {
        reportUndeclared(spawn);
    }
}

void PropertySetter::noteSpawn(ObjectHandle root, const runtime::SpawnProperties& spawn, const Declarations& declared) {
    if (spawns_.empty() || spawns_.back().root != root) {
        std::vector<std::string> undeclared;
        for (const Field& field : spawn.values) {
            if (findDeclaration(declared, field.name) == nullptr) {
                undeclared.push_back(field.name);
            }
        }
        spawns_.push_back({root, spawn.attribution, std::move(undeclared)});
        hasWaiting_ = true;
    }
    for (const Declaration& property : declared) {
        if (!spawns_.back().given.empty()) {
            spawns_.back().declared.insert(property.name);
        }
    }
}

void PropertySetter::reportUndeclared(const Spawn& spawn) {
    const std::vector<std::string_view> known(spawn.declared.begin(), spawn.declared.end());
    std::vector<std::string> problems;
    for (const std::string& name : spawn.given) {
        if (!spawn.declared.contains(name)) {
            problems.push_back("no script of " + system_.services().quote(spawn.root) + " declares the property " +
                               inQuotes(name) + ", so the spawn ignores it" + didYouMean(name, known));
        }
    }
    if (!problems.empty()) {
        system_.services().reporter().hazard(propertyCode, joined(problems, "; "), spawn.root, spawn.attribution);
    }
}

void PropertySetter::set(Instance& instance, const Declarations& declared, const Fields& fields) {
    finishWaiting();
    lua_State* lua = system_.sandbox().thread();
    lua_rawgeti(lua, LUA_REGISTRYINDEX, instance.self);
    const int self = lua_gettop(lua);
    for (const Field& field : fields) {
        const Declaration* declaration = findDeclaration(declared, field.name);
        pushString(lua, field.name);
        lua_rawget(lua, self);
        const Value present = showValue(lua, -1);
        Result<Value> value = shapedLike(present, field.value);
        if (field.name == "object") {
            value = failure("that is its own object");
        } else if (declaration == nullptr && present.empty()) {
            const Value shown = showValue(lua, self);
            value = failure("it has no such field" +
                            (shown.as<Fields>() ? didYouMean(field.name, listNames(*shown.as<Fields>())) : ""));
        } else if (declaration != nullptr && !declaration->value.empty()) {
            value = convertedFor(*declaration, field.value);
        }
        lua_settop(lua, self);
        if (!value) {
            system_.services().reporter().hazard(propertyCode,
                                                 "cannot set " + inQuotes(field.name) + " of " +
                                                     system_.scriptNameOf(instance) + ": " + value.error().message,
                                                 instance.handle.object);
            continue;
        }
        pushString(lua, field.name);
        namesObjects(*value) ? pushObjectsOf(*value, {}) : pushLike(field.name, *value, {});
        trackRawSet(lua, self);
        lua_rawset(lua, self);
    }
    lua_pop(lua, 1);
}

} // namespace fw::lua
