#pragma once

#include "core/debug/history/change.h"

#include <deque>
#include <set>

// What a trace tells of each call. Unlike a watched run it has no reads, and a nested call counts on its own.

namespace fw {

/// A value of an object, or what a request is about.
struct TracedPlace {
    static constexpr int transform = -1;
    static constexpr int request = -2;

    Serial object = noObject; ///< None for a spawn, whose object is another each time.
    int component = transform;
    std::string name;

    auto operator<=>(const TracedPlace&) const = default;
};

struct TracedEffect;

struct TracedCall {
    Seq seq = noSeq;
    FrameNumber frame = 0;
    CallRecord record;
    LifeStage stage = LifeStage::Enabled; ///< Of its object, as it began.
    Seq stageBegan = noSeq;               ///< The transition that first marked, destroyed or disabled that.
    /// The call that it is nested in, or that deferred it in this frame.
    const TracedCall* parent = nullptr;
    const TracedCall* root = nullptr;    ///< The last of those; or itself, like `handler`.
    const TracedCall* handler = nullptr; ///< The nearest that no script has called directly.
    std::vector<const TracedCall*> children{};
    std::vector<const TracedEffect*> effects{}; ///< Its own.

    [[nodiscard]] Serial object() const { return record.site.object; }
    [[nodiscard]] bool isPeriodic() const;
    [[nodiscard]] bool isSameFunctionAs(const TracedCall& other) const;
    [[nodiscard]] bool isWithin(const TracedCall& outer) const; ///< Also if it is that one.
    /// With those of its children, in order. Empty for a sweep over so much that nothing can be told from it.
    [[nodiscard]] std::vector<const TracedEffect*> allEffects() const;
};

/// A write of another value, or a request.
struct TracedEffect {
    Instant at;
    const TracedCall* call = nullptr; ///< Null if it is the engine's.
    TracedPlace place;
    Source source{}; ///< Its line, or else its function's.

    Value from{};
    Value to{};
    std::optional<bool> relative{};

    const RequestRecord* request = nullptr;
    Status target{}; ///< Of a request's object, just before it, like `parent`.
    Serial parent = noObject;

    [[nodiscard]] bool asks(RequestRole role) const { return request != nullptr && request->request == role; }
    [[nodiscard]] bool removes() const { return asks(RequestRole::Remove) || asks(RequestRole::RemoveNow); }
};

/// Its members point at each other, so it cannot be copied.
struct TracedFrame {
    explicit TracedFrame(FrameNumber number) : number(number) {}
    TracedFrame(const TracedFrame&) = delete;
    TracedFrame& operator=(const TracedFrame&) = delete;

    FrameNumber number;
    std::deque<TracedCall> calls; ///< In order, like `effects`.
    std::deque<TracedEffect> effects;
    std::deque<RequestRecord> requests;

    /// In order, those of an object; or for `noObject`, all.
    [[nodiscard]] const std::vector<const TracedCall*>& callsOf(Serial object) const;
    /// Whether that function of that object was called here and, unless the place is empty, had an effect on it.
    [[nodiscard]] bool has(const TracedCall& like, const TracedPlace& place) const;

private:
    // Made on demand, since few frames are ever asked.
    mutable std::set<std::tuple<Serial, std::uint16_t, TracedPlace>> index_;
    mutable std::map<Serial, std::vector<const TracedCall*>> callsByObject_;
};

} // namespace fw
