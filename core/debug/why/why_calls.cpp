#include "core/base/text.h"
#include "core/debug/history/record_text.h"
#include "core/debug/why/explainer.h"

#include <algorithm>

namespace fw {
namespace {

std::string counted(std::size_t count, const std::string& one, const std::string& many) {
    return countText(count) + " " + (count == 1 ? one : many);
}

} // namespace

std::optional<Position> Explainer::startOf(Phase phase) const {
    // A trace has only the phases in which something happened, and a later one shows that this one is over.
    for (std::uint32_t index = 0; index <= moment_.position().span; ++index) {
        if (log_.spans[index].foreignName.empty() && log_.spans[index].phase >= phase) {
            return Position{frame_, index, 0};
        }
    }
    return frame_ > 0 && moment_.atFrameEnd() ? std::optional(moment_.position()) : std::nullopt;
}

std::vector<const Record*> Explainer::callsOf(Callback callback, bool done) const {
    std::vector<const Record*> calls;
    for (const Record& record : records_) {
        const auto* call = std::get_if<CallRecord>(&record.what);
        if (call != nullptr && call->callback == callback && (record.seq < next_) == done &&
            !log_.foreignCalls.contains(record.seq)) {
            calls.push_back(&record);
        }
    }
    return calls;
}

std::optional<Words> Explainer::whyLeftOut(Position start, std::string_view phase) const {
    const Stretch* stretch = stretchAt(object_, start);
    if (stretch == nullptr || stretch->standing == Standing::Pending) {
        return "it had not been created. A spawn waits for the next spawn phase.";
    }
    switch (stretch->standing) {
    case Standing::Disabled:
        return whyDisabled();
    case Standing::Marked:
        return "it was " + link("marked", stretch->record) + " before " + phase + " began." + whyRemoved(object_);
    case Standing::Gone:
        return state_.status.life == Life::Dropped ? Words("it was never created.")
                                                   : "it was " + link("destroyed", stretch->record) + " before " +
                                                         phase + " began." + whyRemoved(object_);
    default:
        return std::nullopt;
    }
}

Words Explainer::whyComponentEnded(std::size_t index) const {
    const ComponentState& component = state_.component(index);
    const std::string type = moment_.componentData(object_, index).type;
    const std::string which = "component " + std::to_string(index) + (type.empty() ? "" : " (" + type + ")");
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
           message->text + (message->source.empty() ? "" : " (" + sourceText(message->source, history_) + ")") + ".";
}

Words Explainer::whyNoComponent(Callback callback) const {
    for (std::size_t index = 0; index < state_.components.size() && (has(callback) || isTraceOnly()); ++index) {
        if (state_.component(index).removed || state_.component(index).failed) {
            return "its " + whyComponentEnded(index);
        }
    }
    const std::string name(nameOf(callback));
    if (isTraceOnly() && frame_ == history_.lastFrame()) {
        return "the trace has no such call, so it may have no " + name + ", or the trace ends before it.";
    }
    return isTraceOnly() ? "the trace has no such call, so it may have no " + name + "."
                         : "none of its components has " + name + ".";
}

void Explainer::explainUpdate() {
    const auto start = startOf(Phase::Update);
    if (const auto calls = callsOf(Callback::Update); !calls.empty()) {
        const bool marked = state_.status.marked && start && stretchAt(object_, *start) != nullptr &&
                            stretchAt(object_, *start)->standing == Standing::Enabled &&
                            state_.status.endCause < calls.back()->seq;
        say(Topic::Update, self_ + " got " + link("update", calls.front()->seq) + inFrame_ +
                               (marked ? ", though it was marked earlier in that phase: who gets a phase's calls is "
                                         "fixed when it begins."
                                : state_.status.combined && moment_.isAboutToChange(object_)
                                    ? ": an object that is about to be disabled finishes the frame's logic."
                                    : "."));
    } else if (const auto coming = callsOf(Callback::Update, false); start && !coming.empty()) {
        say(Topic::Update, self_ + " has not had update yet: " + link("its turn", coming.front()->seq) +
                               " comes later in this phase.");
    } else if (start) {
        say(Topic::Update, self_ + " got no update" + inFrame_ + ": " +
                               whyLeftOut(*start, "update").value_or(whyNoComponent(Callback::Update)));
    }
}

void Explainer::explainFixedUpdate() {
    const auto start = startOf(Phase::FixedUpdate);
    if (const auto calls = callsOf(Callback::FixedUpdate); !calls.empty()) {
        std::set<std::uint32_t> steps;
        for (const Record* call : calls) {
            steps.insert(history_.after(call->seq).value_or(Position{}).span);
        }
        const auto dropped = static_cast<std::size_t>(log_.droppedFixedSteps);
        say(Topic::FixedUpdate,
            self_ + " got " + link("fixedUpdate", calls.front()->seq) + " in " +
                counted(steps.size(), "fixed step", "fixed steps") + " of " + frameText(frame_) + "." +
                (dropped == 0 ? ""
                              : " The frame was too long: " + counted(dropped, "more was", "more were") +
                                    " dropped, past maxFixedSteps."));
        return;
    }
    if (!start || !has(Callback::FixedUpdate) || !callsOf(Callback::FixedUpdate, false).empty()) {
        return;
    }
    const Words none = self_ + " got no fixedUpdate" + inFrame_ + ": ";
    if (const auto reason = whyLeftOut(*start, "fixedUpdate")) {
        say(Topic::FixedUpdate, none + *reason);
    } else if (log_.fixedSteps == 0) {
        say(Topic::FixedUpdate, none + "the frame had no fixed step. There are " +
                                    std::to_string(history_.scene()->settings.fixedRate) +
                                    " fixed steps a second, and none fell due in this frame's " +
                                    numberText(std::round(log_.seconds * 1e4) / 10) + " ms.");
    } else {
        say(Topic::FixedUpdate, none + whyNoComponent(Callback::FixedUpdate));
    }
}

Words Explainer::drawnBeforeCulling(Serial camera) const {
    for (const Record* record : callsOf(Callback::Draw)) {
        if (const auto& call = std::get<CallRecord>(record->what); call.camera == camera) {
            const std::string type(history_.typeName(call.site.type));
            return type == "Culling"
                       ? Words()
                       : " Its " + link(type, record->seq) + " stands before the Culling, and was drawn all the same.";
        }
    }
    return {};
}

void Explainer::explainDraw() {
    bool culled = false;
    bool hidden = false;
    for (const Remark& remark : log_.remarks) {
        if (remark.object != object_ || remark.at > now_) {
            continue;
        }
        hidden |= std::holds_alternative<note::Hidden>(remark.what);
        if (std::holds_alternative<note::Culled>(remark.what)) {
            const Serial camera = log_.spans[remark.at.span].camera;
            culled = true;
            say(Topic::Draw, self_ + " was culled" + (camera == noObject ? Words() : " for " + name(camera)) +
                                 inFrame_ + ": its " + link("Culling", log_.first + remark.at.records - 1) +
                                 " found it out of that camera's view, so its later components were not drawn." +
                                 drawnBeforeCulling(camera));
        }
    }
    const auto start = startOf(Phase::Draw);
    const auto calls = callsOf(Callback::Draw);
    std::optional<Serial> lastCamera;
    for (const Record* record : calls) {
        const Serial camera = std::get<CallRecord>(record->what).camera;
        const auto culledHere = [&](const PassState& pass) {
            return pass.camera == camera && std::binary_search(pass.culled.begin(), pass.culled.end(), object_);
        };
        if (std::exchange(lastCamera, camera) == camera) {
            continue;
        }
        const Words forCamera = (camera == noObject ? Words() : " for " + name(camera)) + inFrame_;
        const Record& last = **std::find_if(calls.rbegin(), calls.rend(), [&](const Record* it) {
            return std::get<CallRecord>(it->what).camera == camera;
        });
        if (isTraceOnly() && history_.typeName(std::get<CallRecord>(last.what).site.type) == "Culling") {
            say(Topic::Draw, self_ + " got draw" + forCamera + " up to its " + link("Culling", last.seq) +
                                 " and no further: it was culled, or has nothing more to draw.");
        } else if (!culled || std::none_of(moment_.passes().begin(), moment_.passes().end(), culledHere)) {
            say(Topic::Draw, self_ + " was " + link("drawn", record->seq) + forCamera + ".");
        }
    }
    if (!calls.empty() || !start) {
        return;
    }
    const Words none = self_ + " was not drawn" + inFrame_ + ": ";
    if (const auto coming = callsOf(Callback::Draw, false); !coming.empty()) {
        say(Topic::Draw, self_ + " has not been drawn yet: " + link("its turn", coming.front()->seq) +
                             " comes later in this phase.");
    } else if (const auto reason = whyLeftOut(*start, "draw")) {
        const bool waking = state_.alive() && !state_.status.combined && moment_.isAboutToChange(object_);
        say(Topic::Draw,
            none + *reason +
                (waking ? " It is about to be enabled, but nothing is drawn in a frame in which it had no update."
                        : ""));
    } else if (hidden && !moment_.isAboutToChange(object_)) {
        say(Topic::Draw, none + "it was about to be disabled when draw began, and so was left out." +
                             asOf(*start, &Explainer::whyAboutToChange));
    } else if (hidden || (isTraceOnly() && moment_.isAboutToChange(object_))) {
        say(Topic::Draw, none + "it is about to be disabled, and is left out of draw already." + whyAboutToChange());
    } else {
        say(Topic::Draw, none + whyNoComponent(Callback::Draw));
    }
}

void Explainer::explainOtherCalls() {
    const NameOf nameOfObject = [this](Serial serial) { return std::string_view(history_.info(serial).name); };
    const CallbackSet explained{Callback::Update,  Callback::FixedUpdate, Callback::Draw,
                                Callback::OnEvent, Callback::OnAlarm,     Callback::OnCollision};
    std::string last;
    for (const Record& record : records_) {
        const auto* call = std::get_if<CallRecord>(&record.what);
        if (call == nullptr || record.seq >= next_ ||
            (explained.has(call->callback) && !log_.foreignCalls.contains(record.seq))) {
            continue;
        }
        const std::string arguments = argumentText(*call, nameOfObject);
        const std::string what =
            std::string(history_.callName(record)) + (arguments.empty() ? "" : " (" + arguments + ")");
        if (std::exchange(last, what) != what) {
            say(Topic::OtherCall, self_ + " got " + link(what, record.seq) + inFrame_ + ".");
        }
    }
}

void Explainer::explainProblems() {
    for (std::size_t index = 0; index < state_.components.size(); ++index) {
        if (state_.component(index).failed) {
            say(Topic::Problem, self_ + "'s " + whyComponentEnded(index));
        }
    }
    for (const Problem& problem : history_.problems()) {
        const MessageRecord& message = problem.message;
        if (problem.seq < next_ && (message.object == object_ || message.subject == object_) &&
            state_.components.end() ==
                std::find_if(state_.components.begin(), state_.components.end(),
                             [&](const auto& it) { return it && it->endCause == problem.seq; })) {
            const std::string kind = message.severity == Severity::Error ? "An error" : "A warning";
            say(Topic::Problem, link(kind + " in " + frameText(problem.frame), problem.seq) + ": " + message.text +
                                    (message.source.empty() ? "" : " (" + sourceText(message.source, history_) + ")") +
                                    ".");
        }
    }
}

} // namespace fw
