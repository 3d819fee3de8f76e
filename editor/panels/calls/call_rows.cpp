#include "editor/panels/calls/call_rows.h"

#include <algorithm>

namespace fw {
namespace {

std::vector<Seq> chooseRecords(const History& history, FrameNumber frame, const CallFilter& filter) {
    const auto wanted = [&](Serial object) {
        return !filter.objects || std::ranges::binary_search(*filter.objects, object);
    };
    std::vector<Seq> chosen;
    for (const Record& record : history.recordsButCalls(frame)) {
        if (wanted(objectOf(record)) || wanted(actorOf(record))) {
            chosen.push_back(record.seq);
            if (!std::holds_alternative<TransitionRecord>(record.what)) {
                chosen.push_back(causeOf(record));
            }
        }
    }
    if (filter.objects && !filter.onlyChanges) {
        for (const Record& record : history.recordsAbout(frame, *filter.objects)) {
            chosen.push_back(record.seq);
        }
    }
    std::sort(chosen.begin(), chosen.end());
    chosen.erase(std::unique(chosen.begin(), chosen.end()), chosen.end());
    return chosen;
}

} // namespace

CallRows::CallRows(const History& history, Position position, const CallFilter& filter) {
    if (filter.onlyChanges || filter.objects) {
        chosen_ = chooseRecords(history, position.frame, filter);
    }
    const std::vector<PhaseSpan>& spans = history.frame(position.frame).spans;
    for (std::uint32_t index = 0; index < spans.size(); ++index) {
        const PhaseSpan& span = spans[index];
        const bool pausedHere = index == position.span && position.call < span.calls;
        const Seq first = placeOf(span.first);
        const Seq count = placeOf(span.end) - first;
        if (count == 0 && !filter.idlePhases && !pausedHere && (span.idle || chosen_)) {
            continue;
        }
        const bool folded = !pausedHere && filter.folded.contains(history.profile().nameOf(span.phase));
        sections_.push_back({size_, index, first, count, folded});
        size_ += 1 + static_cast<std::size_t>(folded ? 0 : count);
    }
}

CallRows::Item CallRows::at(std::size_t row) const {
    const Section& section = *std::prev(
        std::ranges::partition_point(sections_, [&](const Section& each) { return each.headingRow <= row; }));
    if (row == section.headingRow) {
        return {section.span, noSeq, section.folded};
    }
    const Seq place = section.first + static_cast<Seq>(row - section.headingRow - 1);
    return {section.span, chosen_ ? (*chosen_)[static_cast<std::size_t>(place)] : place, false};
}

std::size_t CallRows::rowFrom(Seq seq) const {
    const Seq place = placeOf(seq);
    for (const Section& section : sections_) {
        if (place < section.first + section.count) {
            const Seq offset = section.folded ? 0 : 1 + std::max<Seq>(place - section.first, 0);
            return section.headingRow + static_cast<std::size_t>(offset);
        }
    }
    return size_;
}

Seq CallRows::placeOf(Seq seq) const {
    return chosen_ ? std::lower_bound(chosen_->begin(), chosen_->end(), seq) - chosen_->begin() : seq;
}

} // namespace fw
