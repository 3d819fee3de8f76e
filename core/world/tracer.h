#pragma once

#include "core/run/observer.h"
#include "core/world/catalog.h"
#include "core/world/change_watch.h"
#include "core/world/engine_profile.h"
#include "core/world/write_log.h"

namespace fw::runtime {

/// Turns what a world does into the events of `core/run`, and numbers the records. Without an observer, nothing here
/// does any work.
class Tracer {
public:
    Tracer(const Tree& tree, CallStack& stack, const Catalog& catalog, ChangeWatch& changes, Observer* observer)
        : tree_(tree), stack_(stack), catalog_(catalog), changes_(changes), observer_(observer) {}

    [[nodiscard]] bool isOn() const { return observer_ != nullptr; }
    [[nodiscard]] bool watchesValues() const { return watchesValues_; }
    [[nodiscard]] bool wantsDeepFields() const { return isOn() && wantsEverything_; }
    [[nodiscard]] bool wantsAccesses() const { return isOn() && wantsAccesses_; }
    void beginRun(Profile profile);
    void enterScene(); ///< The catalog's running one.
    void switchOff();
    /// Between frames, and with an observer of the same `detail`.
    void setObserver(Observer& observer) { observer_ = &observer; }

    /// The observer is told at `announce` or before the first record, since `between` has no clear beginning.
    void enterPhase(const PhaseStart& start);
    void announce();
    void endFrame(FrameEnd end);

    Seq record(decltype(Record::what) what);
    Seq call(const Object& object, std::uint16_t index, const Call& call, Seq cause);
    Seq taskCall(const Object& object, std::uint16_t index, Seq cause);
    /// A request of the running call, or from outside, that still lacks its arguments.
    [[nodiscard]] RequestRecord draftRequest(RequestId kind, Serial object) const;
    /// `origin` is part of one of the catalog's scenes, and `prefab` is that of a spawn.
    void introduce(Slot slot, const SceneObject& origin, const Prefab* prefab, const Transform& transform,
                   bool enabled);
    [[nodiscard]] Seq nextSeq() const { return next_ + unreportedCalls() + std::ssize(loopMoves_); }
    [[nodiscard]] FrameTime now() {
        if (!announced_) [[unlikely]] {
            announce();
        }
        return {spansBegun_ - 1, nextSeq()};
    }
    [[nodiscard]] Seq runningSeq() const; ///< Of the innermost call.

    // A `CallLoop` does not report each call. Its calls are counted from its cursor, and passed on as one run when
    // another record has to come after them.
    void beginLoop(Callback callback, CallList due);
    /// The loop passes over that component. If it was due when the phase began, the gap ends the run.
    void skipLoopCall(CallSite site);
    void reportLoopCalls();
    /// Records a request to move as part of that run. False unless the running call is one of those yet to be reported.
    bool addMoveToLoop(Serial object, Vec3 position);

    void transition(TransitionRole transition, Slot slot, Seq cause) {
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
    void writeNote(Serial object, Note::What what);
    void requestEnded(Slot slot, Seq request, RequestOutcome outcome, Seq by = noSeq) {
        note(slot, note::RequestEnded{request, outcome, by});
    }

    // These also tell the `ChangeWatch`, with or without an observer.

    /// Before the transform is stored. The `written` parts count as written even if they are not among the `changed`.
    void moving(Slot slot, const Transform& from, const Transform& to, TransformParts changed, TransformParts written);
    /// The running call, or else the engine, may have changed the component, and has surely written that `property`.
    void touch(const Object& object, std::uint16_t index, std::string_view property = {});
    void touchAfterCall(const Object& object, std::uint16_t index, Callback callback, Seq call); ///< Its own.
    /// For a component that is about to be written to: it is looked at when the running call has returned.
    void touchLater(const Object& object, std::uint16_t index);
    void flushTouches();

    void fieldSet(const Object& object, std::uint16_t index, std::string_view name, const Value& value);

    // Only if it `wantsAccesses`.

    void accessed(Access& access); ///< Fills in its `by`.
    void deadCodeRuns(Serial object, const Source& where);

    // Who wrote what. A trace has no need of it.

    [[nodiscard]] bool keepsWrites() const { return watchesValues_ && !reportsCallsAtOnce_; }
    [[nodiscard]] const WriteLog& writeLog() const { return writes_; }
    /// Call it before a write, and before the log is touched for it: it may give a `lookAt` its turn.
    [[nodiscard]] FrameTime beginWrite() {
        const FrameTime time = now();
        lookIfPast(time);
        return time;
    }
    /// For that write, by the running call or else by the engine. It fills the stamp in its place, since a copy would
    /// have to wait for all these small stores.
    void stamp(WriteStamp& stamp, FrameTime time, const Source* source) {
        stamp.order = ++writeCount_;
        stamp.before = time.before;
        stamp.frame = static_cast<std::uint32_t>(phase_.frame);
        stamp.span = time.span;
        stamp.phase = static_cast<Phase>(phase_.phase.index);
        stamp.source = source;
        stamp.by = WriteStamp::By::Engine;
        if (stack_.inCallback()) {
            const auto [slot, component] = stack_.innermostPlace();
            const std::optional<Callback> callback = stack_.innermostCallback();
            stamp.writer = tree_[slot].identity;
            stamp.component = component;
            stamp.by = callback                         ? WriteStamp::By::Callback
                       : stack_.innermostSeq() == noSeq ? WriteStamp::By::TopLevel
                                                        : WriteStamp::By::Task;
            stamp.callback = callback.value_or(Callback::Init);
        }
    }
    /// Calls `look` once, while all values are still as they are at that time of the coming frame.
    void lookAt(FrameTime time, std::function<void()> look) {
        lookTime_ = time;
        look_ = std::move(look);
    }
    [[nodiscard]] const ComponentData* authored(const Object& object, std::uint16_t index) const;

    /// The requests behind what is yet to happen to an object.
    struct Causes {
        Seq spawn = noSeq;
        Seq mark = noSeq;
        Seq removal = noSeq; ///< The same as `mark`, if that request names this object and not an ancestor.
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
    struct Touch {
        ComponentHandle component;
        Seq by = noSeq;
        WriteStamp stamp;
    };

    struct Loop {
        CallbackId callback;
        CallList due;               ///< Null unless observed.
        std::uint32_t next = 0;     ///< In `due`, the first that is not yet reported.
        std::uint64_t reported = 0; ///< What `CallStack::loopCallsBegun` was at the last report.
    };

    [[nodiscard]] Seq unreportedCalls() const {
        return loop_.due ? static_cast<Seq>(stack_.loopCallsBegun() - loop_.reported) : 0;
    }
    [[nodiscard]] Seq lastUnreportedCall() const;
    void lookIfPast(FrameTime time) {
        if (look_ && time > lookTime_) [[unlikely]] {
            std::exchange(look_, nullptr)();
        }
    }
    [[nodiscard]] CallRecord draftCall(const Object& object, std::uint16_t index, CallbackId callback, Seq cause);
    [[nodiscard]] WriteStamp stampWrite();
    void report(const Object& object, std::uint16_t index, Seq by, const WriteStamp& stamp, std::string_view property);
    [[nodiscard]] Serial serialOf(Slot slot) const { return tree_[slot].serial; }
    void prepareNote() {
        announce();
        if (reportsCallsAtOnce_) {
            reportLoopCalls();
        }
    }
    void writeTransition(TransitionRole transition, Slot slot, Seq cause);

    const Tree& tree_;
    CallStack& stack_;
    const Catalog& catalog_;
    ChangeWatch& changes_;

    Observer* observer_;
    bool watchesValues_ = observer_ != nullptr && observer_->detail() != Detail::NoValues;
    bool wantsEverything_ = observer_ != nullptr && observer_->detail() == Detail::Everything;
    bool wantsAccesses_ = observer_ != nullptr && observer_->detail() == Detail::Accesses;
    bool reportsCallsAtOnce_ = wantsEverything_ || wantsAccesses_;
    bool announced_ = true;
    bool calledInPhase_ = false; ///< Not counting the calls of a `CallLoop`.
    PhaseStart phase_;
    Seq next_ = 0;
    Loop loop_;
    Seq lastLoopCall_ = noSeq;   ///< The latest that is reported.
    std::vector<Causes> causes_; ///< By slot.
    std::vector<Touch> touched_;
    std::vector<RunMove> loopMoves_;     ///< Of the calls that are yet to be reported.
    std::size_t lastCallsMoves_ = 0;     ///< Where those of the last call among them begin.
    const Source* moveSource_ = nullptr; ///< Of a move that is about to take effect, so that it is located once.
    std::uint32_t spansBegun_ = 0;       ///< In this frame.
    WriteLog writes_{catalog_};
    std::uint64_t writeCount_ = 0;
    FrameTime lookTime_;
    std::function<void()> look_;
    std::vector<const SceneObject*> origins_;                      ///< By slot.
    std::map<ObjectId, std::string, std::less<>> instancePrefabs_; ///< Of the running scene's linked instances.
};

} // namespace fw::runtime
