// Without a complete profile the lifecycle is unknown, so these answers repeat the records and draw no conclusions.

#include "core/debug/history/record_text.h"
#include "core/debug/why/explainer.h"

#include <algorithm>

namespace fw {
namespace {

bool isTransition(const Record& record, std::initializer_list<TransitionRole> kinds) {
    const auto* transition = std::get_if<TransitionRecord>(&record.what);
    return transition != nullptr && std::ranges::find(kinds, transition->transition.role) != kinds.end();
}

bool changesState(const Record& record) {
    using enum TransitionRole;
    return isTransition(record, {Created, Enabled, Disabled, Marked, Destroyed});
}

bool asksForFlag(RequestId kind) {
    return kind == RequestRole::Enable || kind == RequestRole::Disable || kind == RequestRole::Toggle;
}

bool asksForRemoval(RequestId kind) {
    return kind == RequestRole::Remove || kind == RequestRole::RemoveNow;
}

} // namespace

void Explainer::explainByRecords() {
    // The object's transitions and the requests on it, newest first, back to the frame of its last change of state.
    std::vector<Record> past;
    const auto spawned = history_.after(info_.spawnRequest);
    FrameNumber oldest = spawned ? spawned->frame : info_.lifetime.empty() ? frame_ : info_.lifetime.front().from.frame;
    for (std::optional<FrameNumber> number = frame_; number && *number >= oldest;
         number = history_.frameBeyond(*number, Direction::Backward)) {
        const auto records = requestsAndTransitions(*number, std::span(&object_, 1));
        past.insert(past.end(), records.rbegin(), records.rend());
        oldest = std::ranges::any_of(records, changesState) ? *number : oldest;
    }
    explainRecordedState(past);
    explainRecordedRequests(past);
    explainRecordedCalls();
    explainMoves();
    explainComponentChanges();
    explainRequestsToOthers();
    explainTransitions();
    explainMessages();
}

Words Explainer::askedInFull(Seq request) const {
    const auto asking = requestAt(request);
    return asking ? asked(request, "to " + requestText(profile_, *asking, nameOfObject_)) : asked(request);
}

Words Explainer::recordedCause(const TransitionRecord& transition) const {
    const auto request = requestAt(transition.cause);
    const bool ofItself = request && request->object == object_;
    const bool isEnd =
        transition.transition == TransitionRole::Marked || transition.transition == TransitionRole::Destroyed;
    if (isEnd && (!request || (ofItself && asksForRemoval(request->request)))) {
        return asked(transition.cause, "to remove it");
    }
    const RequestRole plain =
        transition.transition == TransitionRole::Enabled ? RequestRole::Enable : RequestRole::Disable;
    const bool isFlag =
        transition.transition == TransitionRole::Enabled || transition.transition == TransitionRole::Disabled;
    return isFlag && ofItself && request->request == plain ? asked(transition.cause) : askedInFull(transition.cause);
}

void Explainer::explainRecordedState(const std::vector<Record>& past) {
    const auto last = std::ranges::find_if(past, changesState);
    if (last == past.end()) {
        const LifeInterval* first = info_.lifetime.empty() ? nullptr : &info_.lifetime.front();
        summarize("The trace shows no change in the state of " + self_ + " up to " +
                  (moment_.atFrameEnd() ? "the end of " : "here in ") + frameText(frame_) + "." +
                  (first == nullptr
                       ? Words()
                       : " It first appears in " + link(frameText(first->from.frame), first->record) + "."));
    } else {
        const auto& transition = std::get<TransitionRecord>(last->what);
        const Words when = link(frameText(last->frame), last->seq);
        if (transition.transition == TransitionRole::Created) {
            const bool off = !state_.status.ownFlag && state_.status.flagCause == noSeq;
            summarize(self_ + " was created in " + when +
                      (transition.parent == noObject ? Words() : " under " + name(transition.parent)) +
                      (off ? ", disabled." : ".") +
                      (transition.cause == noSeq ? Words() : " " + askedInFull(transition.cause) + "."));
        } else if (isTransition(*last, {TransitionRole::Enabled, TransitionRole::Disabled})) {
            summarize(self_ + " is " + nameOf(transition.transition.role) + inFrame_ + ". " +
                      recordedCause(transition) + "; it took effect in " + when + ".");
        } else {
            const char* what = transition.transition == TransitionRole::Marked ? "marked for removal" : "destroyed";
            summarize(self_ + " was " + what + " in " + when + ". " + recordedCause(transition) + ".");
        }
    }
}

/// Those of this frame, and earlier ones that may still be waiting.
void Explainer::explainRecordedRequests(const std::vector<Record>& past) {
    const auto last = std::ranges::find_if(past, changesState);
    for (auto record = past.rbegin(); record != past.rend(); ++record) {
        const auto* request = std::get_if<RequestRecord>(&record->what);
        const auto isOfObject = [&](Seq seq) {
            const auto effect = seq < next_ ? history_.record(seq) : std::nullopt;
            return effect && objectOf(*effect) == object_ && !std::holds_alternative<MessageRecord>(effect->what);
        };
        if (request == nullptr) {
            continue;
        }
        const bool waits = (last == past.end() || record->seq > last->seq) &&
                           (asksForFlag(request->request) || asksForRemoval(request->request) ||
                            request->request == RequestRole::Spawn) &&
                           std::ranges::none_of(history_.effectsOf(record->seq), isOfObject);
        if (waits || record->frame == frame_) {
            say(Topic::Request, at(record->seq),
                askedInFull(record->seq) + (waits ? ". The trace shows no change in its state since." : "."));
        }
    }
}

void Explainer::explainRecordedCalls() {
    for (const Record& record : records_) {
        if (const auto* call = std::get_if<CallRecord>(&record.what); call != nullptr && record.seq < next_) {
            const std::string arguments = argumentText(*call, nameOfObject_);
            say(Topic::Call, at(record.seq),
                name(call->site) + " got " + link(profile_.nameOf(call->callback), record.seq) +
                    (arguments.empty() ? "" : " (" + arguments + ")") + inFrame_ + "." +
                    (call->cause == noSeq ? Words() : " " + askedInFull(call->cause) + "."));
        }
    }
    if (!answers_.has(Topic::Call)) {
        say(Topic::Call, When::summary(),
            "The trace shows no call of " + self_ + inFrame_ + (moment_.atFrameEnd() ? "." : " so far."));
    }
}

} // namespace fw
