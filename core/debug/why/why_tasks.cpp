#include "core/debug/why/explainer.h"

#include <algorithm>

namespace fw {

Words Explainer::taskOf(const RequestRecord& wait) const {
    return "A task of " +
           (wait.component < 0 ? self_ : name(CallSite{object_, static_cast<std::uint16_t>(wait.component)}));
}

void Explainer::explainTasks() {
    for (const PendingRequest& it : pending_) {
        if (it.request.request == RequestRole::Wait && it.request.object == object_) {
            explainWait(it);
        }
    }
    for (const KeptNote& kept : log_.notes) {
        const auto* ended = std::get_if<note::RequestEnded>(&kept.what);
        const bool isDropped =
            ended != nullptr && ended->outcome != RequestOutcome::Done && kept.object == object_ && kept.at <= now_;
        const auto wait = isDropped ? requestAt(ended->request) : std::nullopt;
        if (!wait || wait->request != RequestRole::Wait) {
            continue;
        }
        const auto index = static_cast<std::size_t>(wait->component);
        const ComponentState& component = state_.component(index);
        const Words reason = component.failed || component.removed ? " Its " + whyComponentEnded(index)
                             : state_.status.endCause != noSeq     ? whyRemoved(object_)
                                                                   : Words();
        say(Topic::Task, at(kept.at),
            taskOf(*wait) + " is never resumed" + ruleText(": ", LifecycleRule::TasksEndWithComponent) + "." + reason +
                " " + askedInFull(ended->request) + ".");
    }
    // Its wait has ended just before its call, so at that moment it is not pending.
    for (const Record* coming : callsOf(CallbackRole::Task, false)) {
        const Seq cause = causeOf(*coming);
        if (const auto wait = cause < next_ && queued(cause) == nullptr ? requestAt(cause) : std::nullopt) {
            say(Topic::Task, When::ofDue({frame_, coming->phase}),
                taskOf(*wait) + " is " + link("about to be resumed", coming->seq) + ". " + askedInFull(cause) + ".");
        }
    }
}

void Explainer::explainWait(const PendingRequest& wait) {
    const auto coming = callsOf(CallbackRole::Task, false);
    const auto turn = std::ranges::find(coming, wait.seq, [](const Record* it) { return causeOf(*it); });
    Words reason;
    if (turn != coming.end()) {
        reason = link("its turn", (*turn)->seq) + " comes later in this frame" +
                 ruleText(", since ", LifecycleRule::TasksFollowUpdate) + ".";
    } else if (state_.status.marked) {
        reason = "the object is marked for removal" + ruleText(", and ", LifecycleRule::TasksEndWithComponent) + ".";
    } else if (wait.paused) {
        reason = ruleText("", LifecycleRule::TasksStandStill, ", and ") + whyDisabled();
    } else {
        // Frames may have any length, so a wait in seconds ends in no known one.
        reason = (wait.request.value.empty() ? "its wait ends " : "at the usual frame rate, its wait ends ") +
                 whenDue(wait.request, wait.due) + ".";
    }
    say(Topic::Task, When::ofDue(wait.due),
        taskOf(wait.request) + " has not been resumed: " + reason + " " + askedInFull(wait.seq) + ".");
}

} // namespace fw
