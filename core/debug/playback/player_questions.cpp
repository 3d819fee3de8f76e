// The player's jobs that ask about one frame: for its lines, and for who wrote a value.

#include "core/debug/history/value_names.h"
#include "core/debug/playback/player.h"
#include "core/debug/why/recorded_writes.h"

namespace fw {
namespace {

/// The moment's position, or the last before it at which the value's object and component were there.
Position lastPositionWith(const Moment& moment, Serial object, const ValueAddress& value) {
    const History& history = moment.history();
    const bool removed =
        value.kind != ValueAddress::Kind::Transform && moment.object(object).component(value.component).removed;
    std::optional<Position> ended;
    if (removed) {
        for (const FrameSlice& slice : history.between(history.begin(), moment.position())) {
            for (const Change& change : slice.changes) {
                const auto* step = change.object == object ? std::get_if<change::Component>(&change.what) : nullptr;
                if (!ended && step != nullptr && step->index == value.component && step->to && step->to->removed) {
                    ended = history.positionOf(slice.frame, change.at);
                }
            }
        }
    } else if (moment.object(object).status.life == Life::Destroyed) {
        ended = moment.info(object).lifetime.back().from;
    }
    if (!ended || (ended->call == 0 && ended->span == 0)) {
        return ended ? history.clamp(endOfFrame(ended->frame - 1)) : moment.position();
    }
    return ended->call > 0
               ? Position{ended->frame, ended->span, ended->call - 1}
               : Position{ended->frame, ended->span - 1, history.span({ended->frame, ended->span - 1, 0}).calls};
}

} // namespace

Position Player::positionOf(const LineStop& line) const {
    if (line.inCall) {
        return history().before(line.time.before - 1).value_or(position());
    }
    const Seq records = line.time.before - history().frame(line.frame).first;
    return history().positionOf(line.frame, {line.time.span, static_cast<std::uint32_t>(records)});
}

void Player::standOn(LineState line) {
    moveTo(positionOf(line.stop), Step::Call);
    line_ = std::move(line);
}

Job Player::readLine(FrameNumber frame, std::uint64_t index, std::optional<LineState>& state) {
    const FrameQuestion question = query::Stack{index};
    FrameAnswer answer;
    co_yield examiner_.ask(frame, question, answer);
    if (auto* read = std::get_if<LineState>(&answer)) {
        state = std::move(*read);
    }
}

void Player::stepLine(LineStep step, Direction direction) {
    cancel();
    if (canReplay()) {
        begin(goToLine(step, direction));
    }
}

Job Player::goToLine(LineStep step, Direction direction) {
    const bool forward = direction == Direction::Forward;
    const std::optional<LineStop> from = cursor().line;
    if (!from && forward && !extendHistory()) {
        co_return;
    }
    FrameNumber frame = position().frame + (!from && forward && moment().atFrameEnd() ? 1 : 0);
    query::Line wanted;
    wanted.forward = forward;
    if (from) {
        wanted.from = from->index;
        wanted.first = from->first;
        wanted.mostDepth =
            step == LineStep::Into ? std::nullopt : std::optional(from->depth - (step == LineStep::Out ? 1 : 0));
    } else if (frame == position().frame) {
        wanted.from = timeAt(position());
    }
    FrameQuestion question = wanted;
    FrameAnswer found;
    co_yield examiner_.ask(frame, question, found);

    // Between calls, the rest of the frame may have no line. Then the next frame is tried too.
    if (!from && found.index() == 0 && frame == position().frame && (forward || frame > 0)) {
        const Position end = endOfFrame(forward ? frame : frame - 1);
        co_yield reach(end, Step::Frame);
        if (forward && !extendHistory()) {
            co_return;
        }
        frame += forward ? 1 : -1;
        std::get<query::Line>(question).from = std::monostate();
        co_yield examiner_.ask(frame, question, found);
    }

    std::optional<LineState> state;
    if (const auto* line = std::get_if<FoundLine>(&found)) {
        co_yield readLine(frame, line->index, state);
    }
    if (state) {
        standOn(std::move(*state));
    } else if (from) {
        moveTo(forward && from->inCall ? history().after(from->time.before - 1).value_or(position()) : position(),
               Step::Call);
    } else if (forward) {
        moveTo(history().endOf(frame), Step::Frame);
    }
}

void Player::askWrites(ValueAddress value) {
    cancel();
    writes_.reset();
    begin(findWrites(std::move(value)));
}

Job Player::findWrites(ValueAddress value) {
    const bool isOfModule = value.kind == ValueAddress::Kind::Module; // Only the source knows those.
    const Serial object = isOfModule ? noObject : moment().find(value.object);
    WritesAnswer answer{value, isOfModule ? valuePathText(value.path) : valueName(moment(), value), position(),
                        std::nullopt};
    const Position at = lastPositionWith(moment(), object, value);
    FrameAnswer found;
    if (!canReplay() || moment().object(object).status.life == Life::Pending) {
        found = isOfModule ? FrameAnswer() : recordedWrites(moment(), object, value);
    } else if (at == history().end() && !line_ && !run_->isDead()) {
        found = run_->writesOf(value);
        if (const auto stop = stopReason(); stop && stop->crashed) {
            throw Job::Ended{stop->text};
        }
    } else {
        query::Writes wanted{value, timeAt(at)};
        if (line_ && at == position()) {
            wanted.at = line_->stop.index;
        }
        const FrameQuestion question = wanted;
        co_yield examiner_.ask(at.frame, question, found);
    }
    if (auto* writes = std::get_if<ValueWrites>(&found)) {

        answer.writes = std::move(*writes);
    }
    writes_ = std::move(answer);
}

} // namespace fw
