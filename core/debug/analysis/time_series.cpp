#include "core/debug/analysis/time_series.h"

namespace fw {
namespace {

constexpr float noTimeYet = -1;

bool comesOnceAFrame(const CallInfo& call) {
    const bool lasts = call.callback == CallbackRole::KeyHeld || call.callback == CallbackRole::Other ||
                       (call.callback == CallbackRole::Collision && call.phase != PhaseRole::Physics);
    return lasts || (call.isPeriodic() && call.callback != CallbackRole::FixedUpdate);
}

} // namespace

TimeSeriesRecorder::Owner& TimeSeriesRecorder::ownerOf(Serial serial) {
    owners_.resize(std::max<std::size_t>(owners_.size(), serial + std::size_t{1}));
    return owners_[serial];
}

void TimeSeriesRecorder::transitioned(const TransitionRecord& transition) {
    const WatchedObject& object = run_.object(transition.object);
    if (transition.transition == TransitionRole::Created) {
        Owner& owner = ownerOf(transition.object);
        owner.isFirstCopy = !kindCounts_.contains(object.kind);
        owner.key = object.kind + std::to_string(kindCounts_[object.kind]++);
        owner.createdAt = lastFrameEnd();
        owner.isBound = ownerOf(object.spawnRoot).isBound && object.spawnRoot != noObject;
        countsFrames_ = countsFrames_ || object.has(ComponentRole::Mover);
    } else if (transition.transition == TransitionRole::Destroyed) {
        endSeriesOf(transition.object);
    }
}

void TimeSeriesRecorder::endSeriesOf(Serial owner) {
    for (TimeSeries* series : std::exchange(ownerOf(owner).series, {})) {
        series->isOwnerGone = run_.object(owner).isGone() && series->until > lastFrameEnd();
        series->until = std::min(series->until, lastFrameEnd());
    }
}

/// What it does depends on a count of frames, as the game intends, or on numbers that another rate draws otherwise.
bool TimeSeriesRecorder::isBoundToFrames(const WatchedCall& call) {
    const auto movesByFrames = [this](Serial serial) {
        const PlaceId position = run_.places().find({.kind = PlaceKind::Position, .object = serial});
        return run_.object(serial).has(ComponentRole::Mover) || ownerOf(serial).isBound ||
               (position != noPlace && places_[position].isBound);
    };
    const bool isScript = run_.object(call.object).roles[call.component] == ComponentRole::Script;
    bool counts = call.callback == CallbackRole::Alarm || call.waitedFrames > 1 ||
                  (!isScript && call.isPeriodic() && std::ranges::any_of(call.operations, &Operation::request));
    bool isBound = ownerOf(call.object).isBound || boundRequests_.contains(call.cause) ||
                   (!call.isPeriodic() && call.callback != CallbackRole::Event && !call.isInput() &&
                    call.callback != CallbackRole::KeyHeld && !call.isSetup &&
                    (movesByFrames(call.object) || (call.other != noObject && movesByFrames(call.other))));
    for (const Operation& operation : call.operations) {
        const WatchedPlace& place = run_.place(operation.place);
        countsFrames_ = countsFrames_ || operation.asks(RequestRole::SetAlarm);
        if (operation.isRead()) {
            const bool ofMover =
                place.kind == PlaceKind::Position && run_.object(place.object).has(ComponentRole::Mover);
            counts = counts || place.kind == PlaceKind::FrameCount || place.kind == PlaceKind::Alarm;
            isBound = isBound || places_[operation.place].isBound || ofMover ||
                      (place.kind == PlaceKind::Random && call.frame() > 0) ||
                      (place.object != noObject && ownerOf(place.object).isBound);
        }
    }
    countsFrames_ = countsFrames_ || counts;
    return call.frame() > 0 && (counts || isBound);
}

void TimeSeriesRecorder::bindToFrames(const WatchedCall& call) {
    for (const Operation& operation : call.operations) {
        if (operation.asks(RequestRole::Send)) {
            boundRequests_.insert(operation.request->seq);
        } else if (operation.request != nullptr && !operation.asks(RequestRole::SetAlarm) && operation.hasEffect()) {
            ownerOf(operation.request->record.object).isBound = true;
            endSeriesOf(operation.request->record.object);
        }
        if (Known& known = places_[operation.place];
            !operation.isRead() && !std::exchange(known.isBound, true) && known.series != nullptr) {
            known.series->until = std::min(known.series->until, lastFrameEnd());
        }
    }
}

void TimeSeriesRecorder::called(const WatchedCall& call) {
    if (call.object == noObject || fullFrom_) {
        return;
    }
    if (isBoundToFrames(call)) {
        bindToFrames(call);
        return;
    }
    for (const Operation& operation : call.operations) {
        const WatchedPlace& place = run_.place(operation.place);
        const bool isNumber =
            operation.isWrite() && operation.to.isNumeric() && (place.isStorage() || place.kind == PlaceKind::Force);
        const bool isFlag = operation.isWrite() && operation.to.type == Sample::Type::Boolean && call.isPeriodic() &&
                            (operation.hasEffect() || operation.tally->calls == 2);
        if ((isNumber && operation.hasEffect()) || isFlag || operation.asks(RequestRole::Spawn) ||
            operation.asks(RequestRole::Send)) {
            add(call, operation);
        }
    }
}

TimeSeries& TimeSeriesRecorder::seriesOf(Serial serial, std::uint16_t component, const std::string& name) {
    Owner& owner = ownerOf(serial);
    const auto [entry, isNew] = series_.try_emplace(owner.key + '\n' + std::to_string(component) + '\n' + name);
    TimeSeries& series = entry->second;
    if (isNew) {
        series.owner = run_.object(serial).id;
        series.ownerName = run_.object(serial).name;
        series.name = name;
        series.from = owner.createdAt;
        series.isOfFirstCopy = owner.isFirstCopy;
        owner.series.push_back(&series);
    }
    return series;
}

void TimeSeriesRecorder::add(const WatchedCall& call, const Operation& operation) {
    const WatchedPlace& place = run_.place(operation.place);
    Known& known = places_[operation.place];
    TimeSeries* series = known.series;
    if (operation.request != nullptr) {
        const RequestRecord& request = operation.request->record;
        series = &seriesOf(call.object, call.component,
                           request.prefab.empty() ? "events " + request.event : "spawns of " + request.prefab);
        series->countsRequests = true;
    } else if (series == nullptr) {
        series = known.series = &seriesOf(place.object, place.component, place.name);
        series->type = operation.to.type;
        series->first =
            series->points.empty() && operation.from.isNumeric() ? Vec3(operation.from.numbers) : series->first;
    }
    const Vec3 last = series->points.empty() ? series->first : series->points.back().value;
    const Vec3 value = operation.request != nullptr     ? last + Vec3(1, 0, 0)
                       : place.kind == PlaceKind::Force ? last + Vec3(operation.to.numbers)
                                                        : Vec3(operation.to.numbers);
    if (series->points.empty() || series->points.back().seconds != noTimeYet) {
        series->points.push_back({noTimeYet, value});
        changed_.push_back(series);
    }
    series->points.back().value = value;
    const bool builds = operation.request != nullptr ? operation.repeats && operation.asks(RequestRole::Spawn)
                        : series->type == Sample::Type::Boolean ? operation.repeats && !operation.readBefore
                                                                : operation.readBefore;
    if (!series->integrator && builds && comesOnceAFrame(call)) {
        const WatchedObject& writer = run_.object(call.object);
        series->integrator = {writer.id,
                              writer.name + "'s " + run_.profile().nameOf(call.callback),
                              run_.profile().nameOf(call.phase),
                              run_.places().source(operation.line),
                              call.position,
                              call.isPeriodic() && place.isScriptState() &&
                                  (place.object == call.object || place.object == noObject) &&
                                  series->type == Sample::Type::Number && std::abs(value.x - last.x) == 1};
    }
}

void TimeSeriesRecorder::frameEnded() {
    constexpr std::size_t mostPoints = 8'000'000;
    pointCount_ += changed_.size();
    for (TimeSeries* series : changed_) {
        series->points.back().seconds = static_cast<float>(lastFrameEnd());
    }
    changed_.clear();
    if (pointCount_ > mostPoints && !fullFrom_) {
        fullFrom_ = lastFrameEnd();
    }
}

} // namespace fw
