// A decision that rests on a count or a state which a pending request is about to change.

#include "core/base/text.h"
#include "core/debug/analysis/detector.h"

namespace fw {
namespace {

class StaleViews final : public Detector {
public:
    using Detector::Detector;

private:
    /// A read, and what its call went on to do.
    struct View {
        PlaceId place = noPlace;
        Occurrence read;
        Sample value;
        Occurrence decision{};
        std::string decided{}; ///< In words.
        std::string spawned{}; ///< The prefab, if the decision was a spawn that took no other into account.
        Seq madeAt = noSeq;    ///< Spawns that were asked for before this were pending.
    };
    struct Suspect {
        View view;
        Serial missed = noObject;
        std::string message;
    };

    void called(const WatchedCall& call) override {
        if (call.object == noObject || call.isSweep()) {
            return;
        }
        allowsForPending_.reset();
        const bool anyPending = !run().objects().pendingSpawns().empty();
        const bool anyMarked = run().objects().isAnyMarked();
        for (const Operation& operation : call.operations) {
            const WatchedPlace& used = placeOf(operation);
            if (operation.isRead() && used.kind == PlaceKind::Children) {
                missPending(call, operation);
                countMarked(call, operation);
            } else if (operation.isRead() && operation.from.type == Sample::Type::Number && !call.isSetup) {
                if (anyPending && operation.decision != nullptr && !counts_.contains(operation.place)) {
                    counts_.try_emplace(operation.place, viewOf(call, operation));
                }
                if (anyMarked && !call.isPeriodic() && call.callback != CallbackRole::Destroy &&
                    operation.decision == nullptr) {
                    idleCounts_.insert_or_assign(operation.place, viewOf(call, operation));
                }
            } else if (operation.isWrite() && operation.readBefore && operation.hasEffect() &&
                       used.object != call.object) {
                confirmCount(call, operation);
            } else if (operation.request != nullptr && operation.request->record.flag() == true) {
                examineEnable(call, operation);
            } else if (operation.asks(RequestRole::Send) || operation.asks(RequestRole::SetAlarm)) {
                examineOrder(call, operation);
            }
        }
    }

    [[nodiscard]] View viewOf(const WatchedCall& call, const Operation& read) {
        View view{read.place, {call, read}, read.from};
        view.madeAt = read.after + 1;
        const Operation* decision = read.decision;
        for (const Operation* next = decision; next != nullptr; next = next->decision) {
            if (next->asks(RequestRole::Spawn) && !allowsForPending(call)) {
                view.spawned = next->request->record.prefab;
                decision = next;
                break;
            }
        }
        if (decision != nullptr) {
            view.decision = {call, *decision};
            view.decided = text(*decision);
        }
        return view;
    }

    /// It asks which objects are pending, or reads something that a call wrote which spawned one.
    [[nodiscard]] bool allowsForPending(const WatchedCall& call) {
        if (allowsForPending_) {
            return *allowsForPending_;
        }
        const std::vector<Serial>& pending = run().objects().pendingSpawns();
        allowsForPending_ = std::ranges::any_of(call.operations, [&](const Operation& it) {
            const auto wrote = [&](Serial spawn) { return object(spawn).spawnedBy.seq == placeOf(it).lastWrite; };
            return it.isRead() && (placeOf(it).kind == PlaceKind::Existence ||
                                   (placeOf(it).kind != PlaceKind::Children && std::ranges::any_of(pending, wrote)));
        });
        return *allowsForPending_;
    }

    [[nodiscard]] bool wasPending(Serial spawn, const View& view) const {
        return object(spawn).spawnRequest != noSeq && object(spawn).spawnRequest < view.madeAt &&
               (object(spawn).state.pending || object(spawn).createdIn > view.read.frame());
    }

    // Lists of objects.

    void missPending(const WatchedCall& call, const Operation& read) {
        const Serial parent = placeOf(read).object;
        if (run().objects().pendingSpawns().empty() || read.decision == nullptr) {
            return;
        }
        const View view = viewOf(call, read);
        for (const Serial spawn : run().objects().pendingSpawns()) {
            if (!wasPending(spawn, view) || (parent != noObject && object(spawn).parent != parent)) {
                continue;
            }
            const bool isOwn = object(spawn).spawnedBy.seq == call.seq && !call.isPeriodic() && view.spawned.empty();
            if (isOwn || object(spawn).kind == view.spawned + '#' || !isAnyAliveLike(spawn, parent)) {
                suspect(view, spawn, parent == noObject ? "lists the objects" : "lists the children of " + name(parent),
                        name(spawn) + " is not among them, since its spawn waits for the next frame");
            }
            return;
        }
    }

    [[nodiscard]] bool isAnyAliveLike(Serial spawn, Serial parent) const {
        return std::ranges::any_of(object(object(spawn).parent).children, [&](Serial it) {
            return !object(it).state.marked && (parent != noObject || object(it).kind == object(spawn).kind);
        });
    }

    void countMarked(const WatchedCall& call, const Operation& read) {
        const Serial parent = placeOf(read).object;
        const std::vector<Serial>& children = object(parent).children;
        const auto looksAtMarks = [this](const Operation& it) {
            return it.isRead() && (placeOf(it).kind == PlaceKind::Marked || placeOf(it).kind == PlaceKind::Enabled);
        };
        if (parent == noObject || children.empty() || !run().objects().isAnyMarked() || object(parent).state.marked ||
            std::ranges::any_of(call.operations, looksAtMarks)) {
            return;
        }
        const auto wasMarked = [&](Serial child) {
            const bool laterInThisCall =
                std::any_of(&read, call.operations.data() + call.operations.size(), [&](const Operation& it) {
                    return it.asks(RequestRole::Remove) && it.request->record.object == child;
                });
            return object(child).state.marked && !laterInThisCall;
        };
        const auto marked = std::ranges::find_if(children, wasMarked);
        if (marked == children.end()) {
            return;
        }
        const Operation* decision = read.decision;
        const bool storesCount =
            decision != nullptr && decision->to == Sample::ofNumber(static_cast<double>(children.size()));
        // A script that allows for the one it has removed does something now that it has not done before.
        const bool doesWhatIsNew =
            std::any_of(&read, call.operations.data() + call.operations.size(),
                        [](const Operation& it) { return it.hasEffect() && it.tally->calls == 1; });
        if (storesCount || (!doesWhatIsNew && std::ranges::all_of(children, wasMarked))) {
            View view = viewOf(call, read);
            view.decision = {};
            suspect(view, *marked, "lists the children of " + name(parent),
                    name(*marked) + ", though removed, stays among them until the frame ends");
        }
    }

    // Counts that objects keep up themselves, as they come and go.

    void confirmCount(const WatchedCall& call, const Operation& write) {
        const Serial root = object(call.object).spawnRoot;
        if (const auto count = counts_.find(write.place);
            call.isSetup && count != counts_.end() && wasPending(root, count->second)) {
            const View& view = count->second;
            if (view.value.numbers.x == 0 || object(root).kind == view.spawned + '#') {
                suspect(view, root, "finds " + valueOf(view),
                        name(root) + " is not counted, since it is pending, and only " + text(call) + " counts it");
            }
        }
        const auto idle = idleCounts_.find(write.place);
        if (call.callback == CallbackRole::Destroy && idle != idleCounts_.end() && write.to.numbers.x == 0 &&
            !object(call.object).wentWithScene && object(call.object).markedBy.seq <= idle->second.read.call.seq) {
            suspect(idle->second, call.object, "finds " + valueOf(idle->second),
                    name(call.object) + ", though removed, is counted until " + text(call));
        }
    }

    [[nodiscard]] std::string valueOf(const View& view) const {
        return place(view.place).kind == PlaceKind::Contents
                   ? counted(static_cast<std::size_t>(view.value.numbers.x), "item") + " in " + text(view.place)
                   : text(view.place) + " at " + text(view.value);
    }

    void suspect(const View& view, Serial missed, const std::string& looks, const std::string& because) {
        constexpr int mostKept = 4;
        // Of those that nothing follows up, it is the last that stays wrong.
        std::deque<Suspect>& kept = suspects_[view.read.line];
        if (kept.size() == mostKept && view.decision) {
            return;
        }
        if (kept.size() == mostKept) {
            kept.pop_front();
        }
        kept.push_back({view, missed,
                        opening(view.read.frame()) + text(view.read.call) + " " + looks +
                            (view.decision ? ", and " + view.decided : ", and never looks again") + ". But " + because +
                            "."});
    }

    // States.

    void examineOrder(const WatchedCall& call, const Operation& order) {
        const Serial target = order.request->record.object;
        const LifeState& state = order.request->target;
        if (state.isEnabled() && state.requested == false && target != call.object &&
            run().hasRead(call, order, PlaceKind::Enabled, target) && object(target).flagRequest < call.seq) {
            report(kinds::staleView, Certainty::Bug, {{call.object, target}, "enabled", {{call, order}}},
                   opening(call.frame()) + text(call) + " finds " + name(target) + " enabled, and " + text(order) +
                       ". But a request to disable it is pending, and takes effect before it can act.");
        }
    }

    void examineEnable(const WatchedCall& call, const Operation& enable) {
        const Serial target = enable.request->record.object;
        const LifeState& before = enable.request->target;
        if (!enable.request->redundant) {
            enables_[target] = {call, enable};
            return;
        }
        const auto first = enables_.find(target);
        if (before.ownFlag || first == enables_.end() || !run().hasRead(call, enable, PlaceKind::Enabled, target)) {
            return;
        }
        const auto setsUp = [&](const Operation& it) {
            return !it.isRead() && it.place != enable.place && placeOf(it).object == target;
        };
        if (std::ranges::any_of(call.operations, setsUp)) {
            report(kinds::staleView, Certainty::Bug,
                   {{call.object, target, first->second.call.object}, "enabled", {{call, enable}, first->second}},
                   opening(call.frame()) + text(call) + " takes " + name(target) +
                       " for a use, since it is not enabled. But " +
                       (first->second.call.seq == call.seq ? "the same call" : text(first->second.call)) +
                       " has taken it already: that request waits for the next frame.");
        }
    }

    void phaseBegan(PhaseId phase) override {
        if (phase == PhaseRole::Events) {
            enables_.clear();
            idleCounts_.clear();
        } else if (phase == PhaseRole::Motion) { // The spawns of the last frame have had `init` and "ready".
            std::erase_if(counts_, [this](const auto& it) { return it.second.read.frame() < run().frame(); });
        }
    }

    void runEnded() override {
        for (const auto& [line, kept] : suspects_) {
            for (const auto& [view, missed, message] : kept) {
                const bool staysWrong =
                    view.decision
                        ? !view.read.call.isPeriodic() || !view.decision.tally->isRoutine() || !view.spawned.empty()
                        : view.read.tally->lastCall == view.read.call.seq && view.read.frame() < run().frame();
                if (staysWrong) {
                    report(kinds::staleView, Certainty::Bug,
                           {{view.read.call.object, missed, object(missed).spawnedBy.object},
                            place(view.place).name,
                            {view.read, view.decision}},
                           message);
                }
            }
        }
    }

    std::unordered_map<PlaceId, View> counts_;     ///< Numbers that a decision followed, while a spawn was pending.
    std::unordered_map<PlaceId, View> idleCounts_; ///< Numbers that none followed, while an object was marked.
    std::optional<bool> allowsForPending_;         ///< Of the call at hand.
    std::map<LineId, std::deque<Suspect>> suspects_;
    std::unordered_map<Serial, Occurrence> enables_; ///< Those that are pending.
};

} // namespace

std::unique_ptr<Detector> detectStaleViews(const WatchedRun& run) {
    return std::make_unique<StaleViews>(run);
}

} // namespace fw
