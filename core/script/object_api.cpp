#include "core/script/object_api.h"

#include "core/base/text.h"
#include "core/script/arguments.h"
#include "core/script/script_system.h"
#include "core/script/values.h"
#include "core/world/world_services.h"

#include <framewalk/physics.h>

#include <lua.hpp>

#include <algorithm>

namespace fw::lua {
namespace {

constexpr char objectsKey = 0;

int getName(lua_State* lua) {
    const Object* object = requireSelf(lua, "read the name of");
    return object ? pushString(lua, object->world().nameOf(object->handle())) : pushNil(lua);
}

int getTags(lua_State* lua) {
    const Object* object = requireSelf(lua, "read the tags of");
    if (object == nullptr) {
        return pushNil(lua);
    }
    const auto tags = WorldServices::of(object->world()).tagsOf(object->handle());
    Sandbox::of(lua).spend(std::ssize(tags));
    return pushValue(lua, ValueList(tags.begin(), tags.end()));
}

int askHasTag(lua_State* lua) {
    const ObjectHandle handle = checkObject(lua, 1);
    return pushBool(lua, enterWorld(lua).hasTag(handle, checkText(lua, 2)));
}

int getParent(lua_State* lua) {
    const Object* object = requireSelf(lua, "read the parent of");
    noteReadOfSelf(lua, PlaceKind::Parent);
    return pushObject(lua, object ? object->world().parentOf(object->handle()) : ObjectHandle{});
}

int listChildren(lua_State* lua) {
    const Object* object = requireSelf(lua, "list the children of");
    noteReadOfSelf(lua, PlaceKind::Children);
    return pushObjects(lua, object ? object->world().childrenOf(object->handle()) : std::vector<ObjectHandle>{});
}

template <bool (World::*Ask)(ObjectHandle) const, PlaceKind Asked>
int askAbout(lua_State* lua) {
    noteReadOfSelf(lua, Asked);
    return pushBool(lua, (enterWorld(lua).*Ask)(checkObject(lua, 1)));
}

template <void (World::*Request)(ObjectHandle)>
int requestOn(lua_State* lua) {
    (enterWorld(lua).*Request)(checkObject(lua, 1));
    return 0;
}

int requestEnabled(lua_State* lua) {
    const ObjectHandle handle = checkObject(lua, 1);
    enterWorld(lua).setEnabled(handle, checkBool(lua, 2));
    return 0;
}

int requestRemoval(lua_State* lua) {
    const ObjectHandle handle = checkObject(lua, 1);
    const bool keepChildren =
        checkOptions(lua, 2, {"keepChildren"}) && flagOption(lua, 2, "keepChildren").value_or(false);
    enterWorld(lua).remove(handle, keepChildren);
    return 0;
}

int requestParent(lua_State* lua) {
    const ObjectHandle handle = checkObject(lua, 1);
    enterWorld(lua).setParent(handle, optionalObject(lua, 2));
    return 0;
}

int sendEvent(lua_State* lua) {
    const ObjectHandle handle = checkObject(lua, 1);
    std::string name = readableText(checkText(lua, 2));
    auto value = copyValue(lua, 3);
    if (!value) {
        raise(lua, "an event's value " + value.error().message);
    }
    Sandbox::of(lua).chargeMemory(name.size());
    enterWorld(lua).send(handle, std::move(name), std::move(*value));
    return 0;
}

int requestAlarm(lua_State* lua) {
    const ObjectHandle handle = checkObject(lua, 1);
    const int slot = checkInt(lua, 2);
    enterWorld(lua).setAlarm(handle, slot, checkInt(lua, 3));
    return 0;
}

int readAlarm(lua_State* lua) {
    const Object* object = requireSelf(lua, "read an alarm of");
    noteReadOfSelf(lua, PlaceKind::Alarm, static_cast<std::uint64_t>(lua_tointeger(lua, 2)));
    const int slot = object ? checkInt(lua, 2) : 0;
    if (slot < 0 || slot >= alarmSlotCount) {
        Sandbox::of(lua).warn("there is no alarm " + std::to_string(slot) + ": slots are 0 to " +
                              std::to_string(alarmSlotCount - 1));
    }
    return pushInteger(lua, object ? object->world().alarm(object->handle(), slot) : 0);
}

/// To ask for a component that an object lacks is no mistake, and any name may be an id. But ids seldom have a capital.
void warnOfMisspeltType(lua_State* lua, const Registry& registry, std::string_view name) {
    if (name.empty() || name.front() < 'A' || name.front() > 'Z' || registry.find(name) != nullptr) {
        return;
    }
    const std::string text = readableText(name.substr(0, 100));
    if (const std::string hint = didYouMean(text, listNames(registry.types())); !hint.empty()) {
        Sandbox::of(lua).warn("there is no type of component called " + inQuotes(text) + hint);
    }
}

int findOneComponent(lua_State* lua) {
    const Object* object = requireSelf(lua, "get a component of");
    if (!object) {
        return pushNil(lua);
    }
    if (lua_type(lua, 2) != LUA_TNUMBER) {
        const ComponentHandle found = object->world().findComponent(object->handle(), checkText(lua, 2));
        if (!found) {
            warnOfMisspeltType(lua, object->world().registry(), textAt(lua, 2));
        }
        return pushComponent(lua, found);
    }
    const int index = checkInt(lua, 2);
    const ComponentHandle handle{object->handle(), static_cast<std::uint16_t>(index)};
    return index == handle.index && object->world().typeOf(handle) ? pushComponent(lua, handle) : pushNil(lua);
}

int listComponents(lua_State* lua) {
    const Object* object = requireSelf(lua, "list the components of");
    lua_newtable(lua);
    lua_Integer place = 0;
    for (std::uint16_t index = 0; object && index < object->componentCount(); ++index) {
        if (const ComponentHandle handle{object->handle(), index}; enterWorld(lua).typeOf(handle)) {
            pushComponent(lua, handle);
            lua_rawseti(lua, -2, ++place);
        }
    }
    return 1;
}

template <void (*Apply)(World&, ObjectHandle, Vec3, std::optional<Vec3>)>
int pushBody(lua_State* lua) {
    const ObjectHandle handle = checkObject(lua, 1);
    const auto point = lua_isnoneornil(lua, 3) ? std::nullopt : std::optional<Vec3>(checkVector(lua, 3));
    Apply(enterWorld(lua), handle, checkVector(lua, 2), point);
    noteVectorWrite(lua, PlaceKind::Force, 2);
    return 0;
}

/// Unlike a force, an impulse changes the velocity at once, where a later write can undo it.
int kickBody(lua_State* lua) {
    AccessWatcher* accesses = Sandbox::of(lua).accesses();
    World& world = Sandbox::of(lua).system()->world();
    const ComponentHandle body =
        accesses != nullptr ? world.findComponent(checkObject(lua, 1), "RigidBody") : ComponentHandle{};
    if (!body) {
        return pushBody<&applyImpulse>(lua);
    }
    constexpr std::string_view name = "velocity";
    const auto velocity = [&] { return Sample::of(*world.property(body, name)); };
    const Sample before = velocity();
    accesses->read(propertyPlace(body.object.generation, body.index, name), name, before);
    pushBody<&applyImpulse>(lua);
    accesses->write(propertyPlace(body.object.generation, body.index, name), name, before, velocity());
    return 0;
}

int turnBody(lua_State* lua) {
    const ObjectHandle handle = checkObject(lua, 1);
    applyTorque(enterWorld(lua), handle, checkVector(lua, 2));
    noteVectorWrite(lua, PlaceKind::Force, 2);
    return 0;
}

int getId(lua_State* lua) {
    return pushString(lua, textOf<ObjectBox>(lua, 1));
}

constexpr Member objectMembers[] = {
    {.name = "id", .get = &getId},
    {.name = "name", .get = &getName},
    {.name = "parent", .get = &getParent},
    {.name = "tags", .get = &getTags},
    {"hasTag", &taking<2, &askHasTag>},
    {"children", &taking<1, &listChildren>},
    {"isAlive", &taking<1, &askAbout<&World::isAlive, PlaceKind::Existence>>},
    {"isPending", &taking<1, &askAbout<&World::isPending, PlaceKind::Existence>>},
    {"isMarked", &taking<1, &askAbout<&World::isMarked, PlaceKind::Marked>>},
    {"isEnabled", &taking<1, &askAbout<&World::isEnabled, PlaceKind::Enabled>>},
    {"isSelfEnabled", &taking<1, &askAbout<&World::isSelfEnabled, PlaceKind::Enabled>>},
    {"setEnabled", &taking<2, &requestEnabled>},
    {"toggle", &taking<1, &requestOn<&World::toggle>>},
    {"remove", &taking<2, &requestRemoval>},
    {"removeNow", &taking<1, &requestOn<&World::removeNow>>},
    {"setParent", &taking<2, &requestParent>},
    {"send", &taking<3, &sendEvent>},
    {"setAlarm", &taking<3, &requestAlarm>},
    {"alarm", &taking<2, &readAlarm>},
    {"component", &taking<2, &findOneComponent>},
    {"components", &taking<1, &listComponents>},
    {"applyForce", &taking<3, &pushBody<&applyForce>>},
    {"applyImpulse", &taking<3, &kickBody>},
    {"applyTorque", &taking<2, &turnBody>},
};

} // namespace

const BoxClass& objectClass() {
    static const std::vector<Member> members = [] {
        std::vector<Member> all(std::begin(objectMembers), std::end(objectMembers));
        std::ranges::copy(transformMembers(), std::back_inserter(all));
        return all;
    }();
    static const BoxClass box{BoxKind::Object, "Object", members};
    return box;
}

int pushObject(lua_State* lua, ObjectHandle handle) {
    if (!handle) {
        return pushNil(lua);
    }
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &objectsKey);
    if (lua_rawgeti(lua, -1, handle.generation) == LUA_TNIL) {
        lua_pop(lua, 1);
        pushUserdata(lua, ObjectBox{.handle = handle}, Sandbox::of(lua).system()->world().idOf(handle));
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, handle.generation);
    }
    lua_remove(lua, -2);
    return 1;
}

void openObjects(lua_State* lua) {
    defineClass(lua, objectClass(), {{"__tostring", &getId}});
    pushWeakTable(lua, "v");
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &objectsKey);
}

} // namespace fw::lua
