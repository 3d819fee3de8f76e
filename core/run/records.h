#pragma once

#include "core/run/profile.h"

#include <framewalk/call.h>
#include <framewalk/result.h>
#include <framewalk/source.h>

#include <functional>
#include <memory>
#include <span>

// Records are the events that users see as rows: calls, requests, transitions and messages. They are numbered, and
// name each other by those numbers.

namespace fw {

/// Names an object for a whole run. Serials count from 1 and are never reused.
using Serial = std::uint32_t;
inline constexpr Serial noObject = 0;

/// A record's number, from 0 and without gaps.
using Seq = std::int64_t;
inline constexpr Seq noSeq = -1;

/// Who gets a call.
struct CallSite {
    Serial object = noObject;
    std::uint16_t component = 0;
    std::uint16_t type = 0; ///< Index in the profile's `components`.

    bool operator==(const CallSite&) const = default;
};

struct CallRecord {
    CallbackId callback;
    CallSite site;
    bool enabled = true;
    Seq inside = noSeq; ///< The call that it is nested in.
    Seq cause = noSeq;  ///< The request behind it, such as an event's `send`.

    // Arguments, where they apply.
    std::string event;
    Value value;
    Serial sender = noObject;
    int slot = -1;
    std::string key;
    std::optional<MouseInput> mouse;
    Serial other = noObject;
    Serial camera = noObject;

    Source source{};        ///< Where its function begins, from a source that cannot be asked for lines.
    std::string byEngine{}; ///< The part of the engine that made it, if that is worth telling: `an animation`.
};

/// When a deferred request is to take effect.
struct Due {
    /// Stands for the frame of a request that waits for something else than a time: see `RequestRecord::until`.
    static constexpr FrameNumber unknownFrame = std::numeric_limits<FrameNumber>::max();

    FrameNumber frame = 0;
    PhaseId phase;

    bool operator==(const Due&) const = default;
    auto operator<=>(const Due& other) const {
        return std::pair(frame, phase.index) <=> std::pair(other.frame, other.phase.index);
    }
};

/// A request that was accepted, even if it changes nothing. A refused one leaves only its warning.
struct RequestRecord {
    RequestId request;
    Serial object = noObject; ///< For a spawn, the new root.
    Seq by = noSeq;           ///< The call that made it; none from outside.
    Serial caller = noObject; ///< That call's object.
    Source source;
    std::optional<Due> due; ///< If set, it is pending until its `note::RequestEnded`.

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

    std::string byEngine{}; ///< The part of the engine that made it, where no script did: `physics`.
    std::string until{};    ///< What it waits for, as a clause, if it is due in no known frame.

    std::optional<Vec3> rotation{};
    std::optional<Vec3> scale{};
    Fields properties{}; ///< Of `component`, or of a spawn's Script.
    std::string scene{}; ///< Its path from the project's folder.

    /// What it asks the object's own flag to be. None unless it is a request to enable, disable or toggle.
    [[nodiscard]] std::optional<bool> flag() const;
};

struct TransitionRecord {
    TransitionId transition;
    Serial object = noObject;
    Seq cause = noSeq;

    Serial parent = noObject; ///< Of a created or reparented object.
    Serial before = noObject; ///< The next sibling of a reparented object; none if it is the last.
    bool ownFlag = true;      ///< Of a created object, like `combined`.
    bool combined = true;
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
    bool hazard = false; ///< It is recorded once for its site; `note::HazardRepeated` counts the rest.
};

struct Record {
    Seq seq = 0;
    FrameNumber frame = 0;
    PhaseId phase;
    std::variant<CallRecord, RequestRecord, TransitionRecord, MessageRecord> what;
};

/// The object that a record is about.
[[nodiscard]] Serial objectOf(const Record& record);
/// A request's caller, and otherwise the object that the record is about.
[[nodiscard]] Serial actorOf(const Record& record);
/// The record that led to this one: a request's or a message's call, a transition's or a call's request.
[[nodiscard]] Seq causeOf(const Record& record);

/// The calls that a phase is due to make, in order. The same pointer is passed for as long as they stay the same.
using CallList = std::shared_ptr<const std::vector<CallSite>>;

/// A request to move an object, made by a call of a `CallRun`. Scripts make one for each object in each frame.
struct RunMove {
    std::uint32_t call = 0; ///< Index among the run's calls.
    Serial object = noObject;
    Vec3 position{0};
    const Source* source = nullptr; ///< One place has one address for as long as the run's source lives.
};

/// Many records in one event, with consecutive `seq`: outermost calls without arguments on enabled objects, each
/// followed by the moves that it asked for.
struct CallRun {
    Seq seq = 0;
    FrameNumber frame = 0;
    PhaseId phase;
    CallbackId callback;
    Serial camera = noObject;
    CallList list;
    std::uint32_t first = 0; ///< Index in `list`.
    std::uint32_t count = 0;
    std::span<const RunMove> moves{};
    RequestId moveRequest{};

    void forEachRecord(const std::function<void(const Record&)>& visit) const;
};

} // namespace fw
