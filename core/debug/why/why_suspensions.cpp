#include "core/debug/why/explainer.h"

#include <algorithm>

namespace fw {

Words Explainer::whySuspended(const Suspension& suspension) const {
    const note::Suspended& what = suspension.what;
    return profile_.reasons[what.reason].text + "." +
           (what.cause == noSeq ? Words() : " " + askedInFull(what.cause) + ".");
}

/// Those of the passes are told where the call is missed, unless they hold for only one component of several.
void Explainer::explainSuspensions() {
    for (const Suspension& suspension : info_.suspensions) {
        const note::Suspended& what = suspension.what;
        const bool isToldThere = isOfPass(what.callback) && callsOf(what.callback.role).empty() &&
                                 callsOf(what.callback.role, false).empty() && startOf(phaseOf(what.callback.role)) &&
                                 suspension.holdsAt(history_.endOf(frame_ - 1));
        if (state_.alive() && suspension.holdsAt(moment_.position()) && !isToldThere &&
            what.reason != ReasonRole::StandsStill) {
            const Words who =
                what.component < 0 ? self_ : name(CallSite{object_, static_cast<std::uint16_t>(what.component)}, true);
            summarize(who + " gets no " + profile_.nameOf(what.callback) + " for now: " + whySuspended(suspension));
        }
    }
}

std::optional<Words> Explainer::whyWithheld(CallbackRole callback, Position start) const {
    const Position end = std::min(moment_.position(), Position{start.frame, start.span, history_.span(start).calls});
    std::optional<Words> why;
    for (const Suspension& suspension : info_.suspensions) {
        const bool beganInPass = suspension.from > start && suspension.from <= end;
        if (suspension.what.callback != callback || (!beganInPass && !suspension.holdsAt(start))) {
            continue;
        }
        Words words = whySuspended(suspension);
        if (beganInPass) {
            words += ruleText(" That was before its turn, and ", LifecycleRule::DisabledAtOnce, ".");
        } else if (!suspension.holdsAt(end) && suspension.endCause != noSeq) {
            words +=
                " Then " + askedInFull(suspension.endCause) + ruleText(", but ", LifecycleRule::ResumedWaits) + ".";
        }
        why = why ? *why + " Also, " + words : words;
    }
    const auto left = std::ranges::find_if(info_.lifetime, [&](const LifeInterval& it) {
        return it.from > start && it.from <= end && (it.stage == LifeStage::Disabled || it.stage == LifeStage::Gone);
    });
    if (why || left == info_.lifetime.end() || !states(LifecycleRule::DisabledAtOnce)) {
        return why;
    }
    const auto transition = history_.recordAs<TransitionRecord>(left->record);
    return "it was " + link(left->stage == LifeStage::Gone ? "destroyed" : stateName(false), left->record) +
           " before its turn. " + askedInFull(transition ? transition->cause : noSeq) + ".";
}

} // namespace fw
