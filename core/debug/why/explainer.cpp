#include "core/debug/why/explainer.h"

#include "core/base/text.h"

#include <algorithm>

namespace fw {

std::span<const std::string_view> namesOf(Answer::Topic /*topic*/) {
    static constexpr std::array<std::string_view, 16> names{
        "states",  "requests",          "updates",  "fixed updates", "draws", "events",
        "alarms",  "collisions",        "problems", "other calls",   "calls", "transitions",
        "changes", "effects on others", "prints",   "tasks"};
    return names;
}

std::vector<Answer> explain(const Moment& moment, Serial object) {
    return Explainer(moment, object).answers();
}

Words& Words::operator+=(const Words& more) {
    const auto isPlain = [](const Phrase& it) { return it.object == noObject && it.record == noSeq; };
    for (const Phrase& phrase : more.phrases) {
        if (!phrases.empty() && isPlain(phrases.back()) && isPlain(phrase)) {
            phrases.back().text += phrase.text;
        } else {
            phrases.push_back(phrase);
        }
    }
    return *this;
}

Words operator+(Words left, const Words& right) {
    left += right;
    return left;
}

Explainer::Explainer(const Moment& moment, Serial object)
    : moment_(moment), history_(moment.history()), profile_(moment.profile()),
      nameOfObject_([&history = history_](Serial serial) { return std::string_view(history.info(serial).name); }),
      object_(object), info_(moment.info(object)), state_(moment.object(object)), frame_(moment.position().frame),
      log_(history_.frame(frame_)), now_(history_.instantAt(moment.position())),
      next_(history_.seqAt(moment.position())), records_(history_.recordsAbout(frame_, std::span(&object_, 1))),
      pending_(moment.pending()), self_(name(object)), inFrame_(" in " + frameText(frame_)) {}

std::vector<Answer> Explainer::answers() && {
    profile_.complete ? explainByProfile() : explainByRecords();
    return std::move(answers_).sorted();
}

void Explainer::explainByProfile() {
    explainState();
    if (log_.cutShort && next_ == log_.end) {
        summarize("The run is cut short in " + link(frameText(frame_), log_.end - 1) +
                  ", so its later calls are missing.");
    }
    if (state_.status.life != Life::Unborn) {
        explainSceneChanges();
        explainSwitchedOff();
        explainCalls();
        explainSuspensions();
        explainMoves();
        explainComponentChanges();
        explainRequests();
        explainRequestsToOthers();
        explainTransitions();
        explainSkippedCalls();
        explainUpdate();
        explainFixedUpdate();
        explainDraw();
        explainEvents();
        explainAlarms();
        explainTasks();
        explainCollisions();
        explainMessages();
    }
}

Words Explainer::name(Serial object) const {
    const std::string& known = history_.info(object).name;
    for (const EnteredScene& entered : history_.scenes()) {
        if (known.empty() && !entered.caller.empty() && entered.request->request.caller == object) {
            return entered.caller;
        }
    }
    return known.empty() ? Words("an object that is long gone") : Words(Phrase{known, object});
}

Words Explainer::name(CallSite site, bool inFull) const {
    const ObjectInfo& info = history_.info(site.object);
    const std::string& type = authoredComponent(info, site.component).type;
    const bool hasTwin = !type.empty() && std::ranges::count(info.origin->components, type, &ComponentData::type) > 1;
    const std::string component = inFull || hasTwin ? componentText(history_, site) : "";
    return name(site.object) + (component.empty() ? "" : "'s " + component);
}

std::string Explainer::ruleText(const std::string& before, LifecycleRule rule, const std::string& after) const {
    return states(rule) ? before + profile_.rules.at(rule) + after : "";
}

std::string Explainer::callbackName(CallbackRole role) const {
    const auto callback = profile_.callbacks.firstWith(role);
    return callback ? profile_.nameOf(*callback) : std::string(nameOf(role));
}

std::string Explainer::statePhaseName() const {
    const auto phase = profile_.phases.firstWith(PhaseRole::State);
    return phase ? profile_.nameOf(*phase) : "the state phase";
}

bool Explainer::isRestated(Seq record) const {
    const FrameLog& first = history_.frame(history_.firstFrame());
    const auto found =
        history_.firstFrame() > 0 && first.first == 0 && record < first.end ? history_.record(record) : std::nullopt;
    return found && found->phase == PhaseRole::Load;
}

std::string Explainer::stateName(bool enabled) const {
    const TransitionRole role = enabled ? TransitionRole::Enabled : TransitionRole::Disabled;
    const auto transition = profile_.transitions.firstWith(role);
    return transition ? profile_.nameOf(*transition) : std::string(nameOf(role));
}

std::string Explainer::placeText(const Source& source, std::optional<FrameNumber> frame) const {
    return source.empty() ? "" : " (" + sourceText(source, history_, frame.value_or(frame_)) + ")";
}

std::optional<RequestRecord> Explainer::requestAt(Seq seq) const {
    const PendingRequest* waiting = remembered(seq);
    return waiting != nullptr ? waiting->request : history_.recordAs<RequestRecord>(seq);
}

const PendingRequest* Explainer::queued(Seq request) const {
    const auto found = std::ranges::lower_bound(pending_, request, {}, &PendingRequest::seq);
    return found != pending_.end() && found->seq == request ? &*found : nullptr;
}

const PendingRequest* Explainer::remembered(Seq request) const {
    const PendingRequest* known = queued(request);
    const bool dropped = request != noSeq && request < history_.frame(history_.firstFrame()).first;
    for (Serial at = object_; known == nullptr && dropped && at != noObject; at = moment_.object(at).parent) {
        const auto& requests = history_.info(at).requests;
        const auto found = std::ranges::find(requests, request, &PendingRequest::seq);
        known = found != requests.end() ? found->get() : nullptr;
    }
    for (const EnteredScene& entered : dropped ? std::span(history_.scenes()) : std::span<const EnteredScene>()) {
        known = entered.request && entered.request->seq == request ? entered.request.get() : known;
    }
    return known;
}

Words Explainer::asked(Seq request, const Words& what) const {
    const auto record = history_.record(request);
    const PendingRequest* waiting = remembered(request);
    const auto asking = requestAt(request);
    if (!asking) {
        return request == noSeq || record ? "The trace does not say who asked " + what
                                          : "Someone asked " + what + " before " + frameText(history_.firstFrame()) +
                                                ", the oldest that is kept";
    }
    const PhaseId phase = record ? record->phase : waiting->phase;
    const std::string frame = frameText(record ? record->frame : waiting->frame);
    const std::string source = placeText(asking->source, record ? record->frame : waiting->frame);
    if (!asking->byEngine.empty()) {
        return capitalized(asking->byEngine) + ", not a script, asked " + what + " in " + link(frame, request) + source;
    }
    if (asking->caller == noObject) {
        const bool outside = profile_.complete && phase == PhaseRole::Input;
        return (!outside                              ? "A caller that the trace does not name asked "
                : asking->request == RequestRole::Set ? "An edit from outside asked "
                                                      : "Input from outside asked ") +
               what + " in " + frameLink(record ? record->frame : waiting->frame, request) + source;
    }
    const auto call = history_.recordAs<CallRecord>(asking->by);
    const std::string during = call ? profile_.nameOf(call->callback) : profile_.nameOf(phase);
    // An engine may carry out a call's request in a later frame.
    const auto called = call ? history_.after(asking->by) : std::nullopt;
    return (call ? name(call->site) : name(asking->caller)) + " asked " + what + " in " +
           link(during + " of " + (called ? frameText(called->frame) : frame), request) + source;
}

Words Explainer::askedInOwnWords(Seq request, const Words& otherwise) const {
    const auto asking = requestAt(request);
    return asking && !profile_.requests[asking->request].text.empty() ? askedInFull(request)
                                                                      : asked(request, otherwise);
}

Words Explainer::targetOf(Seq request) const {
    const auto asking = requestAt(request);
    return !asking || asking->object == object_ ? Words("it") : "its ancestor " + name(asking->object);
}

Words Explainer::asOf(Position position, const std::function<Words(const Explainer&)>& ask) const {
    const auto changesAnything = [](const FrameSlice& it) { return !it.changes.empty() || !it.moves.runs.empty(); };
    position = std::min(history_.clamp(position), moment_.position());
    if (std::ranges::none_of(history_.between(position, moment_.position()), changesAnything)) {
        return ask(*this); // A copy costs as much as the world is large.
    }
    Moment earlier(moment_);
    earlier.seek(position);
    return ask(Explainer(earlier, object_));
}

std::vector<Record> Explainer::requestsAndTransitions(FrameNumber frame, std::span<const Serial> objects) const {
    auto records = history_.recordsAbout(frame, objects);
    std::erase_if(records, [this](const Record& it) {
        return it.seq >= next_ || std::holds_alternative<CallRecord>(it.what) ||
               std::holds_alternative<MessageRecord>(it.what);
    });
    return records;
}

Seq Explainer::markBefore(Serial object, Seq record) const {
    const auto& lifetime = history_.info(object).lifetime;
    const auto marked = std::ranges::find(lifetime, LifeStage::Marked, &LifeInterval::stage);
    return marked != lifetime.end() && marked->record < record ? marked->record : noSeq;
}

const LifeInterval* Explainer::intervalAt(Position position) const {
    const auto later = std::ranges::upper_bound(info_.lifetime, position, {}, &LifeInterval::from);
    return later == info_.lifetime.begin() ? nullptr : &*(later - 1);
}

} // namespace fw
