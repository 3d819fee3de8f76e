#include "core/base/text.h"
#include "core/debug/why/explainer.h"
#include "core/debug/why/recorded_writes.h"

#include <algorithm>

namespace fw {
namespace {

struct ValueStep {
    std::string path;  ///< `velocity`, `bag.keys`
    std::string span;  ///< ` from 1 to 2`; empty if that would be long.
    std::string first; ///< Its value, if it had none before.
};

/// Goes into tables, to name only what differs. A difference that rounding hides is none.
void addSteps(std::vector<ValueStep>& steps, const std::string& path, const Value& from, const Value& to) {
    const auto* before = from.as<Fields>();
    const auto* after = to.as<Fields>();
    if (before != nullptr && after != nullptr) {
        const std::string lead = path.empty() ? path : path + ".";
        for (const Field& field : *after) {
            const Value* old = findField(*before, field.name);
            addSteps(steps, lead + field.name, old != nullptr ? *old : Value(), field.value);
        }
        for (const Field& field : *before) {
            if (findField(*after, field.name) == nullptr) {
                addSteps(steps, lead + field.name, field.value, {});
            }
        }
        return;
    }
    constexpr std::size_t longestValue = 80;
    const std::string old = valueText(from);
    const std::string now = valueText(to);
    if (old != now) {
        const bool fits = std::max(old.size(), now.size()) <= longestValue;
        steps.push_back({path, fits ? " from " + old + " to " + now : "", from.empty() && fits ? now : ""});
    }
}

std::vector<ValueStep> stepsBetween(const Fields& from, const Fields& to) {
    std::vector<ValueStep> steps;
    addSteps(steps, {}, from, to);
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

template <class Step>
Explainer::Writing Explainer::writingOf(const Step& step) const {
    auto stated = history_.writerOf(frame_, step);
    return {stated ? history_.record(stated->by) : callDuring(step.at), std::move(stated),
            editBefore(history_, frame_, step.at)};
}

Words Explainer::during(const Writing& writing, const char* preposition) const {
    const note::Writer stated = writing.stated.value_or(note::Writer());
    if (writing.edit != noSeq) {
        return " by " + link(outsideEditText, writing.edit) + ".";
    }
    if (!writing.call) {
        return stated.byEngine.empty() ? "." : ". " + capitalized(stated.byEngine) + " did that, not a script.";
    }
    const Record& call = *writing.call;
    const CallSite site = std::get<CallRecord>(call.what).site;
    const bool marked = site.object != object_ && markBefore(site.object, call.seq) != noSeq;
    return preposition + link(history_.callName(call), call.seq) + " of " + name(site) + placeText(stated.source) +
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
                self_ + "'s " + step.path + " changed" + step.span + during(writingOf(move), " during "));
        }
    }
}

void Explainer::explainComponentChanges() {
    // Changes of the object's own values, and those that its calls made to others.
    const auto matters = [this](const auto& change) {
        const Position after = history_.positionOf(frame_, change.at);
        return change.object == object_ || std::ranges::any_of(records_, [&](const Record& it) {
                   return std::holds_alternative<CallRecord>(it.what) && history_.after(it.seq) == after;
               });
    };
    const auto tell = [this](const auto& change, std::size_t component, bool areFields, const Fields& from,
                             const Fields& to) {
        const Serial object = change.object;
        const Writing writing = writingOf(change);
        const std::optional<Record>& call = writing.call;
        if (object != object_ && (!call || objectOf(*call) != object_)) {
            return;
        }
        const std::string owner = " (" + componentText(history_, object, component) + ")";
        for (const ValueStep& step : stepsBetween(from, to)) {
            // A property is reported as it is written, and fields once the call has returned.
            const Words how =
                writing.stated && !step.first.empty()  ? " was set to " + step.first + during(writing, " during ")
                : areFields && call && !writing.stated ? " had changed" + step.span + during(writing, " by the end of ")
                                                       : " changed" + step.span + during(writing, " during ");
            say(object == object_ ? Topic::Change : Topic::Effect, at(change.at),
                name(object) + "'s " + step.path + owner + how);
        }
    };
    for (const Change& change : log_.changes) {
        const auto* step = std::get_if<change::Component>(&change.what);
        if (step != nullptr && !step->initial && change.at <= now_ && matters(change)) {
            const ComponentData& authored = authoredComponent(history_.info(change.object), step->index);
            const auto in = [&](const auto& state) {
                return propertiesOf(profile_, authored, state ? state->changed : Fields());
            };
            tell(change, step->index, false, in(step->from), in(step->to));
        }
    }

    std::map<std::pair<Serial, std::uint16_t>, Fields> fields; // Of those that matter, as the frame began.
    std::vector<FieldChange> changes;
    log_.fields.between(std::nullopt, now_).forEach([&](const FieldChange& change) {
        changes.push_back(change);
        if (matters(change)) {
            fields.try_emplace({change.object, change.component},
                               moment_.object(change.object).fieldsOf(change.component));
        }
    });
    std::erase_if(changes, [&](const FieldChange& it) { return !fields.contains({it.object, it.component}); });
    std::for_each(changes.rbegin(), changes.rend(), [&](const FieldChange& it) {
        it.applyTo(fields[{it.object, it.component}], Direction::Backward);
    });
    for (const FieldChange& change : changes) {
        Fields& now = fields[{change.object, change.component}];
        const Fields before = now;
        change.applyTo(now, Direction::Forward);
        if (change.kind != FieldChange::Kind::Initial) {
            tell(change, change.component, true, before, now);
        }
    }
}

} // namespace fw
