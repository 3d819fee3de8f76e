#include "core/debug/history/draw_replay.h"

#include "core/debug/history/component_state.h"

#include <algorithm>

namespace fw {
namespace {

bool changesWhatMatters(const Moment& moment, const Change& change,
                        const std::function<bool(std::string_view)>& matters) {
    if (const auto* component = std::get_if<change::Component>(&change.what)) {
        return matters(authoredComponent(moment.info(change.object), component->index).type);
    }
    return std::holds_alternative<change::Of<change::Place>>(change.what);
}

} // namespace

DrawReplay::DrawReplay(const Moment& moment, const std::function<bool(std::string_view)>& matters) : moment_(moment) {
    if (moment.passes().empty()) {
        return;
    }
    const History& history = moment.history();
    const FrameNumber frame = moment.passes().front().frame;
    const Position start{frame, moment.passes().front().end.span, 0};
    const Position end = std::min(moment.position(), history.endOf(frame));
    for (const FrameSlice& slice : history.between(start, end)) {
        for (const Change& change : slice.changes) {
            if (changesWhatMatters(moment, change, matters)) {
                changes_.push_back(&change);
            }
        }
        slice.moves.forEach([&](const Move& move) { moves_.push_back(move); });
    }
    std::for_each(changes_.rbegin(), changes_.rend(),
                  [&](const Change* change) { apply(*change, Direction::Backward); });
    if (moves_.empty()) {
        return;
    }
    for (const Move& move : moves_) {
        track(move.object).moves = true;
    }
    // A move is undone by applying it again. The moment may stand in the next frame, whose moves must go too.
    for (const MoveLog::Slice& slice : history.movesBetween(start, moment.position())) {
        slice.forEach([&](const Move& move) {
            if (const auto found = objects_.find(move.object); found != objects_.end() && found->second.moves) {
                move.applyTo(found->second.transform);
            }
        });
    }
}

DrawReplay::Changed& DrawReplay::track(Serial serial) {
    const auto [found, isNew] = objects_.try_emplace(serial);
    if (isNew) {
        found->second = {moment_.object(serial), moment_.transform(serial)};
    }
    return found->second;
}

void DrawReplay::apply(const Change& change, Direction direction) {
    const bool forward = direction == Direction::Forward;
    Changed& object = track(change.object);
    if (const auto* component = std::get_if<change::Component>(&change.what)) {
        auto& states = object.state.components;
        states.resize(std::max<std::size_t>(states.size(), component->index + 1U));
        states[component->index] = forward ? component->to : component->from;
    } else if (const auto* place = std::get_if<change::Of<change::Place>>(&change.what)) {
        object.state.parent = forward ? place->to.parent : place->from.parent;
        object.moves = true;
    }
}

bool DrawReplay::advanceTo(Instant instant) {
    const std::size_t applied = nextChange_ + nextMove_;
    for (; nextChange_ < changes_.size() && changes_[nextChange_]->at <= instant; ++nextChange_) {
        apply(*changes_[nextChange_], Direction::Forward);
    }
    for (; nextMove_ < moves_.size() && moves_[nextMove_].at <= instant; ++nextMove_) {
        moves_[nextMove_].applyTo(track(moves_[nextMove_].object).transform);
    }
    return nextChange_ + nextMove_ > applied;
}

bool DrawReplay::movesWithAncestors(Serial serial) {
    movesWithAncestors_.resize(moment_.history().lastSerial() + std::size_t{1});
    const auto movesItself = [&](Serial it) {
        const auto found = objects_.find(it);
        return found != objects_.end() && found->second.moves;
    };
    Serial decider = serial;
    while (decider != noObject && !movesWithAncestors_[decider].has_value() && !movesItself(decider)) {
        decider = moment_.object(decider).parent;
    }
    const bool moves = decider != noObject && movesWithAncestors_[decider].value_or(true);
    for (; serial != decider; serial = moment_.object(serial).parent) {
        movesWithAncestors_[serial] = moves;
    }
    return moves;
}

std::optional<Mat4> DrawReplay::worldMatrix(Serial serial) {
    if (!movesWithAncestors(serial)) {
        return std::nullopt;
    }
    Mat4 matrix(1);
    bool differs = false;
    // Parents of two different times could form a circle.
    for (Serial steps = 0; serial != noObject && steps <= moment_.history().lastSerial(); ++steps) {
        const auto found = objects_.find(serial);
        const bool tracked = found != objects_.end();
        const Transform& transform = tracked ? found->second.transform : moment_.transform(serial);
        const Serial parent = (tracked ? found->second.state : moment_.object(serial)).parent;
        differs = differs || transform != moment_.transform(serial) || parent != moment_.object(serial).parent;
        matrix = toMatrix(transform) * matrix;
        serial = parent;
    }
    return differs && serial == noObject ? std::optional(matrix) : std::nullopt;
}

const ObjectState* DrawReplay::withOtherComponents(Serial serial) const {
    const auto found = objects_.find(serial);
    const bool differs = found != objects_.end() && found->second.state.components != moment_.object(serial).components;
    return differs ? &found->second.state : nullptr;
}

} // namespace fw
