#include "core/base/text.h"
#include "core/script/arguments.h"
#include "core/script/script_system.h"
#include "core/script/userdata.h"
#include "core/script/values.h"
#include "core/script/write_tracking.h"

#include <lua.hpp>

#include <algorithm>

namespace fw::lua {
namespace {

constexpr char componentsKey = 0;

ComponentHandle checkComponent(lua_State* lua) {
    const auto* box = asUserdata<ComponentBox>(lua, 1);
    if (!box) {
        raise(lua, "expected a component; call a method with a colon, as in mesh:remove()");
    }
    return box->handle;
}

/// The property that the second argument names.
const PropertyInfo& checkProperty(lua_State* lua, const ComponentType& type) {
    const PropertyInfo* property = type.findProperty(textAt(lua, 2));
    if (!property) {
        raiseNoMember(lua, componentClass(), type.name, listNames(type.properties));
    }
    return *property;
}

/// Converts a value from Lua to the property's kind. What does not fit is left for `validate` to refuse.
Value asKind(Value value, PropertyKind kind) {
    const auto* text = value.as<std::string>();
    const auto* list = value.as<ValueList>();
    const auto isNumber = [](const Value& item) { return item.as<double>() != nullptr; };
    if (kind == PropertyKind::Rect && list && list->size() == 4 && std::ranges::all_of(*list, isNumber)) {
        const auto part = [list](std::size_t index) { return *(*list)[index].as<double>(); };
        return DVec4(part(0), part(1), part(2), part(3));
    }
    if (const auto color = kind == PropertyKind::Color && text ? Color::fromHex(*text) : std::nullopt) {
        return *color;
    }
    if (!text && !value.empty()) {
        return value;
    }
    const std::string name = text ? *text : "";
    switch (kind) {
    case PropertyKind::Object:
        return ObjectRef{name};
    case PropertyKind::Prefab:
        return PrefabRef{name};
    case PropertyKind::File:
        return FilePath{name};
    default:
        return value;
    }
}

/// Of a Script: a field of its `self`.
int getProperty(lua_State* lua) {
    const ComponentHandle handle = checkComponent(lua);
    lua_settop(lua, 2);
    const ComponentType* type = enterServices(lua).requireComponent(handle, "read");
    if (!type) {
        return pushNil(lua);
    }
    ScriptSystem& system = *Sandbox::of(lua).system();
    if (system.pushSelfOf(handle, *type)) {
        if (AccessWatcher* accesses = system.sandbox().accesses()) {
            accesses->readField(lua, 3, 2, system.runningLine());
        }
        lua_pushvalue(lua, 2);
        lua_gettable(lua, 3);
        return 1;
    }
    const PropertyInfo& property = checkProperty(lua, *type);
    const Value value =
        property.get(detail::ObjectAccess::component(*system.world().find(handle.object), handle.index));
    if (AccessWatcher* accesses = system.sandbox().accesses()) {
        accesses->read(propertyPlace(handle.object.generation, handle.index, property.name), property.name,
                       Sample::of(value));
    }
    if (property.kind == PropertyKind::Number) {
        return pushNumber(lua, *value.as<double>());
    }
    if (property.kind == PropertyKind::File) {
        return pushValue(lua, WorldServices::of(system.world()).forCaller(value), handle.object);
    }
    return pushValue(lua, value, handle.object);
}

Result<Value> valueFor(lua_State* lua, const PropertyInfo& property) {
    if (const auto vector = property.kind == PropertyKind::Vector ? vectorAt(lua, 3) : std::nullopt) {
        warnOfSurplusParts(lua, 3);
        return Value(*vector);
    }
    const auto value = copyValue(lua, 3);
    return value ? asKind(*value, property.kind) : value;
}

int setProperty(lua_State* lua) {
    const ComponentHandle handle = checkComponent(lua);
    lua_settop(lua, 3);
    WorldServices& services = enterServices(lua);
    const ComponentType* type = services.requireComponent(handle, "change");
    if (!type) {
        return 0;
    }
    ScriptSystem& system = *Sandbox::of(lua).system();
    if (system.pushSelfOf(handle, *type)) {
        lua_insert(lua, 2);
        trackSet(lua, 2);
        lua_settable(lua, 2);
        return 0;
    }
    const PropertyInfo& property = checkProperty(lua, *type);
    const auto refuse = [&](const std::string& reason) {
        raise(lua, type->name + "." + property.name + ": " + reason);
    };
    if (property.fixed) {
        refuse("it cannot be changed in a running world");
    }
    auto value = valueFor(lua, property);
    if (const auto valid = value ? property.validate(*value) : value.error(); !valid) {
        refuse(valid.error().message);
    }
    const Object& object = *services.world().find(handle.object);
    void* component = detail::ObjectAccess::component(object, handle.index);
    AccessWatcher* accesses = system.sandbox().accesses();
    const Sample before = accesses != nullptr ? Sample::of(property.get(component)) : Sample();
    property.set(component, services.fromCaller(std::move(*value)));
    if (accesses != nullptr) {
        accesses->write(propertyPlace(handle.object.generation, handle.index, property.name), property.name, before,
                        Sample::of(property.get(component)));
    }
    services.touched(object, handle.index, property.name);
    return 0;
}

int getType(lua_State* lua) {
    const ComponentHandle handle = checkComponent(lua);
    WorldServices& services = enterServices(lua);
    const ComponentType* known = services.world().typeOf(handle);
    const ComponentType* type = known ? known : services.requireComponent(handle, "read");
    return type ? pushString(lua, type->name) : pushNil(lua);
}

int removeComponent(lua_State* lua) {
    enterWorld(lua).removeComponent(checkComponent(lua));
    return 0;
}

int isComponentAlive(lua_State* lua) {
    return pushBool(lua, enterWorld(lua).typeOf(checkComponent(lua)) != nullptr);
}

int isComponentActive(lua_State* lua) {
    return pushBool(lua, enterWorld(lua).isActiveAndInitialized(checkComponent(lua)));
}

int componentText(lua_State* lua) {
    const std::string index = std::to_string(checkComponent(lua).index);
    return pushString(lua, std::string(textOf<ComponentBox>(lua, 1)) + "[" + index + "]");
}

constexpr Member componentMembers[] = {
    {.name = "object", .get = [](lua_State* lua) { return pushObject(lua, checkComponent(lua).object); }},
    {.name = "type", .get = &getType},
    {.name = "index", .get = [](lua_State* lua) { return pushInteger(lua, checkComponent(lua).index); }},
    {"get", &taking<2, &getProperty>},
    {"set", &taking<3, &setProperty>},
    {"remove", &taking<1, &removeComponent>},
    {"isAlive", &taking<1, &isComponentAlive>},
    {"isActiveAndInitialized", &taking<1, &isComponentActive>},
};

} // namespace

const BoxClass& componentClass() {
    static constexpr BoxClass box{BoxKind::Component, "Component", componentMembers, &getProperty, &setProperty};
    return box;
}

int pushComponent(lua_State* lua, ComponentHandle handle) {
    if (!handle) {
        return pushNil(lua);
    }
    const ComponentBox box{.handle = handle};
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &componentsKey);
    if (lua_rawgeti(lua, -1, box.key()) == LUA_TNIL) {
        lua_pop(lua, 1);
        pushUserdata(lua, box, Sandbox::of(lua).system()->world().idOf(handle.object));
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, box.key());
    }
    lua_remove(lua, -2);
    return 1;
}

void openComponents(lua_State* lua) {
    defineClass(lua, componentClass(), {{"__tostring", &componentText}});
    pushWeakTable(lua, "v");
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &componentsKey);
}

} // namespace fw::lua
