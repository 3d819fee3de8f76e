// The members of an object that read and change its transform.

#include "core/base/text.h"
#include "core/base/transform_math.h"
#include "core/script/arguments.h"
#include "core/script/object_api.h"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <lua.hpp>

namespace fw::lua {
namespace {

/// Pushes a position, rotation or scale. One in world space may have overflowed, which is reported.
int pushTransformPart(lua_State* lua, const Object& object, Vec3 part) {
    if (!std::isfinite(double{part.x} + part.y + part.z)) [[unlikely]] {
        reportOverflow(object);
    }
    return pushVector(lua, widen(part));
}

/// Makes a change to that part of the first argument's transform, and reports it if accesses are watched.
template <class Change>
void changeTransform(lua_State* lua, PlaceKind part, const Change& change) {
    AccessWatcher* accesses = Sandbox::of(lua).accesses();
    const Object* object = accesses != nullptr ? Sandbox::of(lua).system()->world().find(checkObject(lua, 1)) : nullptr;
    if (object == nullptr) [[likely]] {
        return change();
    }
    const Transform before = object->transform();
    change();
    accesses->writeTransform(*object, part, before);
}

template <Vec3 (Object::*Get)() const, PlaceKind Part, bool InWorld = false>
int getTransformPart(lua_State* lua, std::string_view use) {
    const Object* object = requireSelf(lua, use);
    if (AccessWatcher* accesses = Sandbox::of(lua).accesses(); accesses != nullptr && object != nullptr) [[unlikely]] {
        accesses->readTransform(*object, Part);
        if constexpr (InWorld) {
            accesses->readSpaceOf(*object);
        }
    }
    return object ? pushTransformPart(lua, *object, (object->*Get)()) : pushNil(lua);
}

template <void (Object::*Set)(Vec3), PlaceKind Part, bool InWorld = false>
int setTransformPart(lua_State* lua, std::string_view use) {
    const Vec3 value = checkVector(lua, 3);
    if (Object* object = requireSelf(lua, use)) {
        if (AccessWatcher* accesses = InWorld ? Sandbox::of(lua).accesses() : nullptr) {
            accesses->readSpaceOf(*object);
        }
        changeTransform(lua, Part, [&] { (object->*Set)(value); });
    }
    return 0;
}

int setLocalPosition(lua_State* lua) {
    changeTransform(lua, PlaceKind::Position,
                    [lua] { enterWorld(lua).move(checkObject(lua, 1), checkVector(lua, 3)); });
    return 0;
}

int getPreviousPosition(lua_State* lua) {
    const Object* object = requireSelf(lua, "read the previous position of");
    noteReadOfSelf(lua, PlaceKind::PreviousPosition);
    return object ? pushTransformPart(lua, *object, object->world().previousPosition(object->handle())) : pushNil(lua);
}

int setPreviousPosition(lua_State* lua) {
    enterWorld(lua).setPreviousPosition(checkObject(lua, 1), checkVector(lua, 3));
    noteVectorWrite(lua, PlaceKind::PreviousPosition, 3);
    return 0;
}

template <bool ToWorld>
int convertPoint(lua_State* lua) {
    const Vec4 point(checkVector(lua, 2), 1);
    const Object* object = requireSelf(lua, "read the transform of");
    if (!object) {
        return pushNil(lua);
    }
    if (AccessWatcher* accesses = Sandbox::of(lua).accesses()) {
        for (const PlaceKind part : transformPlaces) {
            accesses->readTransform(*object, part);
        }
        accesses->readSpaceOf(*object);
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

DMat4 rotationMatrix(DVec3 degrees) {
    return toMatrix(SceneTransform{.rotation = degrees});
}

/// Without the dust that the way through a matrix leaves, so that 90 degrees stay 90.
Vec3 anglesOf(const DMat4& rotation) {
    return roundedTo(decompose(rotation).rotation, 1e9);
}

/// The rotations of all that is above it, whatever their scales. None if they come to nothing.
std::optional<DMat4> rotationAbove(lua_State* lua, const Object& object) {
    if (AccessWatcher* accesses = Sandbox::of(lua).accesses()) {
        accesses->readSpaceOf(object);
    }
    const WorldServices& services = Sandbox::of(lua).system()->services();
    DMat4 rotation(1);
    for (const Object* above = services.parentOf(object); above != nullptr; above = services.parentOf(*above)) {
        Sandbox::of(lua).spend(2);
        rotation = rotationMatrix(above->rotation()) * rotation;
    }
    return rotation != DMat4(1) ? std::optional(rotation) : std::nullopt;
}

int getWorldRotation(lua_State* lua) {
    const Object* object = requireSelf(lua, "read the rotation of");
    if (object == nullptr) {
        return pushNil(lua);
    }
    if (AccessWatcher* accesses = Sandbox::of(lua).accesses()) {
        accesses->readTransform(*object, PlaceKind::Rotation);
    }
    const auto above = rotationAbove(lua, *object);
    return pushVector(lua, widen(above ? anglesOf(*above * rotationMatrix(object->rotation())) : object->rotation()));
}

int setWorldRotation(lua_State* lua) {
    const DVec3 wanted = checkVector(lua, 3);
    if (Object* object = requireSelf(lua, "rotate")) {
        const auto above = rotationAbove(lua, *object);
        const Vec3 local =
            above && fitsFloat(wanted) ? anglesOf(glm::transpose(*above) * rotationMatrix(wanted)) : Vec3(wanted);
        changeTransform(lua, PlaceKind::Rotation, [&] { object->setRotation(local); });
    }
    return 0;
}

/// Where the object or the point at `index` is in the world. None, after a hazard, for an object that is not alive.
std::optional<DVec3> worldPointAt(lua_State* lua, int index) {
    const auto* box = asUserdata<ObjectBox>(lua, index);
    if (box == nullptr) {
        if (!vectorAt(lua, index)) {
            raise(lua, std::string("expected an object or a point to look at, got ") + luaL_typename(lua, index));
        }
        return Vec3(checkVector(lua, index));
    }
    const Object* object = enterServices(lua).require(box->handle, index == 1 ? "rotate" : "look at");
    if (AccessWatcher* accesses = Sandbox::of(lua).accesses(); accesses != nullptr && object != nullptr) {
        accesses->readTransform(*object, PlaceKind::Position);
        accesses->readSpaceOf(*object);
    }
    return object != nullptr ? std::optional<DVec3>(object->worldPosition()) : std::nullopt;
}

/// The angles that turn −Z along `forward`, and Y as near to `up` as that allows.
Vec3 anglesLookingAlong(DVec3 forward, DVec3 up, Vec3 present) {
    const DVec3 z = -glm::normalize(forward);
    const DMat4 now = rotationMatrix(present);
    DVec3 x = glm::cross(up, z);
    // Straight along `up`, any turn about that line would do. The present one is kept.
    for (const DVec3 other : {DVec3(now[0]), DVec3(now[2])}) {
        x = glm::length(x) <= 1e-9 * glm::length(up) ? other - z * glm::dot(other, z) : x;
    }
    x = glm::normalize(x);
    return anglesOf(DMat4(glm::dmat3(x, glm::cross(z, x), z)));
}

int lookAtTarget(lua_State* lua) {
    const ObjectHandle handle = checkObject(lua, 1);
    const DVec3 up = lua_isnoneornil(lua, 3) ? DVec3(0, 1, 0) : checkVector(lua, 3);
    luaL_argcheck(lua, fitsFloat(up) && up != DVec3(0), 3, "up must be a direction");
    const auto target = worldPointAt(lua, 2);
    const auto origin = worldPointAt(lua, 1);
    if (!target || !origin || *target == *origin) {
        return 0;
    }
    WorldServices& services = enterServices(lua);
    Object& object = *services.world().find(handle);
    // In the parent's space, so that it faces the target under an uneven scale too.
    const Object* parent = services.parentOf(object);
    const glm::dmat3 toLocal = parent != nullptr ? glm::inverse(glm::dmat3(parent->worldMatrix())) : glm::dmat3(1);
    const DVec3 forward = toLocal * (*target - *origin);
    const Vec3 angles = fitsFloat(forward) ? anglesLookingAlong(forward, toLocal * up, object.rotation()) : Vec3(NAN);
    changeTransform(lua, PlaceKind::Rotation, [&] { object.setRotation(angles); });
    return 0;
}

constexpr Member membersOfTransform[] = {
    {.name = "position",
     .get =
         [](lua_State* lua) {
             return getTransformPart<&Object::position, PlaceKind::Position>(lua, "read the position of");
         },
     .set = &setLocalPosition},
    {.name = "rotation",
     .get =
         [](lua_State* lua) {
             return getTransformPart<&Object::rotation, PlaceKind::Rotation>(lua, "read the rotation of");
         },
     .set = [](lua_State* lua) { return setTransformPart<&Object::setRotation, PlaceKind::Rotation>(lua, "rotate"); }},
    {.name = "scale",
     .get = [](lua_State* lua) { return getTransformPart<&Object::scale, PlaceKind::Scale>(lua, "read the scale of"); },
     .set = [](lua_State* lua) { return setTransformPart<&Object::setScale, PlaceKind::Scale>(lua, "scale"); }},
    {.name = "worldPosition",
     .get =
         [](lua_State* lua) {
             return getTransformPart<&Object::worldPosition, PlaceKind::Position, true>(lua, "read the position of");
         },
     .set =
         [](lua_State* lua) {
             return setTransformPart<&Object::setWorldPosition, PlaceKind::Position, true>(lua, "move");
         }},
    {.name = "worldRotation", .get = &getWorldRotation, .set = &setWorldRotation},
    {.name = "previousPosition", .get = &getPreviousPosition, .set = &setPreviousPosition},
    {"toWorld", &taking<2, &convertPoint<true>>},
    {"toLocal", &taking<2, &convertPoint<false>>},
    {"lookAt", &taking<3, &lookAtTarget>},
};

} // namespace

std::span<const Member> transformMembers() {
    return membersOfTransform;
}

} // namespace fw::lua
