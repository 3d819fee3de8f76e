#pragma once

#include "editor/panels/inspector/value_editor.h"

namespace fw {

/// Stands for an object's own flag, which changes by a request and not by a `set`.
[[nodiscard]] ValueAddress flagAddress(const ObjectId& id);
/// What the queued input will make of a flag that is otherwise `on`. None if it leaves it alone.
[[nodiscard]] std::optional<bool> queuedFlag(const PlaySession& session, const ObjectId& id, bool on);

/// Turns a row's edits of a running value into input. An edit that changes nothing makes none.
class TunedValue {
public:
    explicit TunedValue(const InspectorContext& context) : session_(context.session), tuning_(context.tuning) {}

    /// `shown` has the type in which the row edits the value. With no address, the calls below do nothing.
    void aim(const std::optional<ValueAddress>& address, const Value& shown);

    [[nodiscard]] std::optional<Value> waiting() const;
    void edit(const ValueChange& change);
    void follow(Gesture gesture);
    void withdraw();

private:
    struct OpenGesture {
        Value before;
        bool wasWaiting = false;
        FrameNumber frame = 0;
        unsigned changedParts = 0;   ///< As `ShownValue::mixedParts`.
        std::optional<Value> held{}; ///< In the past nothing is queued before the end, so that Esc loses no frames.
    };

    [[nodiscard]] bool isAimed() const { return !address_.path.empty() && session_.canAct(); }
    [[nodiscard]] bool isFlag() const { return address_ == flagAddress(address_.object); }
    [[nodiscard]] Value inMoment() const;
    void queue(const Value& value);
    void takeBack(const OpenGesture& gesture);

    PlaySession& session_;
    Tuning& tuning_;
    ValueAddress address_;
    Value shown_;
    std::optional<OpenGesture> gesture_;
};

} // namespace fw
