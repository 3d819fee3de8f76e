#include "core/base/text.h"
#include "core/debug/why/explainer.h"

#include <algorithm>

namespace fw {
namespace {

/// One delivery goes to each of an object's components in turn.
bool continuesDelivery(const CallRecord& last, const CallRecord& call) {
    return last.site.component < call.site.component && last.callback == call.callback && last.event == call.event &&
           last.slot == call.slot && last.other == call.other && last.cause == call.cause;
}

} // namespace

/// Its draws have one answer for each camera, in `explainDraw`.
void Explainer::explainCalls() {
    std::map<std::uint16_t, std::set<std::uint16_t>> receivers; // The components, by callback.
    for (const Record& record : records_) {
        if (const auto* call = std::get_if<CallRecord>(&record.what)) {
            receivers[call->callback.index].insert(call->site.component);
        }
    }
    const CallRecord* last = nullptr;
    for (const Record& record : records_) {
        const auto* call = std::get_if<CallRecord>(&record.what);
        if (call != nullptr && record.seq < next_ && call->callback != CallbackRole::Draw) {
            explainCall(record, name(call->site, receivers[call->callback.index].size() > 1),
                        last != nullptr && continuesDelivery(*last, *call) ? Delivery::Repeated : Delivery::First);
            last = call;
        }
    }
    const auto steps = callsOf(CallbackRole::FixedUpdate);
    if (const auto dropped = static_cast<std::size_t>(log_.droppedFixedSteps); dropped != 0 && !steps.empty()) {
        say(Topic::FixedUpdate, at(steps.back()->seq),
            "The frame was too long: " + counted(dropped, "more fixed step") + (dropped == 1 ? " was" : " were") +
                " dropped" + ruleText(", since ", LifecycleRule::FixedStepsAreCapped) + ".");
    }
}

void Explainer::explainCall(const Record& record, const Words& receiver, Delivery delivery) {
    const auto& call = std::get<CallRecord>(record.what);
    const Words gotBare = receiver + " got " + link(profile_.nameOf(call.callback), record.seq);
    const Words got = gotBare + placeText(call.source);
    const std::string still = whyStillCalled(record);
    const auto tell = [&](Topic topic, const Words& what, const Words& reason = ".") {
        say(topic, at(record.seq), what + (delivery == Delivery::First ? still + reason : "."));
    };
    switch (call.callback.role) {
    case CallbackRole::Update:
        return tell(Topic::Update, got + inFrame_ + turnText(record), "." + unusualLengthText());
    case CallbackRole::FixedUpdate:
        return tell(Topic::FixedUpdate, got + fixedStepText(record) + turnText(record));
    case CallbackRole::Event: {
        const EngineEvent* own = profile_.findEvent(call.event);
        const std::string value = call.value.empty() ? "" : " with " + valueText(call.value);
        return tell(Topic::Event,
                    receiver + " got the event " + link(inQuotes(call.event), record.seq) + value + inFrame_,
                    own != nullptr ? Words((still.empty() ? ", since " : ". It was sent since ") + own->text + ".")
                                   : ". " + asked(call.cause, "to send it") + ".");
    }
    case CallbackRole::Alarm:
        return tell(Topic::Alarm, got + " for alarm " + std::to_string(call.slot) + inFrame_,
                    ". " + asked(call.cause, "to set it") + ".");
    case CallbackRole::Task:
        return say(Topic::Task, at(record.seq),
                   "A task of " + receiver + " was " + link("resumed", record.seq) + inFrame_ + turnText(record) +
                       still + ". " + askedInFull(call.cause) + ".");
    case CallbackRole::Collision: {
        const auto shape = std::ranges::find(profile_.components, record.phase, &ProfileEntry<ComponentRole>::phase);
        const bool hasText = still.empty() && shape != profile_.components.end() && !shape->text.empty();
        return tell(Topic::Collision, got + (call.other == noObject ? Words() : " with " + name(call.other)) + inFrame_,
                    hasText ? ": " + shape->text + "." : ".");
    }
    default: {
        const std::string arguments = argumentText(call, nameOfObject_);
        return tell(Topic::OtherCall,
                    (arguments.empty() ? got + inFrame_
                                       : gotBare + " (" + arguments + ")" + inFrame_ + placeText(call.source)) +
                        (call.source.empty() || call.callback != CallbackRole::Other ? turnText(record) : ""),
                    "." + whoCalled(call));
    }
    }
}

Words Explainer::whoCalled(const CallRecord& call) const {
    if (call.callback != CallbackRole::Other) {
        return {};
    }
    if (call.cause != noSeq) {
        return " " + askedInFull(call.cause) + ".";
    }
    if (!call.byEngine.empty()) {
        return " " + capitalized(call.byEngine) + ", not a script, brought it about.";
    }
    const auto outer = history_.recordAs<CallRecord>(call.inside);
    return outer ? " It ran inside " + link(profile_.nameOf(outer->callback), call.inside) + " of " +
                       name(outer->site) + "."
                 : Words();
}

std::string Explainer::whyStillCalled(const Record& call) const {
    const auto& what = std::get<CallRecord>(call.what);
    if (const Seq mark = markBefore(object_, call.seq); mark != noSeq) {
        if (states(LifecycleRule::MarkedIsStillCalled)) {
            return what.callback == CallbackRole::Destroy || what.inside != noSeq
                       ? ""
                       : ", though it was marked for removal" + ruleText(": ", LifecycleRule::MarkedIsStillCalled);
        }
        const bool inThisPhase =
            what.enabled && mark >= history_.span(history_.after(call.seq).value_or(Position{})).first;
        return inThisPhase
                   ? ", though it was marked earlier in that phase" + ruleText(": ", LifecycleRule::MarkedFinishesPhase)
                   : "";
    }
    if (what.callback != CallbackRole::Update || !state_.status.combined || !moment_.isAboutToChange(object_)) {
        return {};
    }
    for (Serial at = object_; at != noObject; at = moment_.object(at).parent) {
        if (const Status& status = moment_.object(at).status; status.requested == false && status.request < call.seq) {
            return ruleText(": ", LifecycleRule::DisabledFinishesFrame);
        }
    }
    return {};
}

std::string Explainer::turnText(const Record& call) const {
    const Position turn = history_.before(call.seq).value_or(Position{});
    const std::uint32_t calls = history_.span(turn).calls;
    const bool isNested = std::get<CallRecord>(call.what).inside != noSeq;
    const CallbackId callback = std::get<CallRecord>(call.what).callback;
    return calls < 2 || isNested
               ? ""
               : " (call " + countText(turn.call + std::size_t{1}) + " of " + countText(calls) +
                     (isOfPass(callback) && turn.call > 0 ? ruleText("; ", LifecycleRule::CallOrder) : "") + ")";
}

std::string Explainer::unusualLengthText() const {
    const Scene* scene = moment_.scene();
    const double usual = scene != nullptr && scene->settings.frameRate > 0 ? 1.0 / scene->settings.frameRate : 0;
    if (usual == 0 || log_.seconds == 0 || (log_.seconds < 1.5 * usual && usual < 1.5 * log_.seconds)) {
        return {};
    }
    return " The frame lasted " + millisecondsText(log_.seconds) + ", not the usual " + millisecondsText(usual) + ".";
}

std::string Explainer::fixedStepText(const Record& call) const {
    if (log_.fixedSteps.value_or(0) < 2) {
        return inFrame_;
    }
    const PhaseSpan& step = history_.span(history_.after(call.seq).value_or(Position{}));
    return " in fixed step " + std::to_string(step.round + 1) + " of " + frameText(frame_);
}

} // namespace fw
