// The part of WatchedRun that gathers the reads, writes and requests of the running call.

#include "core/debug/watch/watched_run.h"

#include <utility>

namespace fw {
namespace {

/// What a request is to change, now or later.
PlaceKey placeChangedBy(const RequestRecord& request) {
    switch (request.request.role) {
    case RequestRole::Spawn:
        return {.kind = PlaceKind::Children, .object = request.parent};
    case RequestRole::Remove:
    case RequestRole::RemoveNow:
        return {.kind = PlaceKind::Marked, .object = request.object};
    case RequestRole::SetParent:
        return {.kind = PlaceKind::Parent, .object = request.object};
    case RequestRole::Send:
        return {.kind = PlaceKind::Inbox, .object = request.object};
    case RequestRole::SetAlarm:
        return {.kind = PlaceKind::Alarm, .object = request.object, .key = static_cast<std::uint64_t>(request.slot)};
    case RequestRole::Set:
        return request.properties.empty() ? PlaceKey{.kind = request.position   ? PlaceKind::Position
                                                             : request.rotation ? PlaceKind::Rotation
                                                                                : PlaceKind::Scale,
                                                     .object = request.object}
                                          : propertyPlace(request.object, static_cast<std::uint16_t>(request.component),
                                                          request.properties.front().name);
    default:
        return {.kind = request.flag() ? PlaceKind::Enabled : PlaceKind::Existence, .object = request.object};
    }
}

} // namespace

WatchedPlace& WatchedRun::placeInCall(PlaceId id) {
    WatchedPlace& place = places_[id];
    if (std::exchange(place.usedBy, callNumber_) != callNumber_) {
        place.firstRead = place.read = place.write = -1;
    }
    return place;
}

Operation* WatchedRun::addOperation(Operation::Kind kind, PlaceId place, LineId line) {
    constexpr std::size_t mostReaders = 64;
    const bool isRead = kind == Operation::Kind::Read;
    Tally* tally = places_.tallyOf(place, call_.handler, line, isRead);
    if (tally == nullptr) {
        return nullptr;
    }
    if (isRead && tally->calls == 0 && places_[place].readers.size() < mostReaders) {
        places_[place].readers.push_back(call_.handler);
    }
    // A fixed step leaves out a frame now and then.
    const FrameNumber gap = frame() - tally->lastFrame;
    const bool repeats = tally->calls > 0 && gap <= 2 && (gap > 0 || tally->repeats > 0);
    if (std::exchange(tally->lastCall, call_.seq) != call_.seq) {
        ++tally->calls;
        tally->repeats += repeats ? 1 : 0;
        tally->lastFrame = frame();
    }
    Operation& operation = call_.operations.emplace_back();
    operation.kind = kind;
    operation.place = place;
    operation.line = line;
    operation.repeats = repeats;
    operation.after = requests_.empty() ? call_.seq : requests_.back().seq;
    operation.tally = tally;
    operation.deadCode = deadCode_;
    operation.deadLine = deadLine_;
    return &operation;
}

void WatchedRun::addRead(PlaceId id, const Access& access) {
    WatchedPlace& place = placeInCall(id);
    if (place.write >= 0) {
        call_.operations[static_cast<std::size_t>(place.write)].readAfter = true;
    }
    // A value that the call itself has stored tells it nothing, but a table's size does.
    const bool isNews = place.read < 0 && (place.write < 0 || !place.isStorage());
    if (Operation* read = isNews ? addOperation(Operation::Kind::Read, id, places_.lineAt(access.source)) : nullptr) {
        read->from = access.value;
        place.read = static_cast<int>(call_.operations.size()) - 1;
        place.firstRead = place.firstRead < 0 ? place.read : place.firstRead;
    }
}

void WatchedRun::addWrite(PlaceId id, const Access& access) {
    WatchedPlace& place = placeInCall(id);
    if (place.write < 0) {
        Operation* first = addOperation(Operation::Kind::Write, id, places_.lineAt(access.source));
        if (first == nullptr) {
            return;
        }
        first->from = access.value;
        first->readInLoop = place.read < 0 && place.contents != noPlace && placeInCall(place.contents).read >= 0;
        first->readBefore =
            place.read >= 0 || first->readInLoop || place.kind == PlaceKind::Contents || place.kind == PlaceKind::Force;
        place.write = static_cast<int>(call_.operations.size()) - 1;
    }
    Operation& write = call_.operations[static_cast<std::size_t>(place.write)];
    const DVec3 earlier = place.kind == PlaceKind::Force ? write.to.numbers : DVec3(0);
    write.to = *access.written;
    write.to.numbers += earlier;
    write.readAfter = false;
    write.shrinks = write.shrinks || (place.kind == PlaceKind::Contents && write.to.numbers.x < access.value.numbers.x);
}

void WatchedRun::addRequest(Seq seq, const RequestRecord& request) {
    constexpr std::size_t mostRequests = 10'000; // Of one call. More would only repeat these.
    const PlaceId id = requests_.size() < mostRequests ? places_.add(placeChangedBy(request)) : noPlace;
    Operation* operation =
        id != noPlace ? addOperation(Operation::Kind::Request, id, places_.lineOf(request.source)) : nullptr;
    if (operation == nullptr) {
        return;
    }
    requests_.push_back({seq, request, objects_[request.object].state, objects_.isRedundant(request)});
    operation->request = &requests_.back();
    // A later read sees something else, or should.
    const Serial parent = objects_[request.object].parent;
    for (const PlaceId seen : {id, places_.find({.kind = PlaceKind::Children, .object = parent}),
                               places_.find({.kind = PlaceKind::Children})}) {
        if (seen != noPlace) {
            placeInCall(seen).read = -1;
        }
    }
}

} // namespace fw
