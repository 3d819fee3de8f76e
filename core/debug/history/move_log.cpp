#include "core/debug/history/move_log.h"

#include "core/run/value_address.h"

#include <algorithm>
#include <limits>

namespace fw {

unsigned Move::partsNamed(std::span<const std::string> name) {
    const auto* const property = std::ranges::find(properties, name.front());
    const Value axis = valueAt(DVec3(1, 2, 4), name.subspan(1)).value_or(Value());
    const unsigned axes = name.size() == 1 ? 7 : static_cast<unsigned>(axis.integer().value_or(0));
    return property == properties.end() ? 0 : axes << (3 * (property - properties.begin()));
}

bool Move::changes(std::string_view property) const {
    const auto index = std::ranges::find(properties, property) - properties.begin();
    return (parts >> (3 * index) & 7) != 0;
}

std::uint32_t MoveLog::Run::countUpTo(Instant instant) const {
    if (instant < at) {
        return 0;
    }
    if (instant.span > at.span || recordStep == 0) {
        return count;
    }
    return std::min(count - 1, (instant.records - at.records) / recordStep) + 1;
}

inline bool MoveLog::extendRun(Instant at, Serial object, unsigned parts, bool initial) {
    if (runs_.empty()) {
        return false;
    }
    Run& run = runs_.back();
    const std::uint32_t records = at.records - run.at.records;
    if (run.parts != parts || (run.initial != 0) != initial || run.at.span != at.span) {
        return false;
    }
    if (run.count == 1 && records <= std::numeric_limits<std::uint16_t>::max()) {
        run.objectStep = object - run.object;
        run.recordStep = static_cast<std::uint16_t>(records);
    }
    if (object != run.object + run.count * run.objectStep || records != std::uint64_t{run.count} * run.recordStep) {
        return false;
    }
    ++run.count;
    return true;
}

void MoveLog::beginRun(Instant at, Serial object, unsigned parts, bool initial, std::size_t firstFlip) {
    Run& run = runs_.emplace_back(Run{at, object, static_cast<std::uint32_t>(firstFlip)});
    run.parts = parts & 0x7FFFU;
    run.initial = initial ? 1 : 0;
}

void MoveLog::add(Instant at, Serial object, Transform& known, const Transform& to, TransformParts given,
                  bool initial) {
    const std::size_t firstFlip = flips_.size();
    unsigned parts = 0;
    // Number by number: one of them has just been written, and a wider read would have to wait for that.
    forEachPart(given, [&](int part) {
        if (const std::uint32_t flip = bitsOf(known, part) ^ bitsOf(to, part)) {
            parts |= 1U << part;
            flips_.push_back(flip);
            setBits(known, part, bitsOf(to, part));
        }
    });
    if (parts != 0 && !extendRun(at, object, parts, initial)) {
        beginRun(at, object, parts, initial, firstFlip);
    }
}

void MoveLog::add(const Move& move) {
    if (!extendRun(move.at, move.object, move.parts, move.initial)) {
        beginRun(move.at, move.object, move.parts, move.initial, flips_.size());
    }
    const std::uint32_t* flip = move.flips;
    for (unsigned left = move.parts; left != 0; left &= left - 1) {
        flips_.push_back(*flip++);
    }
}

MoveLog::Slice MoveLog::between(std::optional<Instant> from, std::optional<Instant> to) const {
    const auto first = std::partition_point(runs_.begin(), runs_.end(),
                                            [&](const Run& it) { return from && it.countUpTo(*from) == it.count; });
    const auto end = std::partition_point(first, runs_.end(), [&](const Run& it) { return !to || it.at <= *to; });
    if (first == end) {
        return {};
    }
    const Run& last = *(end - 1);
    return {{first, end}, from ? first->countUpTo(*from) : 0, to ? last.count - last.countUpTo(*to) : 0, flips_.data()};
}

std::size_t MoveLog::bytes() const {
    return runs_.size() * sizeof(Run) + flips_.size() * sizeof(std::uint32_t);
}

void MoveLog::reserveLike(const MoveLog& other) {
    runs_.reserve(other.runs_.size());
    flips_.reserve(other.flips_.size());
}

void MoveLog::shrinkToFit() {
    runs_.shrink_to_fit();
    flips_.shrink_to_fit();
}

} // namespace fw
