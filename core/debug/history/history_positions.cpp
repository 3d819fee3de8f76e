#include "core/debug/history/history.h"

#include <algorithm>

namespace fw {
namespace {

/// Those after `from`, up to and including `to`. Either is open if there is none.
template <class Item>
std::span<const Item> itemsBetween(const std::vector<Item>& items, std::optional<Instant> from,
                                   std::optional<Instant> to) {
    const auto firstAfter = [&](Instant instant) {
        return std::partition_point(items.begin(), items.end(), [&](const Item& it) { return it.at <= instant; });
    };
    return {from ? firstAfter(*from) : items.begin(), to ? firstAfter(*to) : items.end()};
}

} // namespace

Position History::endOf(FrameNumber number) const {
    return frame(number).endPosition(number);
}

Position History::clamp(Position position) const {
    if (!keeps(position.frame)) {
        return position.frame < firstFrame() ? begin() : end();
    }
    if (position.span >= frame(position.frame).spans.size()) {
        return endOf(position.frame);
    }
    position.call = std::min(position.call, span(position).calls);
    return position;
}

std::optional<Position> History::step(Position from, Step unit, Direction direction) const {
    return direction == Direction::Forward ? stopAfter(clamp(from), unit) : stopBefore(clamp(from), unit);
}

std::optional<Position> History::stopAfter(Position from, Step unit) const {
    if (from == end()) {
        return std::nullopt;
    }
    const FrameNumber number = from == endOf(from.frame) ? from.frame + 1 : from.frame;
    const auto& spans = frame(number).spans;
    for (std::uint32_t index = number == from.frame ? from.span : 0; index < spans.size(); ++index) {
        const bool same = number == from.frame && index == from.span;
        const Position next{number, index, unit == Step::Phase ? spans[index].calls : same ? from.call + 1 : 0};
        if (unit == Step::Call ? next.call < spans[index].calls
                               : unit == Step::Phase && !spans[index].idle && next > from) {
            return next;
        }
    }
    return endOf(number);
}

std::optional<Position> History::stopBefore(Position from, Step unit) const {
    if (from == begin()) {
        return std::nullopt;
    }
    const auto& spans = frame(from.frame).spans;
    for (std::uint32_t index = from.span + 1; index-- > 0;) {
        const std::uint32_t done = index == from.span ? from.call : spans[index].calls;
        if (unit == Step::Call && done > 0) {
            return Position{from.frame, index, done - 1};
        }
        if (unit == Step::Phase && index < from.span && !spans[index].idle) {
            return Position{from.frame, index, done};
        }
    }
    return from.frame == firstFrame() ? begin() : endOf(from.frame - 1);
}

std::optional<Position> History::after(Seq seq) const {
    const auto index = indexHolding(seq);
    if (!index) {
        return std::nullopt;
    }
    const FrameLog& log = frames_[*index];
    const LogEntry& entry = log.entriesIn(seq, seq + 1).front();
    return positionOf(numbers_[*index], {entry.span, static_cast<std::uint32_t>(seq + 1 - log.first)});
}

std::optional<Position> History::before(Seq seq) const {
    const auto done = after(seq);
    if (!done || *done == begin()) {
        return done;
    }
    if (done->call > 0) {
        return Position{done->frame, done->span, done->call - 1};
    }
    if (done->span > 0) {
        return Position{done->frame, done->span - 1, frame(done->frame).spans[done->span - 1].calls};
    }
    return endOf(done->frame - 1);
}

Seq History::seqAt(Position position) const {
    const auto index = indexOf(position.frame);
    if (!index) {
        const auto next = frameBeyond(position.frame, Direction::Forward);
        return next ? frame(*next).first : frames_.back().end;
    }
    const PhaseSpan& running = span(position);
    if (position.call >= running.calls) {
        return running.end;
    }
    const auto entries = frames_[*index].entriesIn(running.first, running.end);
    const auto entry = std::ranges::partition_point(entries, [&](const LogEntry& it) {
        return it.callsBefore + frames_[*index].outermostCalls(it) <= position.call;
    });
    return frames_[*index].seqOfCall(*entry, position.call - entry->callsBefore);
}

Instant History::instantAt(Position position) const {
    const auto index = indexOf(position.frame);
    return {position.span, index ? static_cast<std::uint32_t>(seqAt(position) - frames_[*index].first) : 0};
}

Position History::positionOf(FrameNumber number, Instant instant) const {
    const FrameLog& log = frame(number);
    const Seq next = log.first + instant.records;
    const auto begun = log.entriesIn(span({number, instant.span, 0}).first, next);
    if (begun.empty()) {
        return {number, instant.span, 0};
    }
    const LogEntry& last = begun.back();
    return {number, instant.span, last.callsBefore + log.callsBefore(last, next)};
}

std::vector<FrameSlice> History::between(Position from, Position to) const {
    std::vector<FrameSlice> slices;
    auto number = std::lower_bound(numbers_.begin(), numbers_.end(), from.frame);
    for (; number != numbers_.end() && *number <= to.frame; ++number) {
        const FrameLog& log = frames_[static_cast<std::size_t>(number - numbers_.begin())];
        const auto low = *number == from.frame ? std::optional(instantAt(from)) : std::nullopt;
        const auto high = *number == to.frame ? std::optional(instantAt(to)) : std::nullopt;
        slices.push_back(
            {*number, log.entriesIn(log.first + (low ? low->records : 0), high ? log.first + high->records : log.end),
             itemsBetween(log.changes, low, high), log.moves.between(low, high), log.fields.between(low, high),
             itemsBetween(log.notes, low, high)});
    }
    return slices;
}

} // namespace fw
