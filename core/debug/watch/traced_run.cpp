#include "core/debug/watch/traced_run.h"

#include "core/debug/history/moment.h"
#include "core/run/value_address.h"
#include "core/scene/references.h"

namespace fw {

TracedRun::TracedRun(const History& history) : history_(history), position_(history.begin()) {
    Moment moment(history);
    moment.seek(position_);
    state_ = moment.state();
}

bool TracedRun::readFrame(FrameNumber last) {
    constexpr std::size_t framesKept = 4;
    const auto next = frames_.empty() ? position_.frame : history_.frameBeyond(position_.frame, Direction::Forward);
    if (!next || *next > last || !history_.keeps(position_.frame)) {
        return false;
    }
    if (frames_.size() == framesKept) {
        frames_.pop_front();
    }
    TracedFrame& frame = frames_.emplace_back(*next);
    const Position from = std::exchange(position_, history_.endOf(*next));
    const FrameSlice slice = history_.between(from, position_).back();
    readRecords(history_.records(history_.seqAt(from), history_.frame(*next).end), slice.changes);
    readWrites(slice);
    std::stable_sort(frame.effects.begin(), frame.effects.end(),
                     [](const TracedEffect& left, const TracedEffect& right) { return left.at < right.at; });
    for (TracedEffect& effect : frame.effects) {
        if (effect.call != nullptr) {
            callAt(effect.call->seq)->effects.push_back(&effect);
            effect.source = effect.source.empty() ? effect.call->record.source : effect.source;
        }
    }
    return true;
}

bool TracedRun::isPartOf(Serial object, Serial whole) const {
    // Destroyed objects remember their parents, which may since have come to lie below them.
    for (Serial steps = 0; object != noObject && object != whole && steps <= history_.lastSerial(); ++steps) {
        object = state_.object(object).parent;
    }
    return object != noObject && object == whole;
}

bool TracedRun::isDeliberate(const TracedEffect& effect) const {
    const TracedCall& root = *effect.call->root;
    return !root.isPeriodic() || (wasSeenBefore(root, {}) && !repeats(effect));
}

bool TracedRun::wasSeenBefore(const TracedCall& call, const TracedPlace& place) const {
    // A fixed step leaves out a frame now and then.
    return std::ranges::any_of(frames_, [&](const TracedFrame& it) {
        return it.number < call.frame && it.number >= call.frame - 2 && it.has(call, place);
    });
}

TracedCall* TracedRun::callAt(Seq seq) {
    std::deque<TracedCall>& calls = frames_.back().calls;
    const auto found = seq == noSeq ? calls.end() : std::ranges::lower_bound(calls, seq, {}, &TracedCall::seq);
    return found != calls.end() && found->seq == seq ? &*found : nullptr;
}

void TracedRun::readRecords(std::vector<Record> records, std::span<const Change> changes) {
    const Seq first = history_.frame(position_.frame).first;
    for (Record& record : records) {
        for (; !changes.empty() && first + changes.front().at.records <= record.seq; changes = changes.subspan(1)) {
            state_.apply(changes.front(), Direction::Forward);
        }
        std::visit([&](auto& what) { add(record, what); }, record.what);
    }
    for (const Change& change : changes) {
        state_.apply(change, Direction::Forward);
    }
}

void TracedRun::add(const Record& record, CallRecord& call) {
    const auto request = call.inside == noSeq ? history_.recordAs<RequestRecord>(call.cause) : std::nullopt;
    TracedCall* parent = callAt(request ? request->by : call.inside);
    const bool isHandler = parent == nullptr || call.inside == noSeq || !call.event.empty();
    TracedCall& added = frames_.back().calls.emplace_back(TracedCall{record.seq, record.frame, std::move(call)});
    added.parent = parent;
    added.root = parent != nullptr ? parent->root : &added;
    added.handler = isHandler ? &added : parent->handler;
    if (parent != nullptr) {
        parent->children.push_back(&added);
    }
    const Status& status = state_.object(added.object()).status;
    added.stage = !status.exists()  ? LifeStage::Gone
                  : status.marked   ? LifeStage::Marked
                  : status.combined ? LifeStage::Enabled
                                    : LifeStage::Disabled;
    const auto& began = added.stage == LifeStage::Disabled ? disabledAt_ : removedAt_;
    if (const auto found = began.find(added.object()); found != began.end()) {
        added.stageBegan = found->second;
    }
}

void TracedRun::add(const Record& record, RequestRecord& request) {
    if (request.request == RequestRole::Move || request.request == RequestRole::Set ||
        request.request == RequestRole::Wait) {
        return; // The first two are writes too, and a wait changes nothing.
    }
    TracedFrame& frame = frames_.back();
    const RequestRecord& kept = frame.requests.emplace_back(std::move(request));
    const bool spawns = kept.request == RequestRole::Spawn;
    const FrameLog& log = history_.frame(record.frame);
    const Instant at{log.entriesIn(record.seq, record.seq + 1).front().span,
                     static_cast<std::uint32_t>(record.seq + 1 - log.first)};
    frame.effects.push_back({.at = at,
                             .call = callAt(kept.by),
                             .place{spawns ? noObject : kept.object, TracedPlace::request,
                                    spawns                ? withoutSpawnNumber(history_.info(kept.object).id)
                                    : !kept.event.empty() ? kept.event
                                                          : history_.profile().nameOf(kept.request)},
                             .source = kept.source,
                             .request = &kept,
                             .target = state_.object(kept.object).status,
                             .parent = state_.object(kept.object).parent});
}

void TracedRun::add(const Record& record, const TransitionRecord& transition) {
    if (transition.transition == TransitionRole::Marked || transition.transition == TransitionRole::Destroyed) {
        removedAt_.try_emplace(transition.object, record.seq);
    } else if (transition.transition == TransitionRole::Disabled) {
        disabledAt_[transition.object] = record.seq;
    }
}

void TracedRun::readWrites(const FrameSlice& slice) {
    slice.moves.forEach([this](const Move& move) {
        Transform& transform = state_.editTransform(move.object);
        const Transform before = transform;
        move.applyTo(transform);
        for (const std::string_view part : Move::properties) {
            if (!move.initial && move.changes(part)) {
                addWrite(move, TracedPlace::transform, part, transformPart(before, part),
                         transformPart(transform, part));
            }
        }
    });
    for (const Change& change : slice.changes) {
        if (const auto* component = std::get_if<change::Component>(&change.what); component && !component->initial) {
            addWrites(change, *component);
        }
    }
    slice.fields.forEach([this](const FieldChange& change) { addWrites(change); });
}

template <class Step>
void TracedRun::addWrite(const Step& step, int component, std::string_view name, Value from, Value to) {
    std::optional<note::Writer> writer = history_.writerOf(position_.frame, step);
    if (!writer) {
        const Position after = history_.positionOf(position_.frame, step.at);
        writer = {after.call > 0 ? history_.seqAt({after.frame, after.span, after.call - 1}) : noSeq};
    }
    tellsOfRelativeWrites_ = tellsOfRelativeWrites_ || writer->relative.has_value();
    frames_.back().effects.push_back({step.at,
                                      callAt(writer->by),
                                      {step.object, component, std::string(name)},
                                      std::move(writer->source),
                                      std::move(from),
                                      std::move(to),
                                      writer->relative});
}

void TracedRun::addWrites(const Change& change, const change::Component& component) {
    const Fields now =
        propertiesOf(history_.profile(), authoredComponent(history_.info(change.object), component.index),
                     component.to ? component.to->changed : Fields());
    for (PropertyChange& it :
         propertyChanges(history_, change.object, component.index, component.from.get(), component.to.get())) {
        const Value* to = findField(now, it.name);
        addWrite(change, component.index, it.name, std::move(it.before), to != nullptr ? *to : Value());
    }
}

void TracedRun::addWrites(const FieldChange& change) {
    Fields& fields = state_.editFields(change.object, change.component);
    if (change.kind < FieldChange::Kind::All) {
        Value from = fields[change.index].value;
        change.applyTo(fields, Direction::Forward);
        addWrite(change, change.component, change.name, std::move(from), fields[change.index].value);
        return;
    }
    const Fields before = fields;
    change.applyTo(fields, Direction::Forward);
    if (change.kind != FieldChange::Kind::Initial) {
        for (PropertyChange& it : fieldChanges(change.component, before, fields)) {
            const Value* to = findField(fields, it.name);
            addWrite(change, change.component, it.name, std::move(it.before), to != nullptr ? *to : Value());
        }
    }
}

} // namespace fw
