#pragma once

#include "core/debug/history/position.h"
#include "core/run/accesses.h"

namespace fw {

// Indexes in the tables of a `WatchedRun`.
using PlaceId = std::uint32_t;
using LineId = std::uint32_t; ///< A script's line or a rule. 0 for none.
using HandlerId = std::uint32_t;
inline constexpr PlaceId noPlace = 0xFFFFFFFF;

/// It comes again and again without any cause.
[[nodiscard]] inline bool isPeriodic(CallbackId callback) {
    return callback == CallbackRole::Update || callback == CallbackRole::FixedUpdate ||
           callback == CallbackRole::Step || callback == CallbackRole::Draw;
}

/// An outermost call.
struct CallInfo {
    Seq seq = noSeq;
    Position position; ///< Just before it.
    Serial object = noObject;
    std::uint16_t component = 0;
    CallbackId callback;
    PhaseId phase;
    HandlerId handler = 0;
    Serial other = noObject;   ///< The sender of its event, or the other object of its collision.
    Seq cause = noSeq;         ///< The request behind it.
    std::string_view argument; ///< The name of its event or its key. It lasts as long as the `WatchedRun`.
    bool isSetup = false;      ///< It is `init`, or one of the engine's own events.
    bool wasMarked = false;    ///< Its object, as it began.
    bool isFirst = false;      ///< Of its handler.
    int waitedFrames = 0;      ///< Of a task that is resumed after `waitFrames`.

    [[nodiscard]] FrameNumber frame() const { return position.frame; }
    /// A task that waits for the next frame is taken to be a loop, which stands for an `update`.
    [[nodiscard]] bool isPeriodic() const { return fw::isPeriodic(callback) || waitedFrames == 1; }
    [[nodiscard]] bool isInput() const {
        return callback == CallbackRole::KeyPress || callback == CallbackRole::KeyRelease ||
               callback == CallbackRole::Mouse;
    }
    [[nodiscard]] bool isOfSameComponent(const CallInfo& call) const {
        return object == call.object && component == call.component;
    }
};

/// How often one handler has read a place, or changed it on one line. It goes on counting until the run ends.
struct Tally {
    std::uint32_t calls = 0;
    std::uint32_t repeats = 0; ///< Those that came a frame or two after the last.
    std::uint32_t changes = 0; ///< The writes of another value.
    Seq lastCall = noSeq;
    FrameNumber lastFrame = 0;

    [[nodiscard]] bool isRoutine() const { return repeats >= 2 && repeats * 2 >= calls; }
    [[nodiscard]] bool seldomChanges() const { return changes * 4 < calls; }
};

/// Where an object stands in its lifecycle.
struct LifeState {
    bool pending = false;
    bool alive = false;
    bool ownFlag = true;
    bool combined = true;
    bool marked = false;
    std::optional<bool> requested{};

    [[nodiscard]] bool isEnabled() const { return alive && combined && !marked; }
    [[nodiscard]] bool intendedFlag() const { return requested.value_or(ownFlag); }
};

struct WatchedRequest {
    Seq seq = noSeq;
    RequestRecord record;
    LifeState target;       ///< Just before it.
    bool redundant = false; ///< What it asks for is so already, or has been asked for.
};

/// A call's reads of one place, its writes to one place, or one of its requests.
struct Operation {
    enum class Kind : std::uint8_t { Read, Write, Request };

    Kind kind = Kind::Read;
    PlaceId place = noPlace; ///< Of a request, the one that it is to change.
    LineId line = 0;         ///< Of the first.
    Sample from{};           ///< What was read, or first overwritten.
    Sample to{};             ///< What was written last.
    bool readBefore = false; ///< The call had read the place, so the new value may build on the old.
    bool readInLoop = false; ///< It had only gone through the whole table.
    bool readAfter = false;
    bool shrinks = false;                ///< Of `Contents`: an entry was taken out.
    bool repeats = false;                ///< Its handler did the same a frame or two ago.
    Seq after = noSeq;                   ///< The last request that its call had made before it, or else that call.
    const Operation* decision = nullptr; ///< The next that `isDeliberate`.
    Tally* tally = nullptr;
    const WatchedRequest* request = nullptr; ///< Valid as long as the call is.
    Serial deadCode = noObject;              ///< The destroyed object through whose function it was done.
    LineId deadLine = 0;                     ///< Where that function begins.

    [[nodiscard]] bool isRead() const { return kind == Kind::Read; }
    [[nodiscard]] bool isWrite() const { return kind == Kind::Write; }
    [[nodiscard]] bool asks(RequestRole role) const { return request != nullptr && request->record.request == role; }
    /// It is a write of another value, or a request that is not redundant.
    [[nodiscard]] bool hasEffect() const {
        return isWrite() ? !(from == to) : request != nullptr && !request->redundant;
    }
};

/// A call that has returned, with all that it and the calls nested in it did, in order.
struct WatchedCall : CallInfo {
    std::vector<Operation> operations;

    /// It goes over so much that its operations must not be compared pair by pair.
    [[nodiscard]] bool isSweep() const { return operations.size() > 500; }
    /// It has an effect, and is not what this handler does in every frame.
    [[nodiscard]] bool isDeliberate(const Operation& operation) const {
        return operation.hasEffect() && !(isPeriodic() && operation.repeats);
    }
};

/// Where and when something was done.
struct Occurrence {
    CallInfo call;
    LineId line = 0;
    const Tally* tally = nullptr;

    Occurrence() = default;
    Occurrence(const CallInfo& call, const Operation& operation)
        : call(call), line(operation.line), tally(operation.tally) {}

    explicit operator bool() const { return call.seq != noSeq; }
    [[nodiscard]] FrameNumber frame() const { return call.frame(); }
};

} // namespace fw
