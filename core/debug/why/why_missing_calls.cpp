#include "core/base/text.h"
#include "core/debug/history/record_text.h"
#include "core/debug/why/explainer.h"

#include <algorithm>

namespace fw {

std::optional<Position> Explainer::startOf(std::optional<PhaseId> phase) const {
    // A frame may lack a phase, such as a fixed step. A later phase shows that its time has passed.
    for (std::uint32_t index = 0; phase && index <= moment_.position().span; ++index) {
        if (log_.cutShort && log_.spans[index].end == log_.end) {
            break;
        }
        if (log_.spans[index].phase == *phase) {
            return Position{frame_, index, 0};
        }
        if (log_.spans[index].phase.index > phase->index) {
            return index > 0 ? Position{frame_, index - 1, log_.spans[index - 1].calls} : history_.endOf(frame_ - 1);
        }
    }
    return std::nullopt;
}

std::optional<PhaseId> Explainer::phaseOf(CallbackRole callback) const {
    const auto first = profile_.callbacks.firstWith(callback);
    return first ? profile_.callbacks[*first].phase : std::nullopt;
}

bool Explainer::isOver(std::optional<PhaseId> phase) const {
    return startOf(phase) && (moment_.span().phase != *phase || moment_.atFrameEnd());
}

std::vector<const Record*> Explainer::callsOf(CallbackRole callback, bool done) const {
    std::vector<const Record*> calls;
    for (const Record& record : records_) {
        const auto* call = std::get_if<CallRecord>(&record.what);
        if (call != nullptr && call->callback == callback && (record.seq < next_) == done) {
            calls.push_back(&record);
        }
    }
    return calls;
}

std::optional<Words> Explainer::whyLeftOut(Position start, PhaseId phaseId) const {
    const std::string& phase = profile_.nameOf(phaseId);
    const LifeInterval* interval = intervalAt(start);
    if (interval == nullptr && info_.appeared) {
        return std::nullopt;
    }
    if (interval == nullptr || interval->stage == LifeStage::Pending) {
        return "it had not been created" + ruleText(", since ", LifecycleRule::SpawnWaits) + ".";
    }
    switch (interval->stage) {
    case LifeStage::Disabled:
        if (state_.status.combined && states(LifecycleRule::ResumedWaits)) {
            return "it was " + stateName(false) + " when " + phase + " began" +
                   ruleText(", and ", LifecycleRule::ResumedWaits, ".");
        }
        return state_.status.combined ? asOf(start, &Explainer::whyDisabled) : whyDisabled();
    case LifeStage::Marked:
        if (states(LifecycleRule::MarkedIsStillCalled)) {
            return state_.status.combined || !state_.alive() ? std::nullopt : std::optional(whyDisabled());
        }
        return "it was " + link("marked", interval->record) + " before " + phase + " began." + whyRemoved(object_);
    case LifeStage::Gone:
        return state_.status.life == Life::Dropped ? Words("it was never created.")
                                                   : "it was " + link("destroyed", interval->record) + " before " +
                                                         phase + " began." + whyRemoved(object_);
    default:
        return std::nullopt;
    }
}

std::string Explainer::switchedOffText(std::string_view type) const {
    std::string text;
    for (std::size_t index = 0; info_.origin && index < info_.origin->components.size(); ++index) {
        if (const ComponentData& it = info_.origin->components[index];
            it.disabled && (type.empty() || it.type == type)) {
            text += " Its " + componentText(history_, object_, index) + " is switched off in the scene.";
        }
    }
    return text;
}

void Explainer::explainSwitchedOff() {
    if (const std::string text = switchedOffText(); !text.empty() && state_.alive()) {
        summarize(text.substr(1));
    }
}

Words Explainer::whyComponentEnded(std::size_t index) const {
    const ComponentState& component = state_.component(index);
    const std::string which = componentText(history_, object_, index);
    if (component.removed) {
        return which + " was removed. " + asked(component.endCause) + ".";
    }
    const Problem* problem = history_.problemAt(component.endCause);
    const auto record = history_.record(component.endCause);
    const auto* message = record               ? std::get_if<MessageRecord>(&record->what)
                          : problem != nullptr ? &problem->message
                                               : nullptr;
    if (message == nullptr) {
        return which + " gets no more calls after an error.";
    }
    return which + " gets no more calls after " +
           link("an error in " + frameText(record ? record->frame : problem->frame), component.endCause) + ": " +
           messageText(*message) + ".";
}

Words Explainer::whyNoComponent(CallbackRole callback) const {
    if (info_.callbacks && !has(callback)) {
        const std::string off = switchedOffText();
        return states(LifecycleRule::NoCallback) ? ruleText("", LifecycleRule::NoCallback, ".")
                                                 : "none of its " + std::string(off.empty() ? "" : "running ") +
                                                       "components has " + callbackName(callback) + "." + off;
    }
    for (std::size_t index = 0; index < state_.components.size(); ++index) {
        if ((state_.component(index).removed && !authoredComponent(info_, index).disabled) ||
            state_.component(index).failed) {
            return "its " + whyComponentEnded(index);
        }
    }
    return "the run shows no such call, and gives no reason.";
}

Words Explainer::whyNotCalled(CallbackRole callback) const {
    for (const KeptNote& kept : log_.notes) {
        const auto* skipped = std::get_if<note::CallSkipped>(&kept.what);
        if (skipped != nullptr && kept.object == object_ && kept.at <= now_ && skipped->callback == callback) {
            return profile_.reasons[skipped->reason].text + ".";
        }
    }
    const auto start = has(callback) || !info_.callbacks ? startOf(phaseOf(callback)) : std::nullopt;
    const auto withheld = start ? whyWithheld(callback, *start) : std::nullopt;
    return withheld ? *withheld : whyNoComponent(callback);
}

/// Collisions, and reasons that have a role, get longer answers of their own.
void Explainer::explainSkippedCalls() {
    constexpr std::array topicByRole{Topic::OtherCall, Topic::Update, Topic::FixedUpdate,
                                     Topic::Draw,      Topic::Event,  Topic::Alarm};
    for (const KeptNote& kept : log_.notes) {
        const auto* skipped = std::get_if<note::CallSkipped>(&kept.what);
        if (skipped != nullptr && kept.object == object_ && kept.at <= now_ && skipped->reason == ReasonRole::Other &&
            skipped->callback != CallbackRole::Collision) {
            const auto role = static_cast<std::size_t>(skipped->callback.role);
            say(role < topicByRole.size() ? topicByRole[role] : Topic::OtherCall, at(kept.at),
                self_ + " got no " + profile_.nameOf(skipped->callback) + inFrame_ + ": " +
                    profile_.reasons[skipped->reason].text + ".");
        }
    }
}

void Explainer::explainUpdate() {
    const auto phase = phaseOf(CallbackRole::Update);
    const auto start = startOf(phase);
    const std::string update = callbackName(CallbackRole::Update);
    if (answers_.has(Topic::Update) || !start) {
        return;
    }
    if (const auto coming = callsOf(CallbackRole::Update, false); !coming.empty()) {
        say(Topic::Update, When::ofDue({frame_, *phase}),
            self_ + " has not had " + update + " yet: " + link("its turn", coming.front()->seq) +
                " comes later in this phase.");
    } else if (states(LifecycleRule::NoCallback) && info_.callbacks && !info_.callbacks->has(CallbackRole::Update)) {
        say(Topic::Update, atStartOf(phase),
            self_ + " got no " + update + inFrame_ + ": " + whyNoComponent(CallbackRole::Update));
    } else {
        say(Topic::Update, atStartOf(phase),
            self_ + " got no " + update + inFrame_ + ": " +
                whyLeftOut(*start, *phase).value_or(whyNotCalled(CallbackRole::Update)));
    }
}

void Explainer::explainFixedUpdate() {
    const auto phase = phaseOf(CallbackRole::FixedUpdate);
    const auto start = startOf(phase);
    const std::string fixedUpdate = callbackName(CallbackRole::FixedUpdate);
    if (!start || !has(CallbackRole::FixedUpdate) || answers_.has(Topic::FixedUpdate) ||
        !callsOf(CallbackRole::FixedUpdate, false).empty()) {
        return;
    }
    Words words = self_ + " got no " + fixedUpdate + inFrame_ + ": ";
    if (const auto reason = whyLeftOut(*start, *phase)) {
        words += *reason;
    } else if (log_.fixedSteps != 0) {
        words += whyNotCalled(CallbackRole::FixedUpdate);
    } else {
        words += "the frame had no fixed step.";
        if (const Scene* scene = moment_.scene(); scene != nullptr && scene->settings.fixedRate > 0) {
            words += " There are " + std::to_string(scene->settings.fixedRate) +
                     " fixed steps a second, and none fell due in this frame's " + millisecondsText(log_.seconds) + ".";
        }
    }
    say(Topic::FixedUpdate, atStartOf(phase), words);
}

void Explainer::explainCulling(const KeptNote& kept, ReasonId reason) {
    const Serial camera = log_.spans[kept.at.span].camera;
    auto calls = callsOf(CallbackRole::Draw);
    std::erase_if(calls, [&](const Record* it) {
        return std::get<CallRecord>(it->what).camera != camera || it->seq >= log_.first + kept.at.records;
    });
    const auto typeOf = [&](const Record* call) {
        return componentText(history_, std::get<CallRecord>(call->what).site);
    };
    Words words = self_ + " was culled" + (camera == noObject ? Words() : " for " + name(camera)) + inFrame_ + ": " +
                  (calls.empty() ? Words("the engine") : "its " + link(typeOf(calls.back()), calls.back()->seq)) + " " +
                  profile_.reasons[reason].text + ".";
    if (!calls.empty() && typeOf(calls.front()) != typeOf(calls.back())) {
        words += " Its " + link(typeOf(calls.front()), calls.front()->seq) + " stands before the " +
                 typeOf(calls.back()) + ", and was drawn all the same.";
    }
    say(Topic::Draw, at(kept.at), words);
}

void Explainer::explainDraw() {
    std::set<Serial> told; // The cameras.
    bool hidden = false;
    for (const KeptNote& kept : log_.notes) {
        const auto* skipped = std::get_if<note::CallSkipped>(&kept.what);
        if (skipped == nullptr || kept.object != object_ || kept.at > now_) {
            continue;
        }
        hidden |= skipped->callback == CallbackRole::Draw && skipped->reason == ReasonRole::AboutToBeDisabled;
        if (skipped->reason == ReasonRole::Culled) {
            told.insert(log_.spans[kept.at.span].camera);
            explainCulling(kept, skipped->reason);
        }
    }
    for (const Record* record : callsOf(CallbackRole::Draw)) {
        if (const Serial camera = std::get<CallRecord>(record->what).camera; told.insert(camera).second) {
            say(Topic::Draw, at(record->seq),
                self_ + " was " + link("drawn", record->seq) + (camera == noObject ? Words() : " for " + name(camera)) +
                    inFrame_ + ".");
        }
    }
    const auto phase = phaseOf(CallbackRole::Draw);
    const auto start = startOf(phase);
    if (answers_.has(Topic::Draw) || !start) {
        return;
    }
    const Words none = self_ + " was not drawn" + inFrame_ + ": ";
    const std::string& draw = profile_.nameOf(*phase);
    if (const auto coming = callsOf(CallbackRole::Draw, false); !coming.empty()) {
        say(Topic::Draw, When::ofDue({frame_, *phase}),
            self_ + " has not been drawn yet: " + link("its turn", coming.front()->seq) +
                " comes later in this phase.");
    } else if (const auto reason = whyLeftOut(*start, *phase)) {
        const bool waking = state_.alive() && !state_.status.combined && moment_.isAboutToChange(object_);
        say(Topic::Draw, atStartOf(phase),
            none + *reason +
                (waking ? ruleText(" It is about to be enabled, but ", LifecycleRule::EnabledIsNotYetDrawn, ".") : ""));
    } else if (hidden && !moment_.isAboutToChange(object_)) {
        say(Topic::Draw, atStartOf(phase),
            none + "it was about to be disabled when " + draw + " began, and so was left out." +
                asOf(*start, &Explainer::whyAboutToChange));
    } else {
        say(Topic::Draw, atStartOf(phase),
            none + whyNotCalled(CallbackRole::Draw) + (hidden ? whyAboutToChange() : Words()));
    }
}

} // namespace fw
