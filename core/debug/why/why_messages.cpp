#include "core/debug/why/explainer.h"

#include <algorithm>

namespace fw {
namespace {

std::string severityText(const MessageRecord& message) {
    return message.severity == Severity::Error ? "An error" : "A warning";
}

bool concerns(const MessageRecord& message, Serial object) {
    return message.object == object || message.subject == object;
}

} // namespace

std::string Explainer::messageText(const MessageRecord& message) const {
    return message.text + placeText(message.source);
}

void Explainer::explainMessages() {
    std::set<Seq> told;
    for (std::size_t index = 0; index < state_.components.size(); ++index) {
        if (const ComponentState& component = state_.component(index); component.failed) {
            say(Topic::Problem, at(component.endCause), self_ + "'s " + whyComponentEnded(index));
            told.insert(component.endCause);
        }
    }
    const auto tell = [&](Seq seq, FrameNumber frame, const MessageRecord& message) {
        if (seq >= next_ || !concerns(message, object_) || !told.insert(seq).second) {
            return;
        }
        if (message.severity != Severity::Log) {
            say(Topic::Problem, at(seq),
                link(severityText(message) + " in " + frameText(frame), seq) + ": " + messageText(message) + ".");
            return;
        }
        const auto call = history_.recordAs<CallRecord>(message.by);
        say(Topic::Log, at(seq),
            (call ? name(call->site) : name(message.object)) + " " + link("printed", seq) + ": " +
                messageText(message));
    };
    for (const Problem& problem : history_.problems()) {
        tell(problem.seq, problem.frame, problem.message);
    }
    const auto& messages = history_.messages();
    for (auto seq = std::ranges::lower_bound(messages, log_.first);
         seq != messages.end() && *seq < std::min(next_, log_.end); ++seq) {
        if (const auto message = history_.recordAs<MessageRecord>(*seq)) {
            tell(*seq, frame_, *message);
        }
    }
    if (profile_.complete) { // Other traces give a count, and not when it came again.
        explainRepeatedHazards();
    }
}

void Explainer::explainRepeatedHazards() {
    for (const KeptNote& kept : log_.notes) {
        const auto* repeat = std::get_if<note::HazardRepeated>(&kept.what);
        const Problem* problem = repeat != nullptr && kept.at <= now_ ? history_.problemAt(repeat->first) : nullptr;
        if (problem != nullptr && kept.object == object_) {
            say(Topic::Problem, at(kept.at),
                link(severityText(problem->message) + " of " + frameText(problem->frame), problem->seq) +
                    " came again: " + messageText(problem->message) + ".");
        }
    }
}

} // namespace fw
