// The player's jobs that look for the next breakpoint or error. A history shows most; lines are found by running their
// frames again.

#include "core/debug/playback/player.h"

#include <algorithm>

namespace fw {
namespace {

bool isOnALine(const Breakpoint& breakpoint) {
    return breakpoint.enabled && std::holds_alternative<breakOn::Line>(breakpoint.on);
}

/// The index among all breakpoints of the one with that index among those on lines.
std::size_t indexOfLineBreakpoint(const std::vector<Breakpoint>& breakpoints, std::size_t match) {
    const auto found = std::ranges::find_if(breakpoints, [&](const auto& it) { return isOnALine(it) && match-- == 0; });
    return static_cast<std::size_t>(found - breakpoints.begin());
}

} // namespace

void Player::setBreakpoints(std::vector<Breakpoint> breakpoints) {
    breakpoints_ = std::move(breakpoints);
}

void Player::runToBreakpoint(Direction direction) {
    cancel();
    hit_.reset();
    errorHit_.reset();
    if (std::ranges::any_of(breakpoints_, &Breakpoint::enabled)) {
        begin(direction == Direction::Forward ? searchForward() : searchBackward());
    }
}

query::Line Player::lineBreakpointsIn(FrameNumber frame, const Cursor& from, Direction direction) const {
    query::Line wanted{.forward = direction == Direction::Forward, .errorsToo = false};
    if (frame == from.position.frame && from.line) {
        wanted.from = from.line->index;
    } else if (frame == from.position.frame && !(from.atStart && wanted.forward)) {
        wanted.from = timeAt(from.position);
    }
    for (const Breakpoint& breakpoint : breakpoints_) {
        if (isOnALine(breakpoint) && canReplay()) {
            const auto& line = std::get<breakOn::Line>(breakpoint.on);
            wanted.matches.push_back({line.file, line.line, line.condition,
                                      breakpoint.scope == Breakpoint::Scope::Object ? breakpoint.target : ObjectId()});
        }
    }
    return wanted;
}

/// When many objects fail on one line in one frame, only the first counts.
std::optional<Record> Player::errorIn(FrameNumber frame, const Cursor& from) const {
    std::vector<Source> seen;
    if (from.line && from.line->frame == frame && !from.line->error.empty()) {
        seen.push_back(from.line->source);
    }
    for (const Marker& marker : history().frame(frame).markers) {
        auto record = marker.kind == Marker::Kind::Error ? history().record(marker.record) : std::nullopt;
        const Source* source = record ? &std::get<MessageRecord>(record->what).source : nullptr;
        if (source != nullptr && source->line > 0 && std::ranges::count(seen, *source) == 0) {
            if (history().after(marker.record) > from.position) {
                return record;
            }
            seen.push_back(*source);
        }
    }
    return std::nullopt;
}

Job Player::playFrame() {
    const FrameNumber frame = position().frame + (moment().atFrameEnd() ? 1 : 0);
    const Cursor from = cursor();
    co_yield stopInFrame(frame, from);
}

/// Goes to the first breakpoint or error of that frame, or else to its end.
Job Player::stopInFrame(FrameNumber frame, Cursor from) {
    hit_.reset();
    errorHit_.reset();
    const std::optional<BreakpointHit> hit = findHit(history(), breakpoints_, frame, from.position, Direction::Forward);
    const std::optional<Record> error =
        stopsAtErrors_ && (canReplay() || isLive()) ? errorIn(frame, from) : std::nullopt;
    const FrameQuestion question = lineBreakpointsIn(frame, from, Direction::Forward);
    FrameAnswer found;
    if (!std::get<query::Line>(question).matches.empty()) {
        co_yield examiner_.scan(frame, question, found);
    }
    if (hit || found.index() != 0) {
        co_yield stopAtNearer(hit, frame, found, Direction::Forward);
    }
    if (error && (!hit_ || (line_ ? line_->stop.time.before : history().seqAt(position())) > error->seq)) {
        co_yield stopAtError(*error);
    } else if (!hit_) {
        moveTo(history().endOf(frame), Step::Frame);
    }
}

/// `found` is a line of that frame, or nothing.
Job Player::stopAtNearer(std::optional<BreakpointHit> hit, FrameNumber frame, FrameAnswer found, Direction direction) {
    std::optional<LineState> state;
    const auto* line = std::get_if<FoundLine>(&found);
    if (line != nullptr) {
        co_yield readLine(frame, line->index, state);
    }
    // A line comes after the position that is shown with it.
    if (state && (!hit || (positionOf(state->stop) < hit->position) == (direction == Direction::Forward))) {
        const Serial object = state->stack.empty() ? noObject : moment().find(state->stack.front().object);
        standOn(std::move(*state));
        hit = {position(), indexOfLineBreakpoint(breakpoints_, line->match), object, noSeq, line->conditionError};
    } else if (hit) {
        moveTo(hit->position, Step::Call);
    }
    if (hit && hit->breakpoint < breakpoints_.size()) { // They may have been edited meanwhile.
        hit_ = hit;
    }
}

Job Player::stopAtError(Record error) {
    const auto& message = std::get<MessageRecord>(error.what);
    const Position after = history().after(error.seq).value_or(position());
    query::Line wanted;
    wanted.forward = false;
    wanted.from = FrameTime{after.span, error.seq};
    wanted.matches.push_back({message.source.file, message.source.line, {}, {}});
    const FrameQuestion question = wanted;
    moveTo(after, Step::Call); // Where it stays if the search for the line is cancelled.
    errorHit_ = message;
    if (!canReplay()) {
        co_return;
    }
    FrameAnswer found;
    std::optional<LineState> state;
    co_yield examiner_.ask(error.frame, question, found);
    if (const auto* line = std::get_if<FoundLine>(&found)) {
        co_yield readLine(error.frame, line->index, state);
    }
    if (state) {
        state->stop.error = message.text;
        standOn(std::move(*state));
        errorHit_ = message;
    }
}

Job Player::searchForward() {
    for (FrameNumber searched = 1; !hit_ && !errorHit_ && extendHistory(); ++searched) {
        const FrameNumber here = position().frame;
        const FrameNumber frame =
            moment().atFrameEnd() ? history().frameBeyond(here, Direction::Forward).value_or(here) : here;
        const Cursor from = cursor();
        co_yield stopInFrame(frame, from);
        co_yield Progress{searched, 0};
    }
}

/// Goes back a stretch of frames at a time, each from a checkpoint on, since lines can only be run forwards.
Job Player::searchBackward() {
    const Cursor from = cursor();
    const FrameQuestion ofFirstFrame = lineBreakpointsIn(from.position.frame, from, Direction::Backward);
    const FrameQuestion ofOthers = lineBreakpointsIn(-1, from, Direction::Backward);
    const bool hasLines = !std::get<query::Line>(ofOthers).matches.empty();
    // What happens at the position of a line has happened before the line.
    const Position bound{from.position.frame, from.position.span, from.position.call + (from.line ? 1U : 0U)};
    const FrameNumber runStart = canReplay() ? 0 : history().firstFrame();
    const FrameNumber total = from.position.frame - runStart + 1;
    for (FrameNumber last = from.position.frame; last >= runStart;) {
        if (!history().keeps(last)) {
            const Position end = endOfFrame(last);
            co_yield reach(end, Step::Frame);
        }
        FrameNumber first = std::max(history().firstFrame(), checkpoints_.latestUpTo(last - 1) + 1);
        std::optional<BreakpointHit> hit;
        for (std::optional<FrameNumber> frame = last; !hit && frame && *frame >= first;) {
            hit = findHit(history(), breakpoints_, *frame, bound, Direction::Backward);
            first = hit ? *frame : first;
            co_yield Progress{from.position.frame - (hasLines ? last : *frame), total};
            frame = history().frameBeyond(*frame, Direction::Backward);
        }
        FrameAnswer found;
        FrameNumber foundIn = 0;
        for (FrameNumber frame = first; hasLines && frame <= last; ++frame) {
            FrameAnswer answer;
            const FrameQuestion& question = frame == from.position.frame ? ofFirstFrame : ofOthers;
            co_yield examiner_.scan(frame, question, answer);
            if (answer.index() != 0) {
                found = std::move(answer);
                foundIn = frame;
            }
            co_yield Progress{from.position.frame - last + frame - first, total};
        }
        if (hit || found.index() != 0) {
            co_yield stopAtNearer(hit, foundIn, found, Direction::Backward);
            co_return;
        }
        last = first - 1;
    }
    moveTo(history().begin(), Step::Frame);
    atStart_ = true;
}

} // namespace fw
