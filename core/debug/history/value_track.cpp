#include "core/debug/history/value_track.h"

#include "core/base/value_text.h"
#include "core/debug/history/value_names.h"

#include <cmath>

namespace fw {
namespace {

ValueSample sampleOfValue(const History& history, FrameNumber frame, Instant at, bool exists,
                          const std::optional<Value>& value) {
    using enum ValueSample::Kind;
    if (!exists || !value) {
        return exists ? ValueSample{frame, at, Text, "(not kept)"} : ValueSample{frame, at, Absent, {}};
    }
    if (value->as<double>() != nullptr || value->as<DVec3>() != nullptr || value->as<DVec4>() != nullptr) {
        ValueSample sample{frame, at, Numbers, *value};
        bool finite = true;
        for (std::size_t index = 0; index < sample.numberCount(); ++index) {
            finite = finite && std::isfinite(sample.number(index));
        }
        if (finite) {
            return sample;
        }
    }
    std::string text = valueText(*value, [&](const ObjectId& id) {
        const ObjectInfo& info = history.info(history.findIn(frame, id));
        return info.id.empty() ? id : info.name;
    });
    if (std::size_t end = 120; text.size() > end) {
        while (end > 0 && (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80) { // Inside a character.
            --end;
        }
        text = text.substr(0, end) + "…";
    }
    return {frame, at, Text, std::move(text)};
}

std::pair<Instant, Serial> whenAndWhose(const std::variant<const Change*, Move, FieldChange>& event) {
    if (const auto* change = std::get_if<const Change*>(&event)) {
        return {(*change)->at, (*change)->object};
    }
    if (const auto* move = std::get_if<Move>(&event)) {
        return {move->at, move->object};
    }
    return {std::get<FieldChange>(event).at, std::get<FieldChange>(event).object};
}

} // namespace

ValueSample sampleAt(const Moment& moment, const ValueAddress& value) {
    const Serial object = moment.find(value.object);
    const ObjectState& state = moment.object(object);
    const bool exists = object != noObject && state.status.exists() &&
                        (value.kind == ValueAddress::Kind::Transform || !state.component(value.component).removed);
    return sampleOfValue(moment.history(), moment.position().frame, moment.history().instantAt(moment.position()),
                         exists, exists ? valueOf(moment, object, value) : std::nullopt);
}

bool ValueTrack::readMore(const History& history) {
    constexpr int framesAtOnce = 16;
    constexpr std::size_t longestStretch = mostSamples / 16;

    FrameNumber first = std::max(history.firstFrame(), firstWanted_);
    auto next = stretches_.begin();
    for (; next != stretches_.end() && next->firstFrame() <= first; ++next) {
        first = std::max(first, next->lastFrame() + 1);
    }
    if (first > history.lastFrame()) {
        return false;
    }
    FrameNumber last = first;
    for (int count = 1; count < framesAtOnce; ++count) {
        last = history.frameBeyond(last, Direction::Forward).value_or(last);
    }
    last = next != stretches_.end() ? std::min(last, next->firstFrame() - 1) : last;

    const bool goesOn = reader_ && reader_->position.frame == first - 1 && history.keeps(first - 1);
    Reader reader = goesOn ? std::move(*reader_) : readerAt(history, first);
    const bool joins = next != stretches_.begin() && std::prev(next)->lastFrame() == first - 1 &&
                       history.keeps(first - 1) && std::prev(next)->all().size() < longestStretch;
    ValueSamples& samples =
        joins ? *std::prev(next)
              : *stretches_.emplace(next, sampleOfValue(history, first, {}, isThere(reader), reader.last));
    for (const FrameSlice& slice : history.between(reader.position, history.endOf(last))) {
        if (slice.frame >= first) {
            readFrame(history, slice, reader, samples);
        }
    }
    samples.extendTo(last);
    reader.position = history.endOf(last);
    reader_ = std::move(reader);
    forgetOldest();
    return true;
}

void ValueTrack::cutAfter(FrameNumber frame) {
    reader_.reset();
    firstWanted_ = std::min(firstWanted_, frame + 1);
    std::erase_if(stretches_, [&](const ValueSamples& it) { return it.firstFrame() > frame; });
    if (!stretches_.empty()) {
        stretches_.back().cutAfter(frame);
    }
}

void ValueTrack::clear() {
    cutAfter(-1);
}

ValueTrack::Reader ValueTrack::readerAt(const History& history, FrameNumber frame) const {
    Moment moment(history);
    moment.seek(history.keeps(frame - 1) ? history.endOf(frame - 1) : history.begin());
    Reader reader{.position = moment.position(), .object = moment.find(value_.object)};
    if (reader.object != noObject) {
        const ObjectState& state = moment.object(reader.object);
        reader.exists = state.status.exists();
        reader.transform = moment.transform(reader.object);
        reader.component = std::make_shared<ComponentState>(state.component(value_.component));
        reader.fields = state.fieldsOf(value_.component);
    }
    reader.last = valueIn(history, reader);
    return reader;
}

std::vector<ValueTrack::Event> ValueTrack::eventsIn(const History& history, const FrameSlice& slice,
                                                    Serial object) const {
    std::vector<Event> events;
    Serial newcomer = object; // An object that takes the id in this frame.
    for (const Change& change : slice.changes) {
        const auto* status = std::get_if<change::Of<Status>>(&change.what);
        if (status != nullptr && status->from.life == Life::Unborn && history.info(change.object).id == value_.object) {
            newcomer = change.object;
        }
    }
    if (newcomer == noObject) {
        return events;
    }
    const auto isOurs = [&](Serial serial) { return serial == newcomer || (serial == object && object != noObject); };
    for (const Change& change : slice.changes) {
        if (isOurs(change.object)) {
            events.emplace_back(&change);
        }
    }
    if (value_.kind == ValueAddress::Kind::Transform) {
        slice.moves.forEach([&](const Move& move) {
            if (isOurs(move.object)) {
                events.emplace_back(move);
            }
        });
    } else if (value_.kind == ValueAddress::Kind::Field) {
        slice.fields.forEach([&](const FieldChange& change) {
            if (isOurs(change.object) && change.component == value_.component &&
                (change.kind >= FieldChange::Kind::All || change.name == value_.path.front())) {
                events.emplace_back(change);
            }
        });
    }
    std::ranges::stable_sort(events, {}, whenAndWhose);
    return events;
}

void ValueTrack::readFrame(const History& history, const FrameSlice& slice, Reader& reader,
                           ValueSamples& samples) const {
    const std::vector<Event> events = eventsIn(history, slice, reader.object);
    for (auto event = events.begin(); event != events.end(); ++event) {
        const auto [at, object] = whenAndWhose(*event);
        if (object < reader.object) {
            continue;
        }
        if (object > reader.object) {
            reader = {.position = reader.position, .object = object, .last = std::move(reader.last)};
        }
        if (const auto* move = std::get_if<Move>(&*event)) {
            move->applyTo(reader.transform);
        } else if (const auto* fields = std::get_if<FieldChange>(&*event)) {
            fields->applyTo(reader.fields, Direction::Forward);
        } else if (const auto* status = std::get_if<change::Of<Status>>(&std::get<const Change*>(*event)->what)) {
            reader.exists = status->to.exists();
        } else if (const auto* step = std::get_if<change::Component>(&std::get<const Change*>(*event)->what);
                   step != nullptr && step->index == value_.component) {
            reader.component = step->to;
        }
        if (std::next(event) != events.end() && whenAndWhose(*std::next(event)).first == at) {
            continue;
        }
        std::optional<Value> now = valueIn(history, reader);
        const bool wasThere = samples.all().back().kind != ValueSample::Kind::Absent;
        if (wasThere != isThere(reader) || (now && reader.last ? !sameValue(*now, *reader.last) : now || reader.last)) {
            samples.add(sampleOfValue(history, slice.frame, at, isThere(reader), now));
            reader.last = std::move(now);
        }
    }
}

bool ValueTrack::isThere(const Reader& reader) const {
    return reader.exists &&
           (value_.kind == ValueAddress::Kind::Transform || !reader.component || !reader.component->removed);
}

std::optional<Value> ValueTrack::valueIn(const History& history, const Reader& reader) const {
    if (!isThere(reader)) {
        return std::nullopt;
    }
    const auto inside = std::span(value_.path).subspan(1);
    if (value_.kind == ValueAddress::Kind::Transform) {
        return valueAt(transformPart(reader.transform, value_.path.front()), inside);
    }
    if (value_.kind == ValueAddress::Kind::Field) {
        const Value* field = findField(reader.fields, value_.path.front());
        return field != nullptr ? valueAt(*field, inside) : Value();
    }
    return valueAt(propertiesOf(history.profile(), authoredComponent(history.info(reader.object), value_.component),
                                reader.component ? reader.component->changed : Fields()),
                   value_.path);
}

void ValueTrack::forgetOldest() {
    std::size_t count = 0;
    for (const ValueSamples& samples : stretches_) {
        count += samples.all().size();
    }
    if (count > mostSamples && stretches_.size() > 1) {
        firstWanted_ = stretches_.front().lastFrame() + 1;
        stretches_.erase(stretches_.begin());
    }
}

} // namespace fw
