#pragma once

#include <framewalk/detail/dispatch.h>

namespace fw::runtime {

using detail::ComponentState;
using detail::ObjectAccess;

[[nodiscard]] inline ComponentState stateOf(const Object& object, std::size_t index) {
    return static_cast<ComponentState>(ObjectAccess::header(object, index).state);
}

inline void setState(Object& object, std::size_t index, ComponentState state) {
    ObjectAccess::header(object, index).state = static_cast<std::uint8_t>(state);
}

/// By `removeComponent`, by its `destroy`, or by being switched off in the scene.
[[nodiscard]] inline bool isRemoved(const Object& object, std::size_t index) {
    return stateOf(object, index) >= ComponentState::Destroyed;
}

[[nodiscard]] inline bool implements(const Object& object, std::size_t index, Callback callback) {
    return ObjectAccess::header(object, index).callbacks.has(callback);
}

/// One of its components would get that call.
[[nodiscard]] inline bool handles(const Object& object, Callback callback) {
    for (std::size_t index = 0; index < object.componentCount(); ++index) {
        if (implements(object, index, callback) && stateOf(object, index) <= ComponentState::Live) {
            return true;
        }
    }
    return false;
}

inline void setFlag(Object& object, detail::ObjectFlag flag, bool on) {
    std::uint16_t& flags = ObjectAccess::flags(object);
    flags = static_cast<std::uint16_t>(on ? flags | flag : flags & ~flag);
}

[[nodiscard]] inline bool hasFlag(const Object& object, detail::ObjectFlag flag) {
    return (ObjectAccess::flags(object) & flag) != 0;
}

} // namespace fw::runtime
