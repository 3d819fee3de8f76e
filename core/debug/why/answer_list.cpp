#include "core/debug/why/answer_list.h"

#include "core/base/text.h"

#include <algorithm>

namespace fw {
namespace {

constexpr std::size_t firstAnswersOfTopic = 16;
constexpr std::size_t lastAnswersOfTopic = 4;

// Spans and records take the odd places, which leaves one before each for a phase that the frame lacks, or a note.
std::int64_t placeOf(std::int64_t index) {
    return 2 * index + 1;
}

std::int64_t placeBefore(std::int64_t index) {
    return 2 * index;
}

} // namespace

When When::summary() {
    return {Part::Summary, 0, 0, "State"};
}

When When::ofRecord(const History& history, FrameNumber frame, Seq record) {
    const FrameLog& log = history.frame(frame);
    const auto span = std::ranges::upper_bound(log.spans, record, {}, &PhaseSpan::end);
    if (record < log.first || span == log.spans.end()) {
        return {Part::Earlier, record, 0, "Earlier"};
    }
    return {Part::ThisFrame, placeOf(span - log.spans.begin()), placeOf(record), history.profile().nameOf(span->phase)};
}

When When::ofInstant(const History& history, FrameNumber frame, Instant instant) {
    const FrameLog& log = history.frame(frame);
    return {Part::ThisFrame, placeOf(instant.span), placeBefore(log.first + instant.records),
            history.profile().nameOf(log.spans[instant.span].phase)};
}

When When::ofPhase(const History& history, FrameNumber frame, PhaseId phase) {
    const auto& spans = history.frame(frame).spans;
    const std::string& heading = history.profile().nameOf(phase);
    if (const auto span = std::ranges::find(spans, phase, &PhaseSpan::phase); span != spans.end()) {
        return {Part::ThisFrame, placeOf(span - spans.begin()), placeBefore(span->first), heading};
    }
    const auto later = std::ranges::find_if(spans, [&](const PhaseSpan& it) { return it.phase.index > phase.index; });
    return {Part::ThisFrame, placeBefore(later - spans.begin()), phase.index, heading};
}

When When::ofDue(Due due) {
    return {Part::ToCome, due.frame, due.phase.index, "Still to come"};
}

void AnswerList::add(Answer::Topic topic, When when, std::vector<Phrase> phrases) {
    entries_.push_back({topic, std::move(when), std::move(phrases)});
    ++counts_[topic];
}

bool AnswerList::has(Answer::Topic topic) const {
    return counts_.contains(topic);
}

std::vector<Answer> AnswerList::sorted() && {
    std::ranges::stable_sort(entries_, {},
                             [](const Entry& it) { return std::tuple(it.when.part, it.when.coarse, it.when.fine); });
    std::vector<Answer> answers;
    std::map<Answer::Topic, std::size_t> seen;
    for (Entry& entry : entries_) {
        const std::size_t index = seen[entry.topic]++;
        const std::size_t count = counts_[entry.topic];
        const std::size_t leftOut = count - std::min(count, firstAnswersOfTopic + lastAnswersOfTopic);
        if (leftOut < 2 || index < firstAnswersOfTopic || index >= firstAnswersOfTopic + leftOut) {
            answers.push_back({entry.topic, std::move(entry.when.heading), std::move(entry.phrases)});
        } else if (index == firstAnswersOfTopic) {
            const std::string text =
                "The next " + countText(leftOut) + " " + std::string(nameOf(entry.topic)) + " are left out.";
            answers.push_back({entry.topic, std::move(entry.when.heading), {{text}}});
        }
    }
    return answers;
}

} // namespace fw
