#include "core/base/text.h"
#include "core/base/transform_math.h"
#include "core/script/script_system.h"
#include "core/script/userdata.h"
#include "core/script/values.h"
#include "core/world/world_services.h"

#include <framewalk/physics.h>

#include <glm/matrix.hpp>
#include <lua.hpp>

namespace fw::lua {
namespace {

constexpr char objectsKey = 0;

/// The object of the first argument, or null after a hazard. `use` completes "cannot ...".
Object* requireSelf(lua_State* lua, std::string_view use) {
    return enterServices(lua).require(checkObject(lua, 1), use);
}

/// Pushes a position, rotation or scale. One in world space may have overflowed, which is reported.
int pushTransformPart(lua_State* lua, const Object& object, Vec3 part) {
    if (!std::isfinite(double{part.x} + part.y + part.z)) [[unlikely]] {
        reportOverflow(object);
    }
    return pushVector(lua, widen(part));
}

template <Vec3 (Object::*Get)() const>
int getTransformPart(lua_State* lua, std::string_view use) {
    const Object* object = requireSelf(lua, use);
    return object ? pushTransformPart(lua, *object, (object->*Get)()) : pushNil(lua);
}

template <void (Object::*Set)(Vec3)>
int setTransformPart(lua_State* lua, std::string_view use) {
    const Vec3 value = checkVector(lua, 3);
    if (Object* object = requireSelf(lua, use)) {
        (object->*Set)(value);
    }
    return 0;
}

int setLocalPosition(lua_State* lua) {
    enterWorld(lua).move(checkObject(lua, 1), checkVector(lua, 3));
    return 0;
}

int getPreviousPosition(lua_State* lua) {
    const Object* object = requireSelf(lua, "read the previous position of");
    return object ? pushTransformPart(lua, *object, object->world().previousPosition(object->handle())) : pushNil(lua);
}

int setPreviousPosition(lua_State* lua) {
    enterWorld(lua).setPreviousPosition(checkObject(lua, 1), checkVector(lua, 3));
    return 0;
}

int getName(lua_State* lua) {
    const Object* object = requireSelf(lua, "read the name of");
    return object ? pushString(lua, object->world().nameOf(object->handle())) : pushNil(lua);
}

int getParent(lua_State* lua) {
    const Object* object = requireSelf(lua, "read the parent of");
    return pushObject(lua, object ? object->world().parentOf(object->handle()) : ObjectHandle{});
}

int listChildren(lua_State* lua) {
    const Object* object = requireSelf(lua, "list the children of");
    return pushObjects(lua, object ? object->world().childrenOf(object->handle()) : std::vector<ObjectHandle>{});
}

template <bool ToWorld>
int convertPoint(lua_State* lua) {
    const Vec4 point(checkVector(lua, 2), 1);
    const Object* object = requireSelf(lua, "read the transform of");
    if (!object) {
        return pushNil(lua);
    }
    const Mat4 matrix = object->worldMatrix();
    const Vec3 converted = (ToWorld ? matrix : glm::inverse(matrix)) * point;
    if (!isFinite(matrix)) {
        reportOverflow(*object);
    } else if (!fitsFloat(converted)) {
        enterServices(lua).reporter().hazard(
            "not-finite",
            std::string(ToWorld ? "toWorld" : "toLocal") + " of " + inQuotes(textOf<ObjectBox>(lua, 1)) +
                " gives a NaN or infinite point: its world scale is zero, or a number is too large",
            object->handle());
    }
    return pushVector(lua, widen(converted));
}

template <bool (World::*Ask)(ObjectHandle) const>
int askAbout(lua_State* lua) {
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
    bool keepChildren = false;
    if (checkOptions(lua, 2, {"keepChildren"})) {
        lua_getfield(lua, 2, "keepChildren");
        keepChildren = lua_toboolean(lua, -1) != 0;
    }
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
    return pushInteger(lua, object ? object->world().alarm(object->handle(), checkInt(lua, 2)) : 0);
}

int findOneComponent(lua_State* lua) {
    const Object* object = requireSelf(lua, "get a component of");
    if (!object) {
        return pushNil(lua);
    }
    if (lua_type(lua, 2) != LUA_TNUMBER) {
        return pushComponent(lua, object->world().findComponent(object->handle(), checkText(lua, 2)));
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
    return 0;
}

int turnBody(lua_State* lua) {
    const ObjectHandle handle = checkObject(lua, 1);
    applyTorque(enterWorld(lua), handle, checkVector(lua, 2));
    return 0;
}

int getId(lua_State* lua) {
    return pushString(lua, textOf<ObjectBox>(lua, 1));
}

constexpr Member objectMembers[] = {
    {.name = "id", .get = &getId},
    {.name = "name", .get = &getName},
    {.name = "parent", .get = &getParent},
    {.name = "position",
     .get = [](lua_State* lua) { return getTransformPart<&Object::position>(lua, "read the position of"); },
     .set = &setLocalPosition},
    {.name = "rotation",
     .get = [](lua_State* lua) { return getTransformPart<&Object::rotation>(lua, "read the rotation of"); },
     .set = [](lua_State* lua) { return setTransformPart<&Object::setRotation>(lua, "rotate"); }},
    {.name = "scale",
     .get = [](lua_State* lua) { return getTransformPart<&Object::scale>(lua, "read the scale of"); },
     .set = [](lua_State* lua) { return setTransformPart<&Object::setScale>(lua, "scale"); }},
    {.name = "worldPosition",
     .get = [](lua_State* lua) { return getTransformPart<&Object::worldPosition>(lua, "read the position of"); },
     .set = [](lua_State* lua) { return setTransformPart<&Object::setWorldPosition>(lua, "move"); }},
    {.name = "previousPosition", .get = &getPreviousPosition, .set = &setPreviousPosition},
    {"toWorld", &convertPoint<true>},
    {"toLocal", &convertPoint<false>},
    {"children", &listChildren},
    {"isAlive", &askAbout<&World::isAlive>},
    {"isPending", &askAbout<&World::isPending>},
    {"isMarked", &askAbout<&World::isMarked>},
    {"isEnabled", &askAbout<&World::isEnabled>},
    {"isSelfEnabled", &askAbout<&World::isSelfEnabled>},
    {"setEnabled", &requestEnabled},
    {"toggle", &requestOn<&World::toggle>},
    {"remove", &requestRemoval},
    {"removeNow", &requestOn<&World::removeNow>},
    {"setParent", &requestParent},
    {"send", &sendEvent},
    {"setAlarm", &requestAlarm},
    {"alarm", &readAlarm},
    {"component", &findOneComponent},
    {"components", &listComponents},
    {"applyForce", &pushBody<&applyForce>},
    {"applyImpulse", &pushBody<&applyImpulse>},
    {"applyTorque", &turnBody},
};

} // namespace

const BoxClass& objectClass() {
    static constexpr BoxClass box{BoxKind::Object, "Object", objectMembers};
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
