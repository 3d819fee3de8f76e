// An object that is hit, drawn or read in the short time between its arrival and its setup.

#include "core/debug/analysis/detector.h"

namespace fw {
namespace {

class EarlyUses final : public Detector {
public:
    using Detector::Detector;

private:
    /// How far a first position must lie from the last to be a placing, and not a step.
    static constexpr double leastJump = 0.5;

    struct EarlyRead {
        Occurrence by;
        Sample value;
    };
    struct LateWrite {
        PlaceId place;
        EarlyRead read;
        Occurrence by;
        Sample value;
    };
    struct Placing {
        Serial object;
        Occurrence by;
        Sample from;
        Sample to;
        std::optional<Occurrence> hit; ///< None if it was only drawn.
        bool hadNoPosition;
    };

    void called(const WatchedCall& call) override {
        const auto effect = std::ranges::find_if(call.operations, &Operation::hasEffect);
        if (effect == call.operations.end() || call.object == noObject) {
            return;
        }
        if (call.callback == CallbackRole::Collision) {
            for (const Serial serial : {call.object, call.other}) {
                if (isUnplaced(serial)) {
                    hits_.try_emplace(serial, call, *effect);
                    examineFatalHit(serial, {call, *effect});
                }
            }
        }
        for (const Operation& operation : call.operations) {
            const WatchedPlace& used = placeOf(operation);
            if (operation.isWrite() && used.kind == PlaceKind::Position && isUnplaced(used.object)) {
                notePlacing(call, operation);
            }
            if (!used.isStorage() || used.lastWrite != noSeq) {
                continue;
            }
            if (operation.isWrite()) {
                noteFirstWrite(call, operation);
            } else if (operation.tally->calls == 1 && (used.object == noObject || isNew(used.object)) &&
                       operation.decision != nullptr) {
                reads_.try_emplace(operation.place, EarlyRead{{call, operation}, operation.from});
            }
        }
    }

    /// An object that is removed by its first collision cannot show where it was to go.
    void examineFatalHit(Serial serial, const Occurrence& hit) {
        const WatchedObject& spawn = object(serial);
        if (spawn.spawnRoot == serial && !spawn.hasSpawnPosition && spawn.parent == noObject &&
            spawn.createdIn == run().frame() && spawn.markedBy.seq == hit.call.seq &&
            hit.call.phase == PhaseRole::Physics && spawn.callbacks.has(CallbackRole::Update)) {
            const Serial other = hit.call.object == serial ? hit.call.other : hit.call.object;
            report(kinds::usedBeforeSetup, Certainty::Bug, {{serial, other, spawn.spawnedBy.object}, "position", {hit}},
                   opening(hit.frame()) + name(serial) + " appears at " + text(Sample::ofVector(spawn.firstPosition)) +
                       ", since its spawn gave no position. It collides with " + name(other) +
                       " there, and is removed before its first update.");
        }
    }

    /// The scene's own objects have their first fixed step in frame 2.
    [[nodiscard]] bool isNew(Serial serial) const {
        return run().frame() <= std::max<FrameNumber>(object(serial).createdIn + 1, 2);
    }

    /// It has just been spawned or taken from a pool, and no script has moved it for this use.
    [[nodiscard]] bool isUnplaced(Serial serial) const {
        const FrameNumber arrival = object(serial).enabledIn;
        const auto placed = placedIn_.find(serial);
        const bool wasLoaded = arrival == 0 || (object(serial).cameWithScene && arrival == object(serial).createdIn);
        return !wasLoaded && run().frame() <= arrival + 1 && (placed == placedIn_.end() || placed->second != arrival);
    }

    void transitioned(const TransitionRecord& transition) override {
        const PlaceId position = run().places().find({.kind = PlaceKind::Position, .object = transition.object});
        if (transition.transition == TransitionRole::Disabled) {
            disabledAt_[transition.object] = position != noPlace ? place(position).lastWrite : noSeq;
        } else if (transition.transition == TransitionRole::Enabled && position != noPlace) {
            const auto then = disabledAt_.find(transition.object);
            if (place(position).lastWrite != (then != disabledAt_.end() ? then->second : noSeq)) {
                placedIn_[transition.object] = run().frame();
            }
        } else if (transition.transition == TransitionRole::Destroyed) {
            placedIn_.erase(transition.object);
            disabledAt_.erase(transition.object);
        }
    }

    void notePlacing(const WatchedCall& call, const Operation& write) {
        const Serial serial = placeOf(write).object;
        const WatchedObject& placed = object(serial);
        placedIn_[serial] = placed.enabledIn;
        if (write.readBefore || call.callback == CallbackRole::Collision ||
            glm::distance(write.from.numbers, write.to.numbers) < leastJump) {
            return;
        }
        const bool hadNoPosition =
            placed.spawnRoot == serial && !placed.hasSpawnPosition && placed.createdIn == placed.enabledIn;
        const bool wasDrawn = call.frame() > placed.enabledIn && placed.state.isEnabled() &&
                              run().objects().holds(serial, ComponentRole::Visual);
        const auto hit = hits_.find(serial);
        if (hit != hits_.end() || (wasDrawn && hadNoPosition)) {
            placings_.try_emplace(write.line, Placing{serial,
                                                      {call, write},
                                                      write.from,
                                                      write.to,
                                                      hit != hits_.end() ? std::optional(hit->second) : std::nullopt,
                                                      hadNoPosition});
        }
    }

    void noteFirstWrite(const WatchedCall& call, const Operation& write) {
        const auto early = reads_.find(write.place);
        if (early == reads_.end() || write.readBefore || !write.hasEffect()) {
            return;
        }
        const CallInfo& reader = early->second.by.call;
        const Serial owner = placeOf(write).object != noObject ? placeOf(write).object : call.object;
        const Serial spawner = object(object(owner).spawnRoot).spawnedBy.object;
        const bool byOwner = call.object == owner && (call.isSetup || (call.isFirst && call.isPeriodic()));
        const bool bySpawner = spawner != noObject && (call.object == spawner ||
                                                       (call.callback == CallbackRole::Event && call.other == spawner));
        // Within one phase it is a matter of order, which the reruns judge by its outcome.
        const bool inOnePhase = reader.frame() == call.frame() && reader.position.span == call.position.span;
        const bool readsItself = reader.isOfSameComponent(call) || reader.object == owner;
        if (isNew(owner) && call.frame() - reader.frame() <= 2 && reader.seq != call.seq &&
            (bySpawner ? !readsItself || reader.isSetup : byOwner && !readsItself && !inOnePhase)) {
            lateWrites_.try_emplace({early->second.by.line, write.line},
                                    LateWrite{write.place, early->second, {call, write}, write.to});
        }
    }

    void frameEnded() override {
        std::erase_if(hits_, [this](const auto& it) { return run().frame() > object(it.first).enabledIn; });
        std::erase_if(reads_, [this](const auto& it) { return run().frame() - it.second.by.frame() >= 2; });
    }

    void runEnded() override {
        for (const auto& [line, it] : placings_) {
            const std::string placing = text(it.by.call) + " moves it to " + text(it.to) + ".";
            if (it.hit && (it.hadNoPosition || !it.by.tally->isRoutine())) {
                const CallInfo& hit = it.hit->call;
                const Serial other = hit.object == it.object ? hit.other : hit.object;
                report(kinds::usedBeforeSetup, Certainty::Bug, {{it.object, other}, "position", {*it.hit, it.by}},
                       opening(hit.frame()) + name(it.object) + " collides with " + name(other) + " at " +
                           text(it.from) + ", where it has just appeared. Only after that, " + placing);
            } else if (!it.hit) {
                report(kinds::usedBeforeSetup, Certainty::Bug, {{it.object, it.by.call.object}, "position", {it.by}},
                       name(it.object) + " is drawn at " + text(it.from) + " " + inFrame(it.by.frame() - 1) +
                           ", since its spawn gave no position. A frame later, " + placing);
            }
        }
        for (const auto& [lines, it] : lateWrites_) {
            const Occurrence& read = it.read.by;
            const bool readsItself = read.call.object == place(it.place).object;
            const bool isReadAgain =
                readsItself ? place(it.place).lastRead > it.by.call.seq : read.tally->lastCall > read.call.seq;
            if (!isReadAgain && it.by.tally->calls == 1) {
                report(kinds::usedBeforeSetup, Certainty::Bug,
                       {{read.call.object, it.by.call.object, place(it.place).object,
                         object(object(place(it.place).object).spawnRoot).spawnedBy.object},
                        place(it.place).name,
                        {read, it.by}},
                       opening(read.frame()) + text(read.call) + " reads " + text(it.place) + " while it is still " +
                           text(it.read.value) + ", and never again. " +
                           (it.by.frame() == read.frame() ? "Only after that, " : opening(it.by.frame())) +
                           text(it.by.call) + " sets it to " + text(it.value) + ".");
            }
        }
    }

    std::unordered_map<Serial, FrameNumber> placedIn_; ///< The `enabledIn` of the use for which it was last placed.
    std::unordered_map<Serial, Seq> disabledAt_;       ///< The last write of its position by then.
    std::map<Serial, Occurrence> hits_;
    std::map<LineId, Placing> placings_;
    std::unordered_map<PlaceId, EarlyRead> reads_;
    std::map<std::pair<LineId, LineId>, LateWrite> lateWrites_;
};

} // namespace

std::unique_ptr<Detector> detectEarlyUses(const WatchedRun& run) {
    return std::make_unique<EarlyUses>(run);
}

} // namespace fw
