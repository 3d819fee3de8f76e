#include "core/debug/watch/watched_run.h"
#include <algorithm>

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

Result<void> WatchedRun::run(RunSource& source, FrameNumber lastFrame, std::vector<RunListener*> listeners,
                             const std::function<bool()>& keepGoing) {
    listeners_ = std::move(listeners);
    if (auto started = source.start(*this); !started) {
        return started;
    }
    while (frame() < lastFrame && source.hasNextFrame() && keepGoing()) {
        source.nextFrame();
    }
    for (RunListener* listener : std::exchange(listeners_, {})) {
        listener->runEnded();
    }
    return {};
}

const Operation* WatchedRun::operationOn(const WatchedCall& call, const PlaceKey& key, int WatchedPlace::*index) const {
    const PlaceId id = places_.find(key);
    const bool isUsed = id != noPlace && places_[id].usedBy == callNumber_ && places_[id].*index >= 0;
    return isUsed ? &call.operations[static_cast<std::size_t>(places_[id].*index)] : nullptr;
}

bool WatchedRun::hasRead(const WatchedCall& call, const Operation& before, PlaceKind kind, Serial object) const {
    const Operation* read = operationOn(call, {.kind = kind, .object = object}, &WatchedPlace::firstRead);
    return read != nullptr && read < &before;
}

std::string WatchedRun::otherSceneIn(FrameNumber frame) const {
    const auto later = scenes_.upper_bound(frame);
    const bool isOther =
        later != scenes_.begin() && std::prev(later)->second->pathInProject != scenes_.begin()->second->pathInProject;
    return isOther ? std::prev(later)->second->pathInProject : std::string();
}

void WatchedRun::sceneEntered(const std::shared_ptr<const Scene>& scene) {
    endCall();
    scenes_[frame()] = scene;
    if (frame() > 0) {
        sceneChangedAt_ = lastRecord_ + 1;
        std::ranges::for_each(listeners_, &RunListener::sceneChanged);
    }
}

void WatchedRun::phaseBegan(const PhaseStart& start) {
    endCall();
    position_ = {start.frame, spansBegun_++, 0};
    phase_ = start.phase;
    phaseStarts_.at(static_cast<std::size_t>(start.phase.role)) = start.seq;
    objects_.beginPhase();
    for (RunListener* listener : listeners_) {
        listener->phaseBegan(start.phase);
    }
}

void WatchedRun::frameEnded(const FrameEnd& end) {
    endCall();
    spansBegun_ = 0;
    recordCount_ = end.seq;
    frameEnds_.push_back(frameEnds_.empty() ? 0 : frameEnds_.back() + end.seconds);
    if (!fullFrom_ && places_.isFull()) {
        fullFrom_ = end.frame;
    }
    for (RunListener* listener : listeners_) {
        listener->frameEnded();
    }
}

void WatchedRun::record(const Record& record) {
    lastRecord_ = record.seq;
    if (const auto* call = std::get_if<CallRecord>(&record.what); call != nullptr && call->inside == noSeq) {
        beginCall(record.seq, call->site, call->callback);
        call_.other = call->sender != noObject ? call->sender : call->other;
        call_.cause = call->cause;
        if (const auto wait = frameWaits_.extract(call->cause)) {
            call_.waitedFrames = wait.mapped();
        }
        call_.argument = *arguments_.insert(call->event.empty() ? call->key : call->event).first;
        call_.isSetup = call_.isSetup || profile_->findEvent(call->event) != nullptr;
    } else if (const auto* request = std::get_if<RequestRecord>(&record.what)) {
        if (request->by == noSeq) {
            endCall();
        } else if (request->request == RequestRole::Wait) {
            frameWaits_.emplace(record.seq, request->frames);
        } else if (request->request != RequestRole::Move) {
            addRequest(record.seq, *request);
        }
        objects_.apply(record.seq, *request, call_);
    } else if (const auto* transition = std::get_if<TransitionRecord>(&record.what)) {
        if (transition->transition != TransitionRole::Marked && transition->transition != TransitionRole::Reparented) {
            endCall();
        }
        if (transition->transition == TransitionRole::Marked && objects_.changesScene(transition->cause)) {
            sceneChangedAt_ = record.seq;
        }
        objects_.apply(*transition, call_, frame());
        for (RunListener* listener : listeners_) {
            listener->transitioned(*transition);
        }
    } else if (const auto* message = std::get_if<MessageRecord>(&record.what)) {
        constexpr std::size_t mostErrors = 10;
        if (message->severity == Severity::Error && errors_.size() < mostErrors) {
            errors_.emplace_back(call_.seq != noSeq ? call_.position : position_, *message);
        }
    }
}

void WatchedRun::calls(const CallRun& run) {
    std::size_t moves = 0;
    for (std::uint32_t index = 0; index < run.count; ++index) {
        while (moves < run.moves.size() && run.moves[moves].call < index) {
            ++moves;
        }
        beginCall(run.seq + index + static_cast<Seq>(moves), (*run.list)[run.first + index], run.callback);
    }
}

void WatchedRun::note(Note note) {
    if (const auto* ended = std::get_if<note::RequestEnded>(&note.what)) {
        if (ended->outcome == RequestOutcome::Done) { // No call does that.
            endCall();
        } else {
            frameWaits_.erase(ended->request);
        }
        objects_.endRequest(note.object, *ended);
        for (RunListener* listener : listeners_) {
            listener->requestEnded(note.object, *ended);
        }
    }
    objects_.apply(note);
}

void WatchedRun::moved(Seq /*before*/, Serial object, const Transform& transform, TransformParts parts, Seq by) {
    const Transform before = objects_[object].transform;
    objects_.move(object, transform, parts);
    if (by == noSeq || callIsScript_) {
        return;
    }
    for (const PlaceKind part : transformPlaces) {
        const Sample from = Sample::ofVector(partOf(before, part));
        if (const Sample to = Sample::ofVector(partOf(objects_[object].transform, part)); !(from == to)) {
            accessed({.place{.kind = part, .object = object}, .by = by, .value = from});
            accessed({.place{.kind = part, .object = object}, .by = by, .value = from, .written = &to});
        }
    }
}

void WatchedRun::accessed(const Access& access) {
    if (access.place.kind == PlaceKind::Unwatched) {
        unwatchedScripts_.emplace(access.name);
        return;
    }
    if (access.by == noSeq && call_.seq != noSeq) {
        endCall();
    }
    if (const PlaceId id = places_.add(access.place, access.tableName, access.name); id != noPlace) {
        places_[id].isHidden = places_[id].isHidden || access.isHidden;
        access.written != nullptr ? addWrite(id, access) : addRead(id, access);
    }
}

void WatchedRun::deadCodeRuns(Serial object, const Source& where) {
    deadCode_ = object;
    deadLine_ = places_.lineAt(&where);
}

HandlerId WatchedRun::handlerOf(CallSite site, CallbackId callback) {
    const std::uint64_t key = std::uint64_t{site.object} << 32U | std::uint64_t{site.component} << 16U | callback.index;
    const auto [entry, isNew] = handlerIds_.try_emplace(key, static_cast<HandlerId>(handlers_.size()));
    if (isNew) {
        handlers_.push_back({site.object, callback});
    }
    return entry->second;
}

void WatchedRun::beginCall(Seq seq, CallSite site, CallbackId callback) {
    endCall();
    const Position position = position_;
    ++position_.call;
    const ProfileEntry<ComponentRole>& type = profile_->components[site.type];
    if (type.role == ComponentRole::Visual) {
        return; // Most calls are these, and they do nothing.
    }
    if (type.role == ComponentRole::Other) {
        unwatchedTypes_.insert(type.name);
    }
    callIsScript_ = type.role == ComponentRole::Script;
    const HandlerId handler = handlerOf(site, callback);
    static_cast<CallInfo&>(call_) = {.seq = seq,
                                     .position = position,
                                     .object = site.object,
                                     .component = site.component,
                                     .callback = callback,
                                     .phase = phase_,
                                     .handler = handler,
                                     .argument = {},
                                     .isSetup = callback == CallbackRole::Init,
                                     .wasMarked = objects_[site.object].state.marked,
                                     .isFirst = std::exchange(handlers_[handler].lastCall, seq) == noSeq};
}

void WatchedRun::endCall() {
    if (call_.seq == noSeq && call_.operations.empty()) {
        return;
    }
    const Operation* decision = nullptr;
    for (auto operation = call_.operations.rbegin(); operation != call_.operations.rend(); ++operation) {
        operation->decision = std::exchange(decision, call_.isDeliberate(*operation) ? &*operation : decision);
    }
    if (!call_.operations.empty() || !call_.isPeriodic()) {
        for (RunListener* listener : listeners_) {
            listener->called(call_);
        }
    }
    for (const Operation& operation : call_.operations) {
        WatchedPlace& place = places_[operation.place];
        (operation.isRead() ? place.lastRead : place.lastWrite) = call_.seq;
        operation.tally->changes += operation.hasEffect() ? 1 : 0;
    }
    static_cast<CallInfo&>(call_) = {};
    call_.operations.clear();
    requests_.clear();
    deadCode_ = noObject;
    ++callNumber_;
}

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
