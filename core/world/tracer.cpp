#include "core/world/tracer.h"

#include "core/run/values.h"
#include "core/scene/references.h"

namespace fw::runtime {
namespace {

template <class Wide, class Narrow>
bool equalWhenNarrowed(const Value& live, const Value& authored) {
    const auto* left = live.as<Wide>();
    const auto* right = authored.as<Wide>();
    return left != nullptr && right != nullptr && *left == widen(static_cast<Narrow>(*right));
}

/// A running component may hold as a float what the scene has as a double.
bool isAsAuthored(const Value& live, const ComponentData& data, const PropertyInfo& property) {
    const Value* given = findField(data.properties, property.name);
    const Value& authored = given != nullptr && given->as<Opaque>() == nullptr ? *given : property.defaultValue;
    return live == authored || equalWhenNarrowed<double, float>(live, authored) ||
           equalWhenNarrowed<DVec3, Vec3>(live, authored) || equalWhenNarrowed<DVec4, Vec4>(live, authored);
}

/// The properties of a running component that differ from `authored`, and what its `inspect` gives.
note::ComponentValues readValues(const Object& object, std::uint16_t index, const ComponentData& authored) {
    const ComponentType& type = object.componentType(index);
    const void* component = ObjectAccess::component(object, index);
    note::ComponentValues values{.index = index};
    for (const PropertyInfo& property : type.properties) {
        if (property.fixed) {
            continue;
        }
        if (Value value = property.get(component); !isAsAuthored(value, authored, property)) {
            values.changed.push_back({property.name, std::move(value)});
        }
    }
    if (type.ops.inspect != nullptr) {
        values.fields = type.ops.inspect(component, object);
    }
    return values;
}

} // namespace

void Tracer::beginRun(Profile profile) {
    observer_->runBegan(std::make_shared<const Profile>(std::move(profile)));
    enterPhase({0, idOf(Phase::Load)});
    announce();
    enterScene();
}

void Tracer::enterScene() {
    if (isOn()) {
        calledInPhase_ = false; // The old scene's `destroy` calls have not touched the objects to come.
        instancePrefabs_.clear();
        observer_->sceneEntered(catalog_.runningScene().kept);
    }
}

void Tracer::switchOff() {
    observer_ = nullptr;
    watchesValues_ = false;
}

void Tracer::enterPhase(const PhaseStart& start) {
    phase_ = start;
    announced_ = false;
    calledInPhase_ = false;
}

void Tracer::announce() {
    if (isOn() && !std::exchange(announced_, true)) {
        phase_.seq = next_;
        lookIfPast({spansBegun_++, next_});
        observer_->phaseBegan(phase_);
    }
}

void Tracer::endFrame(FrameEnd end) {
    if (isOn()) {
        lookIfPast({std::exchange(spansBegun_, 0), next_});
        end.seq = next_;
        observer_->frameEnded(end);
    }
}

Seq Tracer::record(decltype(Record::what) what) {
    if (!isOn()) {
        return noSeq;
    }
    announce();
    reportLoopCalls();
    lookIfPast({spansBegun_ - 1, next_ + 1});
    observer_->record({next_++, phase_.frame, phase_.phase, std::move(what)});
    return next_ - 1;
}

Seq Tracer::runningSeq() const {
    if (!isOn() || !stack_.inCallback()) {
        return noSeq;
    }
    return stack_.innermostSeq().value_or(unreportedCalls() > 0 ? lastUnreportedCall() : lastLoopCall_);
}

Seq Tracer::lastUnreportedCall() const {
    const bool hasMoves = !loopMoves_.empty() && loopMoves_.back().call + 1 == unreportedCalls();
    return nextSeq() - 1 - (hasMoves ? static_cast<Seq>(loopMoves_.size() - lastCallsMoves_) : 0);
}

void Tracer::beginLoop(Callback callback, CallList due) {
    loop_ = {idOf(callback), std::move(due), 0, stack_.loopCallsBegun()};
}

void Tracer::skipLoopCall(CallSite site) {
    const auto next = static_cast<std::size_t>(loop_.next + unreportedCalls());
    if (next < loop_.due->size() && (*loop_.due)[next] == site) {
        reportLoopCalls();
        ++loop_.next;
    }
}

void Tracer::reportLoopCalls() {
    const auto count = static_cast<std::uint32_t>(unreportedCalls());
    if (count == 0) {
        return;
    }
    const CallRun run{next_,     phase_.frame, phase_.phase, loop_.callback, phase_.camera,
                      loop_.due, loop_.next,   count,        loopMoves_,     idOf(ActionKind::Move)};
    lastLoopCall_ = lastUnreportedCall();
    next_ = nextSeq();
    loop_.next += count;
    loop_.reported = stack_.loopCallsBegun();
    observer_->calls(run);
    loopMoves_.clear();
}

bool Tracer::addMoveToLoop(Serial object, Vec3 position) {
    if (unreportedCalls() == 0 || !stack_.inCallback() || stack_.innermostSeq()) {
        return false;
    }
    const auto call = static_cast<std::uint32_t>(unreportedCalls() - 1);
    if (loopMoves_.empty() || loopMoves_.back().call != call) {
        lastCallsMoves_ = loopMoves_.size();
    }
    moveSource_ = &stack_.source();
    RunMove& move = loopMoves_.emplace_back(); // In its place, as in `stamp`.
    move.call = call;
    move.object = object;
    move.position = position;
    move.source = moveSource_;
    return true;
}

RequestRecord Tracer::draftRequest(RequestId kind, Serial object) const {
    RequestRecord request;
    request.request = kind;
    request.object = object;
    request.by = runningSeq();
    request.caller = stack_.running().object.generation;
    request.source = stack_.source();
    return request;
}

CallRecord Tracer::draftCall(const Object& object, std::uint16_t index, CallbackId callback, Seq cause) {
    CallRecord made;
    calledInPhase_ = true;
    made.callback = callback;
    made.site = {serialOf(ObjectAccess::slot(object)), index, ObjectAccess::header(object, index).type};
    made.enabled = object.isEnabled();
    made.inside = runningSeq();
    made.cause = cause;
    return made;
}

Seq Tracer::taskCall(const Object& object, std::uint16_t index, Seq cause) {
    return record(draftCall(object, index, taskCallback, cause));
}

Seq Tracer::call(const Object& object, std::uint16_t index, const Call& call, Seq cause) {
    CallRecord made = draftCall(object, index, idOf(call.callback), cause);
    if (call.event != nullptr) {
        made.event = call.event->name;
        made.value = call.event->value;
        made.sender = call.event->sender.generation;
    }
    made.slot = call.slot;
    made.key = call.key;
    made.mouse = call.mouse != nullptr ? std::optional(*call.mouse) : std::nullopt;
    made.other = call.other.generation;
    return record(std::move(made));
}

void Tracer::introduce(Slot slot, const SceneObject& origin, const Prefab* prefab, const Transform& transform,
                       bool enabled) {
    if (!isOn()) {
        return;
    }
    prepareNote();
    if (slot < causes_.size()) {
        causes_[slot] = {};
    }
    origins_.resize(std::max<std::size_t>(origins_.size(), slot + 1));
    origins_[slot] = &origin;
    if (keepsWrites()) {
        writes_.introduce(slot, tree_[slot].identity, origin);
    }
    const ObjectId id = catalog_.idOf(tree_[slot].identity);
    std::string prefabName = prefab != nullptr ? prefab->name : origin.prefab;
    if (prefab == nullptr && !prefabName.empty()) {
        instancePrefabs_.emplace(id, prefabName);
    } else if (const auto root = instancePrefabs_.find(ownerOfId(id));
               prefab == nullptr && root != instancePrefabs_.end()) {
        prefabName = root->second;
    }
    observer_->introduce({serialOf(slot),
                          id,
                          displayName(id, origin.name),
                          {catalog_.sceneOf(tree_[slot].identity).kept, &origin},
                          std::move(prefabName),
                          transform,
                          enabled});
}

void Tracer::writeTransition(TransitionRole transition, Slot slot, Seq cause) {
    const Node& node = tree_[slot];
    TransitionRecord made{idOf(transition), node.serial, cause};
    if (transition == TransitionRole::Created) {
        made.parent = serialOf(node.parent);
        made.ownFlag = node.own;
        made.combined = node.combined;
    } else if (transition == TransitionRole::Reparented) {
        made.parent = serialOf(node.parent);
        made.before = serialOf(node.next);
    }
    record(made);
}

void Tracer::writeNote(Serial object, Note::What what) {
    if (isOn()) {
        prepareNote();
        observer_->note({nextSeq(), object, std::move(what)});
    }
}

void Tracer::moving(Slot slot, const Transform& from, const Transform& to, TransformParts changed,
                    TransformParts written) {
    const Source* known = std::exchange(moveSource_, nullptr);
    if (changed != 0) {
        changes_.changed(slot);
    }
    if (!watchesValues_) {
        return;
    }
    // The engine sets much that stays the same, and that would hide the writes that matter.
    written = changed | (stack_.inCallback() ? written : 0);
    if (keepsWrites() && written != 0) {
        const FrameTime time = beginWrite();
        const Source* source = known != nullptr ? known : &stack_.source();
        writes_.moved(slot, from, to, written, [&](WriteStamp& made) { stamp(made, time, source); });
    }
    if (changed != 0) {
        prepareNote();
        observer_->moved(nextSeq(), serialOf(slot), to, changed, runningSeq());
    }
}

void Tracer::touch(const Object& object, std::uint16_t index, std::string_view property) {
    changes_.touched(object, index);
    if (watchesValues_) {
        report(object, index, runningSeq(), stampWrite(), property);
    }
}

void Tracer::touchAfterCall(const Object& object, std::uint16_t index, Callback callback, Seq call) {
    changes_.touched(object, index);
    if (watchesValues_) {
        // In a loop, the stack has gone on to the next call.
        const FrameTime time = beginWrite();
        report(object, index, call,
               {++writeCount_, time.before, nullptr, tree_[ObjectAccess::slot(object)].identity,
                static_cast<std::uint32_t>(phase_.frame), time.span, index, static_cast<Phase>(phase_.phase.index),
                WriteStamp::By::Callback, callback},
               {});
    }
}

void Tracer::touchLater(const Object& object, std::uint16_t index) {
    changes_.touched(object, index);
    if (watchesValues_) {
        touched_.push_back({{object.handle(), index}, runningSeq(), stampWrite()});
        stack_.interruptLoop();
    }
}

void Tracer::flushTouches() {
    if (touched_.empty()) {
        return;
    }
    for (const auto& [handle, by, stamp] : std::exchange(touched_, {})) {
        const Object* object = tree_.find(handle.object);
        if (object != nullptr && stateOf(*object, handle.index) != ComponentState::Freed) {
            changes_.touched(*object, handle.index);
            report(*object, handle.index, by, stamp, {});
        }
    }
}

void Tracer::report(const Object& object, std::uint16_t index, Seq by, const WriteStamp& stamp,
                    std::string_view property) {
    const Slot slot = ObjectAccess::slot(object);
    const ComponentData& data = origins_[slot]->components[index];
    note::ComponentValues values = readValues(object, index, data);
    values.by = by;
    values.initial = !calledInPhase_ && (phase_.phase == idOf(Phase::Load) || phase_.phase == idOf(Phase::Spawn));
    if (keepsWrites()) {
        writes_.lookedAt(slot, stamp, object.componentType(index), data, values, property);
    }
    writeNote(serialOf(slot), std::move(values));
}

void Tracer::fieldSet(const Object& object, std::uint16_t index, std::string_view name, const Value& value) {
    if (isOn()) {
        observer_->fieldSet(now().before, serialOf(ObjectAccess::slot(object)), index, name, value);
    }
}

void Tracer::accessed(Access& access) {
    prepareNote();
    access.by = runningSeq();
    observer_->accessed(access);
}

void Tracer::deadCodeRuns(Serial object, const Source& where) {
    prepareNote();
    observer_->deadCodeRuns(object, where);
}

WriteStamp Tracer::stampWrite() {
    WriteStamp made;
    stamp(made, beginWrite(), &stack_.source());
    return made;
}

const ComponentData* Tracer::authored(const Object& object, std::uint16_t index) const {
    const bool exists = index < object.componentCount() && !isRemoved(object, index);
    return exists ? &origins_[ObjectAccess::slot(object)]->components[index] : nullptr;
}

} // namespace fw::runtime
