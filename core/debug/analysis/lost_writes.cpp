// A value that is overwritten before anything that depends on it has had its turn.

#include "core/debug/analysis/detector.h"

namespace fw {
namespace {

class LostWrites final : public Detector {
public:
    using Detector::Detector;

private:
    struct LastWrite {
        Occurrence by;
        Sample from;
        Sample to;
        bool counts = false;                 ///< It changed the value, and its own call did not use that.
        bool fromInput = false;              ///< Its call was for a key or a button, or asked about one.
        const Tally* earlierTally = nullptr; ///< Of the write before it, like `earlier`.
        DVec3 earlier{0};
    };
    /// What a handler did between two writes.
    enum class Turn : std::uint8_t { Waited, Ran, Off };
    struct Overwrite {
        PlaceId place;
        PlaceId readAs;
        LastWrite lost;
        Occurrence by;
        Sample to;
        std::vector<Turn> turns; ///< By handler. Empty if it is the engine that reads the place.
    };

    void called(const WatchedCall& call) override {
        const bool fromInput = call.isInput() || std::ranges::any_of(call.operations, [&](const Operation& it) {
                                   return it.isRead() && isInput(it.place, call.frame());
                               });
        for (const Operation& write : call.operations) {
            const WatchedPlace& written = placeOf(write);
            if (!write.isWrite() || !written.isStorage() || call.object == noObject) {
                continue;
            }
            examine(call, write, write.place);
            noteAmount(call, write);
            if (write.from.type == Sample::Type::Table && write.hasEffect()) {
                examineEntries(call, write);
            }
            const bool counts = write.hasEffect() && !write.readAfter && !isReset(call, write);
            LastWrite& last = last_[write.place];
            last = {{call, write}, write.from, write.to, counts, fromInput, last.by.tally, last.to.numbers};
            if (counts && written.kind == PlaceKind::Field && !call.isPeriodic()) {
                recentEntries_[call.frame() % 2].emplace(written.table, write.place);
            }
        }
    }

    /// As in `hp = hp - damage; damage = 0`. Two equal amounts are more than one.
    void noteAmount(const WatchedCall& call, const Operation& write) {
        const double amount = std::abs(write.from.numbers.x);
        const auto changesByIt = [&](const Operation& it) {
            return &it != &write && it.isWrite() && it.readBefore &&
                   std::abs(it.to.numbers.x - it.from.numbers.x) == amount;
        };
        if (write.readBefore && write.from.type == Sample::Type::Number && amount > 0 && !isSet(write.to) &&
            !call.isSweep() && std::ranges::any_of(call.operations, changesByIt)) {
            amounts_.insert(write.place);
        }
    }

    void phaseBegan(PhaseId phase) override {
        if (phase == PhaseRole::Input) {
            recentEntries_[run().frame() % 2].clear();
        }
    }

    /// A table that is replaced takes its entries with it. Whoever reads the place that held it would have read them.
    void examineEntries(const WatchedCall& call, const Operation& replacement) {
        for (const auto& entries : recentEntries_) {
            for (auto [entry, end] = entries.equal_range(replacement.from.identity);
                 entry != end && !replacement.readBefore; ++entry) {
                Operation clearing = replacement;
                clearing.place = entry->second;
                clearing.to = {};
                examine(call, clearing, replacement.place);
            }
        }
    }

    /// It clears a value as its object is put somewhere to start afresh.
    [[nodiscard]] bool isReset(const WatchedCall& call, const Operation& write) const {
        return write.to.numbers == DVec3(0) && !call.isPeriodic() && placeOf(write).kind != PlaceKind::Position &&
               run().writeOf(call, {.kind = PlaceKind::Position, .object = placeOf(write).object}) != nullptr;
    }

    [[nodiscard]] bool isInput(PlaceId id, FrameNumber frame) {
        return place(id).kind == PlaceKind::Key || (last_[id].by.call.isInput() && last_[id].by.frame() == frame);
    }

    /// The readers of `readAs` are those who depend on the value.
    void examine(const WatchedCall& call, const Operation& write, PlaceId readAs) {
        constexpr int mostKept = 4;
        const LastWrite& last = last_[write.place];
        const FrameNumber reach = call.callback == CallbackRole::FixedUpdate ? 10 : 1; // Not every frame has a step.
        // A scene may well clear up as it goes, or begin afresh.
        if (!last.counts || call.frame() - last.by.frame() > reach || run().hasChangedSceneSince(last.by.call.seq) ||
            (write.to == last.to && (last.to.type != Sample::Type::Number || call.isPeriodic()))) {
            return;
        }
        const WatchedPlace& written = placeOf(write);
        const Seq since = last.by.call.seq;
        const bool wasRead =
            written.lastRead > since || (written.contents != noPlace && place(written.contents).lastRead > since);
        const bool restores = write.to == last.from;
        if (restores && flipsBack(last, call, write) && !wasRead && !engineHasRead(written, last.by.call)) {
            report(kinds::flippedTwice, Certainty::Bug, {{written.object, call.object}, written.name, {{call, write}}},
                   opening(call.frame()) + text(last.by.call) + " flips " + text(write.place) + " to " + text(last.to) +
                       ". Then " + text(call) + " flips it back, on the same line.");
        }
        const bool clearsInLoop = write.readInLoop && !isSet(write.to) && !written.name.ends_with(']');
        // What an object starts with is there to be replaced, but not to be undone by another.
        const bool isDefault = last.by.call.isSetup && last.by.call.object == written.object &&
                               (!restores || call.object == written.object || written.isScriptState());
        if (isDefault || (write.readBefore && !clearsInLoop && !restoresAnAxis(last, write))) {
            return;
        }
        Overwrite overwrite{write.place, readAs, last, {call, write}, write.to, {}};
        if (last.fromInput && restores && call.isPeriodic() && call.callback != CallbackRole::FixedUpdate &&
            isSet(last.to) && written.isScriptState() && !findsAllKeysUp(call)) {
            pulses_.try_emplace(last.by.line, overwrite);
        }
        if (wasRead || engineHasRead(written, last.by.call) ||
            (!restores && !write.readBefore && knowsOf(call, since))) {
            return;
        }
        const auto ran = [&](HandlerId reader) { return turnOf(reader, since, call) == Turn::Ran; };
        if (written.isScriptState() && std::ranges::any_of(place(readAs).readers, ran)) {
            return;
        }
        ++lostCounts_[last.by.tally];
        if (int& kept = keptCounts_[{last.by.line, write.line}]; kept < mostKept) {
            ++kept;
            for (HandlerId handler = 0; written.isScriptState() && handler < run().handlers().size(); ++handler) {
                overwrite.turns.push_back(turnOf(handler, since, call));
            }
            overwrites_.push_back(std::move(overwrite));
        }
    }

    /// Then a flag that it clears may only follow a key, and would have stayed set for a longer press.
    [[nodiscard]] bool findsAllKeysUp(const WatchedCall& call) const {
        const auto asks = [this](const Operation& it) { return it.isRead() && placeOf(it).kind == PlaceKind::Key; };
        const auto findsHeld = [&](const Operation& it) { return asks(it) && isSet(it.from); };
        return std::ranges::any_of(call.operations, asks) && std::ranges::none_of(call.operations, findsHeld);
    }

    /// As a ball does that hits two bricks at once.
    [[nodiscard]] static bool flipsBack(const LastWrite& last, const CallInfo& call, const Operation& write) {
        return call.callback == CallbackRole::Collision && call.frame() == last.by.frame() &&
               write.line == last.by.line && write.readBefore &&
               (write.to.type == Sample::Type::Boolean ||
                (write.to.isNumeric() && glm::abs(write.to.numbers) == glm::abs(last.to.numbers)));
    }

    [[nodiscard]] static bool isSet(const Sample& value) {
        return value.type == Sample::Type::Boolean || value.type == Sample::Type::Number
                   ? value.numbers.x != 0
                   : value.type != Sample::Type::Nil;
    }

    /// As in `velocity = vec(speed, velocity.y, 0)`, which reads all of the velocity and keeps only part.
    [[nodiscard]] bool restoresAnAxis(const LastWrite& last, const Operation& write) const {
        const ComponentRole holder = holderOf(placeOf(write));
        if ((holder != ComponentRole::Body && holder != ComponentRole::Mover) || !write.repeats ||
            write.to.type != Sample::Type::Vector) {
            return false;
        }
        const DVec3 asked = glm::abs(last.to.numbers - last.from.numbers);
        const double largest = std::max({asked.x, asked.y, asked.z});
        // That handler gives the axis the very value that it gave it before.
        const auto isRestored = [&](int axis) {
            return asked[axis] >= largest / 2 && last.earlierTally == write.tally &&
                   write.to.numbers[axis] == last.earlier[axis] && write.to.numbers[axis] != last.to.numbers[axis];
        };
        return isRestored(0) || isRestored(1) || isRestored(2);
    }

    /// The later call has read something else that the earlier one wrote, and may have taken it into account.
    [[nodiscard]] bool knowsOf(const WatchedCall& call, Seq earlier) const {
        return call.isSweep() || std::ranges::any_of(call.operations, [&](const auto& it) {
                   return it.isRead() && placeOf(it).lastWrite == earlier;
               });
    }

    [[nodiscard]] bool engineHasRead(const WatchedPlace& written, const CallInfo& writer) const {
        const auto begun = [&](PhaseRole phase) { return run().hasBegunSince(phase, writer.seq); };
        const bool drawn = begun(PhaseRole::Draw) || writer.phase == PhaseRole::Draw;
        if (written.isTransform()) {
            const auto holds = [&](ComponentRole role) { return run().objects().holds(written.object, role); };
            return drawn ||
                   (begun(PhaseRole::Physics) && (holds(ComponentRole::Collider) || holds(ComponentRole::Body))) ||
                   (begun(PhaseRole::Collision) && holds(ComponentRole::Area));
        }
        if (written.kind != PlaceKind::Property) {
            return false;
        }
        switch (holderOf(written)) {
        case ComponentRole::Body:
        case ComponentRole::Collider:
            return begun(PhaseRole::Physics);
        case ComponentRole::Mover:
            return begun(PhaseRole::Motion);
        case ComponentRole::Area:
            return begun(PhaseRole::Collision);
        default:
            return drawn || holderOf(written) == ComponentRole::Other;
        }
    }

    [[nodiscard]] Turn turnOf(HandlerId id, Seq since, const CallInfo& overwriter) const {
        const Handler& handler = run().handlers()[id];
        if (!isPeriodic(handler.callback) || !object(handler.object).state.isEnabled()) {
            return Turn::Off;
        }
        return handler.lastCall > since || id == overwriter.handler ? Turn::Ran : Turn::Waited;
    }

    /// A handler that reads the place in its turn, and had none. If one had, it chose not to look.
    [[nodiscard]] std::optional<Handler> readerThatMissed(const Overwrite& overwrite) const {
        std::optional<Handler> missed;
        for (const HandlerId reader : place(overwrite.readAs).readers) {
            const Handler& handler = run().handlers()[reader];
            const bool existed = object(handler.object).enabledIn < overwrite.lost.by.frame();
            const Turn turn = reader < overwrite.turns.size()                            ? overwrite.turns[reader]
                              : existed && handler.callback == CallbackRole::FixedUpdate ? Turn::Waited
                                                                                         : Turn::Off;
            if (turn == Turn::Ran) {
                return std::nullopt;
            }
            missed = turn == Turn::Waited ? handler : missed;
        }
        return missed;
    }

    /// None for a default that is overridden, and for a value that is given again and again.
    [[nodiscard]] std::optional<Certainty> judge(const Overwrite& overwrite) {
        const Occurrence& lost = overwrite.lost.by;
        const Occurrence& by = overwrite.by;
        const bool restores = overwrite.to == overwrite.lost.from;
        const bool otherComponent = !lost.call.isOfSameComponent(by.call);
        if (overwrite.to == overwrite.lost.to) {
            return amounts_.contains(overwrite.place) && !isSet(overwrite.lost.from) ? std::optional(Certainty::Bug)
                                                                                     : std::nullopt;
        }
        if (lost.call.isInput() || !lost.tally->isRoutine()) {
            const bool isTap =
                lost.call.isInput() && by.call.isInput() && isSet(overwrite.lost.to) && !isSet(overwrite.to);
            const bool isMailbox = lost.line == by.line && overwrite.lost.to.isNumeric() && !lost.call.isInput() &&
                                   !lost.call.isPeriodic() && !isSet(overwrite.lost.from);
            return by.tally->isRoutine() || isTap || isMailbox || (otherComponent && lost.line != by.line)
                       ? Certainty::Bug
                       : Certainty::Suspicion;
        }
        if (overwrite.lost.fromInput && restores && isSet(overwrite.lost.to) && lost.tally == by.tally &&
            lost.tally->seldomChanges()) {
            return Certainty::Bug;
        }
        if (lostCounts_[lost.tally] + 1 < lost.tally->changes || !by.call.isPeriodic() ||
            lost.call.handler == by.call.handler) {
            return std::nullopt;
        }
        if (!lost.call.isPeriodic()) {
            return Certainty::Bug;
        }
        const Serial owner = place(overwrite.place).object;
        const bool overridesDefault = lost.call.object == owner && by.call.object != owner;
        return !otherComponent ? std::nullopt : std::optional(overridesDefault ? Certainty::Suspicion : Certainty::Bug);
    }

    void runEnded() override {
        for (const Overwrite& overwrite : overwrites_) {
            const auto reader = place(overwrite.place).isScriptState() ? readerThatMissed(overwrite) : std::nullopt;
            // What a setup wipes out would have stayed, so it matters to a reader that comes at any time.
            const bool isWiped = overwrite.by.call.isSetup &&
                                 overwrite.by.call.object != overwrite.lost.by.call.object &&
                                 isSet(overwrite.lost.to) && !isSet(overwrite.to) &&
                                 place(overwrite.place).lastRead > overwrite.by.call.seq;
            const auto certainty =
                reader || isWiped || !place(overwrite.place).isScriptState() ? judge(overwrite) : std::nullopt;
            if (certainty) {
                const bool isInput = reader && overwrite.lost.fromInput && overwrite.to == overwrite.lost.from;
                reportOverwrite(isInput ? kinds::lostInput : kinds::lostWrite, *certainty, overwrite,
                                reader ? ", before " + nameOfHandler(*reader) + " has had a turn to read it."
                                       : ", before anything has used it.");
            }
        }
        for (const auto& [line, pulse] : pulses_) {
            std::vector<HandlerId> readers = place(pulse.readAs).readers;
            std::erase(readers, pulse.lost.by.call.handler);
            const auto isFixedStep = [this](HandlerId it) {
                return run().handlers()[it].callback == CallbackRole::FixedUpdate;
            };
            const Tally& sets = *pulse.lost.by.tally;
            // One line sets it anew in every frame that the key is held, and another clears it.
            const bool followsKey = &sets != pulse.by.tally && sets.isRoutine() && !sets.seldomChanges();
            if (!followsKey && !readers.empty() && std::ranges::all_of(readers, isFixedStep)) {
                reportOverwrite(kinds::lostInput, Certainty::Bug, pulse,
                                ". Only " + nameOfHandler(run().handlers()[readers.front()]) +
                                    " reads it, so it is lost in a frame with no fixed step, and counts twice in a "
                                    "frame with two.");
            }
        }
    }

    [[nodiscard]] std::string nameOfHandler(const Handler& handler) const {
        return name(handler.object) + "'s " + run().profile().nameOf(handler.callback);
    }

    void reportOverwrite(const FindingKind& kind, Certainty certainty, const Overwrite& it, const std::string& ending) {
        const Occurrence& lost = it.lost.by;
        report(kind, certainty,
               {{it.by.call.object, lost.call.object, place(it.place).object}, place(it.place).name, {it.by, lost}},
               opening(lost.frame()) + text(lost.call) + " sets " + text(it.place) + " to " + text(it.lost.to) + ". " +
                   (it.by.frame() == lost.frame() ? "Then " : opening(it.by.frame())) + text(it.by.call) +
                   " sets it to " + text(it.to) + ending);
    }

    ByPlace<LastWrite> last_;
    std::set<PlaceId> amounts_;
    std::vector<Overwrite> overwrites_;
    std::map<std::pair<LineId, LineId>, int> keptCounts_;
    std::unordered_map<const Tally*, std::uint32_t> lostCounts_;
    std::array<std::unordered_multimap<std::uint64_t, PlaceId>, 2> recentEntries_; ///< By table, for two frames.
    std::map<LineId, Overwrite> pulses_; ///< Flags that input sets, and that are cleared once a frame.
};

} // namespace

std::unique_ptr<Detector> detectLostWrites(const WatchedRun& run) {
    return std::make_unique<LostWrites>(run);
}

} // namespace fw
