#pragma once

#include <framewalk/world.h>

namespace fw {

/// Names an object for a whole run: its handle's generation. Serials count from 1 and are never reused.
using Serial = std::uint32_t;
inline constexpr Serial noObject = 0;

/// A record's place in the trace, from 0.
using Seq = std::int64_t;
inline constexpr Seq noSeq = -1;

enum class Transition : std::uint8_t { Created, Enabled, Disabled, Marked, Destroyed, Reparented, PutBack };
[[nodiscard]] std::span<const std::string_view> namesOf(Transition);

/// Who gets a call.
struct CallSite {
    Serial object = noObject;
    std::uint16_t component = 0;
    std::uint16_t type = 0; ///< Index in the registry.

    bool operator==(const CallSite&) const = default;
};

struct CallRecord {
    Callback callback = Callback::Init;
    CallSite site;
    bool enabled = true;
    Seq inside = noSeq; ///< The call that it is nested in.
    Seq cause = noSeq;  ///< The request behind an event, an alarm, a spawn's `init` or a `destroy`.
    std::string event;
    Value value;
    Serial sender = noObject;
    int slot = -1;
    std::string key;
    std::optional<MouseInput> mouse;
    Serial other = noObject;
    Serial camera = noObject;
};

/// A request that was accepted, even if it changes nothing. A refused one leaves only its warning.
struct RequestRecord {
    ActionKind request = ActionKind::Enable;
    Serial object = noObject; ///< For a spawn, the pending root.
    Seq by = noSeq;           ///< The call that made it; none from outside.
    Serial caller = noObject; ///< That call's object.
    Source source;

    // Arguments, where they apply.
    std::optional<bool> enabled; ///< What a toggle came to; a spawn's override.
    std::string prefab;
    Serial parent = noObject;
    std::optional<Vec3> position;
    bool keepChildren = false;
    int component = -1;
    std::string event;
    Value value;
    int slot = -1;
    int frames = 0;
};

struct TransitionRecord {
    Transition transition = Transition::Created;
    Serial object = noObject;
    Seq cause = noSeq;
    Serial parent = noObject; ///< Of a created or reparented object.
};

struct MessageRecord {
    Severity severity = Severity::Log;
    std::string code;
    std::string text;
    Serial object = noObject;  ///< Whose callback was running, or else the object concerned.
    Serial subject = noObject; ///< The object concerned, such as a stale handle's.
    Seq by = noSeq;            ///< The call that was running.
    Seq cause = noSeq;         ///< The request that came to nothing.
    Source source;
    bool hazard = false; ///< It is recorded once for its site; `HazardRepeated` counts the rest.
};

struct Record {
    Seq seq = 0;
    FrameNumber frame = 0;
    Phase phase = Phase::Load;
    std::variant<CallRecord, RequestRecord, TransitionRecord, MessageRecord> what;
};

/// The calls that a phase is due to make, in order. The same pointer is passed for as long as they stay the same.
using CallList = std::shared_ptr<const std::vector<CallSite>>;

/// Outermost calls with consecutive `seq`, on enabled objects: those of `callList` from `first` on.
struct CallRun {
    Seq seq = 0;
    FrameNumber frame = 0;
    Phase phase = Phase::Update;
    Callback callback = Callback::Update;
    Serial camera = noObject;
    CallList callList;
    std::uint32_t first = 0;
    std::uint32_t count = 0;

    [[nodiscard]] Record expand(std::uint32_t offset) const;
};

} // namespace fw
