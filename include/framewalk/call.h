#pragma once

#include <framewalk/value.h>

namespace fw {

/// A weak reference to an object of one world. It may be kept forever: once stale it resolves to nothing.
struct ObjectHandle {
    std::uint32_t slot = 0;
    std::uint32_t generation = 0; ///< Unique among all objects that the world has had; 0 in a null handle.

    explicit operator bool() const { return generation != 0; }
    bool operator==(const ObjectHandle&) const = default;
};

/// Stale once its object is, or the component is removed. Indexes never shift.
struct ComponentHandle {
    ObjectHandle object;
    std::uint16_t index = 0;

    explicit operator bool() const { return static_cast<bool>(object); }
    bool operator==(const ComponentHandle&) const = default;
};

struct Event {
    std::string name; ///< `ready`, `enable`, `disable`, or a custom one.
    Value value;
    ObjectHandle sender; ///< Null for the world's own events and those from outside.
};

struct MouseInput {
    MouseButton button = MouseButton::Left;
    bool down = true;
    DVec2 at{0.5}; ///< In 0..1, from the top left.

    bool operator==(const MouseInput&) const = default;
};

/// One callback with its arguments. Members that the callback does not take keep their defaults.
struct Call {
    Callback callback = Callback::Init;
    float seconds = 0; ///< `update`, `fixedUpdate`
    int slot = -1;     ///< `onAlarm`
    std::string_view key;
    const Event* event = nullptr;
    const MouseInput* mouse = nullptr;
    ObjectHandle other; ///< `onCollision`
};

} // namespace fw
