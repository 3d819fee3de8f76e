#include "core/debug/why/explainer.h"

#include <algorithm>

namespace fw {
namespace {

struct ValueStep {
    std::string path; ///< `velocity`, `bag.keys`
    std::string span; ///< ` from 1 to 2`; empty if that would be long.
    bool isField = false;
};

/// Goes into tables, to name only what differs. A difference that rounding hides is none.
void addSteps(std::vector<ValueStep>& steps, const std::string& path, const Value& from, const Value& to) {
    const auto* before = from.as<Fields>();
    const auto* after = to.as<Fields>();
    if (before != nullptr && after != nullptr) {
        for (const Field& field : *after) {
            const Value* old = findField(*before, field.name);
            addSteps(steps, path + "." + field.name, old != nullptr ? *old : Value(), field.value);
        }
        for (const Field& field : *before) {
            if (findField(*after, field.name) == nullptr) {
                addSteps(steps, path + "." + field.name, field.value, {});
            }
        }
        return;
    }
    constexpr std::size_t longestValue = 80;
    const std::string old = valueText(from);
    const std::string now = valueText(to);
    if (old != now) {
        const bool fits = std::max(old.size(), now.size()) <= longestValue;
        steps.push_back({path, fits ? " from " + old + " to " + now : ""});
    }
}

std::vector<ValueStep> stepsOf(const History& history, Serial object, const change::Component& change) {
    std::vector<ValueStep> steps;
    // Each tells only the value before, so the way back tells the value after.
    const auto undone = propertyChanges(history, object, change.index, change.to.get(), change.from.get());
    for (const PropertyChange& done :
         propertyChanges(history, object, change.index, change.from.get(), change.to.get())) {
        const auto after = std::ranges::find_if(
            undone, [&](const PropertyChange& it) { return it.name == done.name && it.isField == done.isField; });
        if (after != undone.end()) {
            std::size_t next = steps.size();
            addSteps(steps, done.name, done.before, after->before);
            for (; next < steps.size(); ++next) {
                steps[next].isField = done.isField;
            }
        }
    }
    return steps;
}

} // namespace

std::optional<Record> Explainer::callDuring(Instant instant) const {
    const Seq first = log_.spans[instant.span].first;
    // From the last record before it, by way of what caused that.
    for (Seq seq = log_.first + instant.records - 1; seq >= first;) {
        auto record = history_.record(seq);
        const auto* call = record ? std::get_if<CallRecord>(&record->what) : nullptr;
        if (!record || (call != nullptr && call->inside == noSeq)) {
            return record;
        }
        const Seq earlier = call != nullptr ? call->inside : causeOf(*record);
        seq = earlier < seq ? earlier : noSeq;
    }
    return std::nullopt;
}

Words Explainer::during(const std::optional<Record>& call, const char* preposition) const {
    if (!call) {
        return ".";
    }
    const CallSite site = std::get<CallRecord>(call->what).site;
    const bool marked = site.object != object_ && markBefore(site.object, call->seq) != noSeq;
    return preposition + link(history_.callName(*call), call->seq) + " of " + name(site) +
           (marked ? ", which was marked for removal." : ".");
}

void Explainer::explainMoves() {
    std::vector<Move> moves;
    log_.moves.between(std::nullopt, now_).forEach([&](const Move& move) {
        if (move.object == object_ && !move.initial) {
            moves.push_back(move);
        }
    });
    std::set<Instant> toldElsewhere; // A request to move it and a put back have answers of their own.
    for (const Record& record : records_) {
        const auto* request = std::get_if<RequestRecord>(&record.what);
        if (request != nullptr && request->request == RequestRole::Move && request->position) {
            toldElsewhere.insert(Instant{history_.after(record.seq).value_or(Position{}).span,
                                         static_cast<std::uint32_t>(record.seq + 1 - log_.first)});
        }
    }
    for (const KeptNote& kept : log_.notes) {
        if (kept.object == object_ && std::holds_alternative<note::PutBack>(kept.what)) {
            toldElsewhere.insert({kept.at, Instant{kept.at.span, kept.at.records + 1}});
        }
    }
    Transform now = moment_.transform(object_);
    for (const Move& move : moves) {
        move.applyTo(now);
    }
    for (const Move& move : moves) {
        const Transform before = now;
        move.applyTo(now);
        std::vector<ValueStep> steps;
        if (toldElsewhere.erase(move.at) == 0) {
            addSteps(steps, "position", widen(before.position), widen(now.position));
        }
        addSteps(steps, "rotation", widen(before.rotation), widen(now.rotation));
        addSteps(steps, "scale", widen(before.scale), widen(now.scale));
        for (const ValueStep& step : steps) {
            say(Topic::Change, at(move.at),
                self_ + "'s " + step.path + " changed" + step.span + during(callDuring(move.at), " during "));
        }
    }
}

void Explainer::explainComponentChanges() {
    for (const Change& change : log_.changes) {
        const auto* component = std::get_if<change::Component>(&change.what);
        if (component == nullptr || component->initial || change.at > now_) {
            continue;
        }
        const auto call = callDuring(change.at);
        if (change.object != object_ && (!call || objectOf(*call) != object_)) {
            continue;
        }
        const std::string owner = " (" + componentText(history_, change.object, component->index) + ")";
        for (const ValueStep& step : stepsOf(history_, change.object, *component)) {
            // A property is reported as it is written. Fields are read once the call has returned.
            const Words how = step.isField && call ? " had changed" + step.span + during(call, " by the end of ")
                                                   : " changed" + step.span + during(call, " during ");
            say(change.object == object_ ? Topic::Change : Topic::Effect, at(change.at),
                name(change.object) + "'s " + step.path + owner + how);
        }
    }
}

} // namespace fw
