#pragma once

#include "core/world/observer.h"
#include "core/world/tree.h"

namespace fw::runtime {

/// Numbers the records and passes them to the observer. Without one, nothing here does any work.
class Tracer {
public:
    Tracer(Runtime& runtime, Observer* observer);

    [[nodiscard]] bool isOn() const { return observer_ != nullptr; }
    [[nodiscard]] bool watchesValues() const { return watchesValues_; }
    void switchOff();

    /// Held back until `announce` or the first record, since `between` has no clear beginning.
    void enterPhase(const PhaseStart& start);
    void announce();
    void endFrame(FrameEnd end);

    Seq record(decltype(Record::what) what);
    Seq call(const Object& object, std::uint16_t index, const Call& call, Seq cause);
    void calls(CallRun run); ///< Fills in its `seq`, frame and phase.
    void introduce(Slot slot, const SceneObject* origin, const Prefab* prefab);
    [[nodiscard]] Seq nextSeq() const;
    [[nodiscard]] std::function<bool(Serial)> silencer(FrameNumber frame, Phase phase) const {
        return isOn() ? observer_->silencer(frame, phase) : nullptr;
    }

    void transition(Transition transition, Slot slot, Seq cause) {
        if (isOn()) {
            writeTransition(transition, slot, cause);
        }
    }
    template <class What>
    void note(Slot slot, const What& what) {
        if (isOn()) {
            writeNote(serialOf(slot), what);
        }
    }
    void writeNote(Serial object, const decltype(Note::what)& what);

    void moved(Slot slot, const Transform& transform);
    /// These two also tell the `ChangeWatch`, with or without an observer.
    void touch(const Object& object, std::uint16_t index);
    /// For a component that is about to be written to: it is looked at when the running call has returned.
    void touchLater(const Object& object, std::uint16_t index);
    void flushTouches();

    /// The requests behind what is yet to happen to an object.
    struct Causes {
        Seq spawn = noSeq;
        Seq mark = noSeq;
        Seq reparent = noSeq;
        Seq change = noSeq; ///< Of its combined state, in this frame.
        Seq ownChange = noSeq;
    };
    [[nodiscard]] Seq cause(Slot slot, Seq Causes::*which) const {
        return slot < causes_.size() ? causes_[slot].*which : noSeq;
    }
    void setCause(Slot slot, Seq Causes::*which, Seq seq) {
        if (isOn()) {
            causes_.resize(std::max<std::size_t>(causes_.size(), slot + 1));
            causes_[slot].*which = seq;
        }
    }

private:
    [[nodiscard]] Serial serialOf(Slot slot) const;
    void writeTransition(Transition transition, Slot slot, Seq cause);

    Runtime& runtime_;
    Observer* observer_;
    bool watchesValues_;
    bool announced_ = true;
    PhaseStart phase_;
    Seq next_ = 0;
    std::vector<Causes> causes_; ///< By slot.
    std::vector<ComponentHandle> touched_;
};

} // namespace fw::runtime
