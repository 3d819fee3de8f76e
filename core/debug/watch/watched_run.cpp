#include "core/debug/watch/watched_run.h"
#include <algorithm>

namespace fw {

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

} // namespace fw
