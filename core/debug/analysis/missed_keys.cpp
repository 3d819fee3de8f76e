// A key that goes up while its listener is disabled, or that is down only between two looks at it.

#include "core/base/text.h"
#include "core/debug/analysis/detector.h"

namespace fw {
namespace {

class MissedKeys final : public Detector {
public:
    MissedKeys(const WatchedRun& run, const Recording& recording) : Detector(run), recording_(recording) {}

private:
    /// What a press has set, and its release may be meant to undo.
    struct Held {
        PlaceId place;
        Occurrence by;
        Sample value;
        bool isBlind = false;       ///< It owes nothing to the old value, as a count of presses would.
        FrameNumber releasedIn = 0; ///< Once the release has been missed.
    };
    struct Press {
        Position position;
        Seq seq = noSeq;
        bool wasHandled = false; ///< A callback did something for it.
        std::vector<Held> held{};
    };
    struct Tap {
        Position position;
        FrameNumber releasedIn;
    };

    void phaseBegan(PhaseId phase) override {
        for (; phase == PhaseRole::Input && next_ < recording_.size() && recording_[next_].frame <= run().frame();
             ++next_) {
            if (const auto* key = std::get_if<KeyInput>(&recording_[next_].input); key != nullptr && key->down) {
                down_.try_emplace(key->key, Press{run().position(), run().recordCount()});
            } else if (key != nullptr) {
                released_.push_back(key->key);
            }
        }
        if (phase == PhaseRole::FixedUpdate || phase == PhaseRole::Motion) { // Input has had its callbacks.
            for (const std::string& key : std::exchange(released_, {})) {
                if (const auto press = down_.extract(key)) {
                    release(key, press.mapped());
                }
            }
        }
        lastStepIn_ = phase == PhaseRole::FixedUpdate ? run().frame() : lastStepIn_;
    }

    void called(const WatchedCall& call) override {
        const bool isForKey = call.callback == CallbackRole::KeyPress || call.callback == CallbackRole::KeyHeld ||
                              call.callback == CallbackRole::KeyRelease;
        const auto press = isForKey ? down_.find(call.argument) : down_.end();
        for (const Operation& operation : call.operations) {
            if (press != down_.end() && operation.hasEffect()) {
                press->second.wasHandled = true;
            }
            if (operation.isRead() && placeOf(operation).kind == PlaceKind::Key) {
                polls_.try_emplace(placeOf(operation).name, call, operation);
            }
            if (!operation.isWrite() || !placeOf(operation).isStorage()) {
                continue;
            }
            if (call.callback == CallbackRole::KeyPress && press != down_.end() && operation.hasEffect()) {
                press->second.held.push_back({operation.place, {call, operation}, operation.to, !operation.readBefore});
            } else if (call.callback == CallbackRole::KeyRelease) {
                undone_.insert(operation.place);
            }
            if (!operation.readBefore || operation.hasEffect()) {
                std::erase_if(missed_, [&](const Held& it) { return it.place == operation.place; });
            }
        }
    }

    void release(const std::string& key, const Press& press) {
        for (Held held : press.held) {
            const WatchedObject& listener = object(held.by.call.object);
            if (!listener.callbacks.has(CallbackRole::KeyRelease)) {
                continue;
            }
            if (listener.state.isEnabled() && place(held.place).lastWrite == held.by.call.seq) {
                lasting_.insert(held.place);
            } else if (!listener.state.isEnabled() && listener.state.alive &&
                       place(held.place).lastWrite == held.by.call.seq) {
                held.releasedIn = run().frame();
                missed_.push_back(held);
            }
        }
        const PlaceId polled = run().places().find(keyPlace(key));
        const bool wasPolled =
            polled != noPlace && place(polled).lastRead >= press.seq && press.position.frame < run().frame();
        const bool hadStep = press.position.frame < run().frame() && lastStepIn_ >= press.position.frame;
        if (!press.wasHandled && !wasPolled && !hadStep) {
            taps_.try_emplace(key, Tap{press.position, run().frame()});
        }
    }

    void frameEnded() override {
        // It has had its "enable" and a whole frame in which to look at the keys again.
        const auto isBack = [this](const Held& it) { return object(it.by.call.object).state.isEnabled(); };
        std::ranges::copy_if(missed_, std::back_inserter(stuck_), isBack);
        std::erase_if(missed_, isBack);
    }

    void runEnded() override {
        for (const Held& held : stuck_) {
            const CallInfo& press = held.by.call;
            const bool isFlag = !held.value.isNumeric() || held.isBlind;
            if (undone_.contains(held.place) || (isFlag && !lasting_.contains(held.place))) {
                report(kinds::lostRelease, Certainty::Bug, {{press.object}, place(held.place).name, {held.by}},
                       opening(press.frame()) + text(press) + " sets " + text(held.place) + " to " + text(held.value) +
                           ". The key goes up " + inFrame(held.releasedIn) + ", while " + name(press.object) +
                           " is disabled and gets no call. So the value is still the same when it is enabled again.");
            }
        }
        judgeTaps();
    }

    /// Each scene has its own keys.
    void sceneChanged() override {
        judgeTaps();
        taps_.clear();
        polls_.clear();
    }

    void judgeTaps() {
        for (const auto& [key, tap] : taps_) {
            const auto poll = polls_.find(key);
            if (poll == polls_.end() || !poll->second.call.isPeriodic()) {
                continue;
            }
            Occurrence missed = poll->second;
            const bool isInOneFrame = tap.releasedIn == tap.position.frame;
            if (isInOneFrame || missed.call.callback == CallbackRole::FixedUpdate) {
                missed.call.position = tap.position;
                report(kinds::lostInput, Certainty::Bug, {{missed.call.object}, key, {missed}},
                       inQuotes(key) + " goes down " + inFrame(tap.position.frame) + " and up " +
                           (isInOneFrame ? "in the same frame"
                                         : inFrame(tap.releasedIn) + ", with no fixed step between") +
                           ". " + text(missed.call) + " only asks whether it is held, and so never sees it.");
            }
        }
    }

    const Recording& recording_;
    std::size_t next_ = 0;
    std::map<std::string, Press, std::less<>> down_;
    std::vector<std::string> released_; ///< In this frame.
    FrameNumber lastStepIn_ = 0;
    std::map<std::string, Occurrence> polls_; ///< The first time that a script asked for each key.
    std::map<std::string, Tap> taps_;
    std::vector<Held> missed_; ///< Their listeners are still disabled.
    std::vector<Held> stuck_;
    std::set<PlaceId> undone_;  ///< A release has written them.
    std::set<PlaceId> lasting_; ///< A release has left them as the press had set them.
};

} // namespace

std::unique_ptr<Detector> detectMissedKeys(const WatchedRun& run, const Recording& recording) {
    return std::make_unique<MissedKeys>(run, recording);
}

} // namespace fw
