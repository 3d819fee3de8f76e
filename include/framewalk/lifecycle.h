#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>

namespace fw {

/// 0 is the load; frames count from 1.
using FrameNumber = std::int64_t;

/// In the order in which they run. See docs/lifecycle.md.
enum class Phase : std::uint8_t {
    Load,
    Between,
    Spawn,
    State,
    Events,
    BeginStep,
    Alarm,
    Key,
    KeyPress,
    KeyRelease,
    Mouse,
    FixedUpdate,
    Physics,
    Update,
    Motion,
    Outside,
    Collision,
    EndStep,
    Delete,
    Draw,
};

enum class Callback : std::uint8_t {
    Init,
    OnEvent,
    BeginStep,
    OnAlarm,
    OnKey,
    OnKeyPress,
    OnKeyRelease,
    OnMouse,
    FixedUpdate,
    OnCollision,
    Update,
    OnOutside,
    EndStep,
    Draw,
    Destroy,
};

/// What a rule, a script or the outside can ask of a world.
enum class ActionKind : std::uint8_t {
    Enable,
    Disable,
    Toggle,
    Spawn,
    Remove,
    RemoveNow,
    RemoveComponent,
    SetParent,
    Send,
    SetAlarm,
    Move,
    Set,
    LoadScene,
};

enum class MouseButton : std::uint8_t { Left, Middle, Right };

inline constexpr std::size_t phaseCount = 20;
inline constexpr std::size_t callbackCount = 15;
inline constexpr int alarmSlotCount = 12;

// An enum's names in files, scripts and traces, indexed by its values. Overload `namesOf` beside an enum
// of your own to use it as a component's property.
[[nodiscard]] std::span<const std::string_view> namesOf(Phase);
[[nodiscard]] std::span<const std::string_view> namesOf(Callback);
[[nodiscard]] std::span<const std::string_view> namesOf(ActionKind);
[[nodiscard]] std::span<const std::string_view> namesOf(MouseButton);

template <class Enum>
[[nodiscard]] std::string_view nameOf(Enum value) {
    return namesOf(value)[static_cast<std::size_t>(value)];
}

template <class Enum>
[[nodiscard]] std::optional<Enum> fromName(std::string_view name) {
    const auto names = namesOf(Enum{});
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (names[index] == name) {
            return static_cast<Enum>(index);
        }
    }
    return std::nullopt;
}

class CallbackSet {
public:
    constexpr CallbackSet() = default;
    constexpr CallbackSet(std::initializer_list<Callback> callbacks) {
        for (const Callback callback : callbacks) {
            add(callback);
        }
    }

    constexpr void add(Callback callback) { bits_ = static_cast<std::uint16_t>(bits_ | bit(callback)); }
    constexpr void remove(Callback callback) { bits_ = static_cast<std::uint16_t>(bits_ & ~bit(callback)); }
    [[nodiscard]] constexpr bool has(Callback callback) const { return (bits_ & bit(callback)) != 0; }
    [[nodiscard]] constexpr bool empty() const { return bits_ == 0; }
    [[nodiscard]] constexpr std::uint16_t bits() const { return bits_; }
    [[nodiscard]] constexpr CallbackSet operator&(CallbackSet other) const {
        other.bits_ &= bits_;
        return other;
    }
    [[nodiscard]] constexpr CallbackSet operator|(CallbackSet other) const {
        other.bits_ |= bits_;
        return other;
    }
    bool operator==(const CallbackSet&) const = default;

private:
    static constexpr unsigned bit(Callback callback) { return 1U << static_cast<unsigned>(callback); }

    std::uint16_t bits_ = 0;
};

} // namespace fw
