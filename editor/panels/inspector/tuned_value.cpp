#include "editor/panels/inspector/tuned_value.h"

#include "core/debug/history/value_names.h"
#include "core/scene/script_data.h"
#include "editor/model/tuning/tuning.h"

namespace fw {
namespace {

const Action* flagRequestIn(const Input& input, const ObjectId& id) {
    const auto* action = std::get_if<Action>(&input);
    return action != nullptr && action->target == id && action->kind <= ActionKind::Toggle ? action : nullptr;
}

} // namespace

ValueAddress flagAddress(const ObjectId& id) {
    return {id, ValueAddress::Kind::Transform, 0, {"enabled"}};
}

std::optional<bool> queuedFlag(const PlaySession& session, const ObjectId& id, bool on) {
    std::optional<bool> flag;
    for (const Input& input : session.queued()) {
        if (const Action* action = flagRequestIn(input, id)) {
            flag = action->kind == ActionKind::Toggle ? !flag.value_or(on) : action->kind == ActionKind::Enable;
        }
    }
    return flag;
}

void TunedValue::aim(const std::optional<ValueAddress>& address, const Value& shown) {
    if (const ValueAddress next = address.value_or(ValueAddress()); next != address_) {
        address_ = next;
        gesture_.reset();
    }
    shown_ = address ? shown : Value();
}

/// The row may be some frames behind a playing run, so the moment is asked afresh.
Value TunedValue::inMoment() const {
    const Moment& moment = *session_.moment();
    const Serial serial = moment.find(address_.object);
    if (serial == noObject) {
        return shown_;
    }
    if (isFlag()) {
        return moment.object(serial).status.ownFlag;
    }
    const auto value = valueOf(moment, serial, address_);
    const auto converted = value && !value->empty() ? asDeclared(shown_, *value) : failure({});
    return converted ? *converted : shown_;
}

std::optional<Value> TunedValue::waiting() const {
    if (!isAimed()) {
        return std::nullopt;
    }
    if (gesture_ && gesture_->held) {
        return gesture_->held;
    }
    if (isFlag()) {
        const auto flag = queuedFlag(session_, address_.object, inMoment() == Value(true));
        return flag ? std::optional(Value(*flag)) : std::nullopt;
    }
    const auto value = tuning_.waiting(address_);
    const auto converted = value ? asDeclared(shown_, *value) : failure({});
    return converted ? std::optional(*converted) : std::nullopt;
}

void TunedValue::edit(const ValueChange& change) {
    if (!isAimed()) {
        return;
    }
    const Value old = waiting().value_or(inMoment());
    Value value = old;
    change(value);
    if (value == old) {
        return;
    }
    if (gesture_) {
        ShownValue difference{old, gesture_->changedParts};
        difference.include(value);
        gesture_->changedParts = difference.mixedParts;
        if (!session_.player()->inPresent() && session_.mode() == PlaySession::Mode::Paused) {
            gesture_->held = value;
            return;
        }
    }
    queue(value);
}

void TunedValue::queue(const Value& value) {
    // Within a frame, the value may yet change before the input's turn comes.
    const bool changesNothing = value == inMoment() && session_.moment()->atFrameEnd();
    if (changesNothing || isFlag()) {
        withdraw();
    }
    if (changesNothing) {
        return;
    }
    if (isFlag()) {
        const ActionKind kind = value == Value(true) ? ActionKind::Enable : ActionKind::Disable;
        session_.request({.kind = kind, .target = address_.object});
    } else {
        tuning_.set(ValueAddress(address_), value);
    }
}

void TunedValue::withdraw() {
    if (!isAimed()) {
        return;
    }
    if (!isFlag()) {
        tuning_.withdraw(ValueAddress(address_));
        return;
    }
    for (std::size_t index = session_.queued().size(); index-- > 0;) {
        if (flagRequestIn(session_.queued()[index], address_.object) != nullptr) {
            session_.withdraw(index);
        }
    }
}

void TunedValue::follow(Gesture gesture) {
    const std::optional<OpenGesture> ended = std::exchange(gesture_, std::nullopt);
    if (!isAimed()) {
        return;
    }
    if (gesture == Gesture::Began) {
        gesture_ = {.before = waiting().value_or(inMoment()),
                    .wasWaiting = waiting().has_value(),
                    .frame = session_.moment()->position().frame};
    } else if (ended && ended->held && gesture == Gesture::Committed) {
        queue(*ended->held);
    } else if (ended && !ended->held && ended->changedParts != 0 && gesture == Gesture::Cancelled) {
        takeBack(*ended);
    }
}

/// A run that plays on has taken the gesture's values, so only another input can undo them.
void TunedValue::takeBack(const OpenGesture& gesture) {
    withdraw();
    if (!gesture.wasWaiting && session_.moment()->position().frame == gesture.frame) {
        return;
    }
    Value value = gesture.before;
    if (auto* vector = value.as<DVec3>(); vector != nullptr && !gesture.wasWaiting) {
        const ShownValue now{inMoment(), gesture.changedParts};
        for (int axis = 0; axis < 3; ++axis) {
            (*vector)[axis] = now.isMixed(axis) ? (*vector)[axis] : heldOr<DVec3>(now.value)[axis];
        }
    }
    queue(value);
}

} // namespace fw
