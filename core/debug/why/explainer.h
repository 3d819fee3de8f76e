#pragma once

#include "core/debug/history/record_text.h"
#include "core/debug/why/answer_list.h"

namespace fw {

/// Text with links. Join the pieces with `+`.
struct Words {
    std::vector<Phrase> phrases;

    Words() = default;
    Words(const char* text) : Words(std::string(text)) {}
    Words(std::string_view text) : Words(std::string(text)) {}
    Words(std::string text) : phrases{{std::move(text)}} {}
    Words(Phrase phrase) : phrases{std::move(phrase)} {}

    Words& operator+=(const Words& more);
};

[[nodiscard]] Words operator+(Words left, const Words& right);

/// Works out the answers about one object at one moment.
class Explainer {
public:
    Explainer(const Moment& moment, Serial object);

    [[nodiscard]] std::vector<Answer> answers() &&;

private:
    using Topic = Answer::Topic;

    // Pieces of sentences: explainer.cpp. Those that return whole sentences start with a space.

    void explainByProfile();
    void say(Topic topic, When when, Words words) { answers_.add(topic, std::move(when), std::move(words.phrases)); }
    void summarize(Words words) { say(Topic::State, When::summary(), std::move(words)); }
    [[nodiscard]] When at(Seq record) const { return When::ofRecord(history_, frame_, record); }
    [[nodiscard]] When at(Instant instant) const { return When::ofInstant(history_, frame_, instant); }
    /// Without a phase, as this frame ends.
    [[nodiscard]] When atStartOf(std::optional<PhaseId> phase) const {
        return phase ? When::ofPhase(history_, frame_, *phase) : at(now_);
    }
    [[nodiscard]] Words name(Serial object) const;
    /// Who gets that call: `hero`, or `hero's Script walk` if `inFull` or it has another component of that type.
    [[nodiscard]] Words name(CallSite site, bool inFull = false) const;
    [[nodiscard]] static Words link(std::string text, Seq record) { return Phrase{std::move(text), noObject, record}; }
    [[nodiscard]] static std::string frameText(FrameNumber frame) { return "frame " + std::to_string(frame); }
    /// A trace that begins in mid-game restates it in a load phase, whose records tell of earlier frames.
    [[nodiscard]] bool isRestated(Seq record) const;
    /// `frame 5`, or `a frame before the trace begins`, as a link to that record of it.
    [[nodiscard]] Words frameLink(FrameNumber frame, Seq record) const {
        return link(isRestated(record) ? "a frame before the trace begins" : frameText(frame), record);
    }
    [[nodiscard]] static std::string millisecondsText(double seconds) {
        return valueText(std::round(seconds * 1e4) / 10) + " ms";
    }
    /// `state of frame 4`
    [[nodiscard]] std::string dueText(Due due) const {
        return profile_.nameOf(due.phase) + " of " + frameText(due.frame);
    }
    /// `in state of frame 4`, `once Timer emits "timeout"`
    [[nodiscard]] std::string whenDue(const RequestRecord& request, Due due) const {
        return request.until.empty() ? "in " + dueText(due) : "once " + request.until;
    }
    /// The engine's words for that rule between the two texts, or nothing if it does not state the rule.
    [[nodiscard]] std::string ruleText(const std::string& before, LifecycleRule rule,
                                       const std::string& after = {}) const;
    [[nodiscard]] bool states(LifecycleRule rule) const { return profile_.rules.contains(rule); }
    /// The engine's name for the first with that role, or else the role's own.
    [[nodiscard]] std::string callbackName(CallbackRole role) const;
    [[nodiscard]] std::string statePhaseName() const;
    /// The engine's word for being enabled, or disabled.
    [[nodiscard]] std::string stateName(bool enabled) const;
    /// ` (door.lua:14)`, or nothing.
    [[nodiscard]] std::string placeText(const Source& source, std::optional<FrameNumber> frame = {}) const;
    /// `wizard asked <what> in update of frame 3 (rule 0)`
    [[nodiscard]] Words asked(Seq request, const Words& what = "for that") const;
    /// In the profile's own words for that request, if it has any.
    [[nodiscard]] Words askedInOwnWords(Seq request, const Words& otherwise) const;
    /// `it`, or `its ancestor castle`: what that request named.
    [[nodiscard]] Words targetOf(Seq request) const;
    [[nodiscard]] std::optional<RequestRecord> requestAt(Seq seq) const;
    [[nodiscard]] const PendingRequest* queued(Seq request) const;
    /// One that waits, or one behind the state of the object or of an ancestor, even if its frame has been dropped.
    [[nodiscard]] const PendingRequest* remembered(Seq request) const;
    /// The requests and transitions of one frame so far that are about those objects, which must be sorted.
    [[nodiscard]] std::vector<Record> requestsAndTransitions(FrameNumber frame, std::span<const Serial> objects) const;
    /// The transition that had marked that object by the time of that record, if any.
    [[nodiscard]] Seq markBefore(Serial object, Seq record) const;
    /// The interval that the object was in at that position, or null if there is none.
    [[nodiscard]] const LifeInterval* intervalAt(Position position) const;
    /// What `ask` says of the object at an earlier position.
    [[nodiscard]] Words asOf(Position position, const std::function<Words(const Explainer&)>& ask) const;
    /// False before it is created, even if a later frame tells.
    [[nodiscard]] bool has(CallbackRole callback) const {
        const bool wasCreated = state_.alive() || state_.status.life == Life::Destroyed;
        return wasCreated && info_.callbacks && info_.callbacks->has(callback);
    }

    // The state: why_state.cpp.

    void explainState();
    void explainPending();
    void explainDropped();
    void explainEnabled();
    void explainComingChange();
    [[nodiscard]] Words whyDisabled() const;
    [[nodiscard]] Words whyStillDisabled() const;
    [[nodiscard]] Words whyFlagIsOff(Serial object, const Words& what = "for that") const;
    [[nodiscard]] Words whyRemoved(Serial object) const;
    [[nodiscard]] Words whyAboutToChange() const;
    [[nodiscard]] Words whyReparented() const;
    [[nodiscard]] Words whyNotRescued() const;
    /// The latest request in those frames that gave it, or one of its ancestors, another parent.
    [[nodiscard]] std::optional<Record> lastReparenting(FrameNumber oldest, FrameNumber newest) const;
    [[nodiscard]] Words askedToReparent(const Record& request) const;
    [[nodiscard]] Words whoSpawned() const;
    /// Who asked for its spawn, and who to remove that object, whichever came first.
    [[nodiscard]] Words spawnAndRemovalOf(Serial removed) const;
    [[nodiscard]] Serial disabledAncestor() const;

    // Changes of scene: why_scenes.cpp.
    void explainSceneChanges();
    void explainSurvival(const EnteredScene& entered);
    [[nodiscard]] const PendingRequest* comingSceneChange() const; ///< Null if there is none, or it is under way.
    [[nodiscard]] Serial persistentRoot() const;                   ///< None unless it would outlast a change.
    [[nodiscard]] Words whyLeftBehind(Serial object, Seq request) const;
    [[nodiscard]] Words whoLoaded() const;
    /// Ends the sentence about a request of this frame that a later one has replaced.
    [[nodiscard]] std::optional<Words> whyOtherScene(Seq request) const;

    // Tasks: why_tasks.cpp.
    void explainTasks();
    void explainWait(const PendingRequest& wait);
    [[nodiscard]] Words taskOf(const RequestRecord& wait) const;

    // Requests and what came of them: why_requests.cpp.

    void explainRequests();
    void explainRequestsToOthers();
    void explainWaitingRequests();
    void explainDroppedRequests();
    void explainOverrides(Serial object);
    void explainTransitions();
    /// Ends the sentence about a request of this frame.
    [[nodiscard]] Words outcomeOf(const Record& request) const;
    [[nodiscard]] Words whatItBecame(const Record& transition) const;

    // Values: why_changes.cpp.

    void explainMoves();
    void explainComponentChanges();
    struct Writing {
        std::optional<Record> call; ///< None if the engine itself wrote it.
        std::optional<note::Writer> stated;
        Seq edit = noSeq; ///< The request from outside that wrote it.
    };
    template <class Step>
    [[nodiscard]] Writing writingOf(const Step& step) const;
    /// The outermost call that was running; none while the engine itself worked.
    [[nodiscard]] std::optional<Record> callDuring(Instant instant) const;
    [[nodiscard]] Words during(const Writing& writing, const char* preposition) const;

    // Calls that are left out until further notice: why_suspensions.cpp.

    void explainSuspensions();
    [[nodiscard]] Words whySuspended(const Suspension& suspension) const;
    /// Why it got no call in the pass that begins there, though it was enabled then.
    [[nodiscard]] std::optional<Words> whyWithheld(CallbackRole callback, Position start) const;

    // Prints, warnings and errors: why_messages.cpp.

    void explainMessages();
    void explainRepeatedHazards();
    [[nodiscard]] std::string messageText(const MessageRecord& message) const;

    // From records alone: why_records.cpp.

    void explainByRecords();
    /// `past` has its latest transitions and requests, newest first.
    void explainRecordedState(const std::vector<Record>& past);
    void explainRecordedRequests(const std::vector<Record>& past);
    void explainRecordedCalls();
    [[nodiscard]] Words recordedCause(const TransitionRecord& transition) const;
    [[nodiscard]] Words askedInFull(Seq request) const;

    // Calls: why_calls.cpp for those made; why_missing_calls.cpp, why_deliveries.cpp and why_no_collision.cpp.

    /// Where that phase first began in this frame, or would have; none if it is yet to come, or is cut short.
    [[nodiscard]] std::optional<Position> startOf(std::optional<PhaseId> phase) const;
    /// Every enabled object gets it, one after the other.
    [[nodiscard]] static bool isOfPass(CallbackId callback) {
        return callback == CallbackRole::Update || callback == CallbackRole::FixedUpdate;
    }
    /// The one in which enabled objects get that callback.
    [[nodiscard]] std::optional<PhaseId> phaseOf(CallbackRole callback) const;
    [[nodiscard]] bool isOver(std::optional<PhaseId> phase) const; ///< In this frame.
    [[nodiscard]] std::vector<const Record*> callsOf(CallbackRole callback, bool done = true) const;
    /// Why an object gets no calls in a phase that begins there; none if it is enabled.
    [[nodiscard]] std::optional<Words> whyLeftOut(Position start, PhaseId phase) const;
    [[nodiscard]] Words whyNoComponent(CallbackRole callback) const;
    /// The engine's own reason for a call of this frame that it left out; failing that, `whyNoComponent`.
    [[nodiscard]] Words whyNotCalled(CallbackRole callback) const;
    [[nodiscard]] Words whyComponentEnded(std::size_t index) const;
    void explainSwitchedOff();
    /// `Its Spin is switched off in the scene.` for each, or only for those of that type.
    [[nodiscard]] std::string switchedOffText(std::string_view type = {}) const;
    void explainCalls();
    /// `Repeated`: the call before was the same delivery, to another of its components.
    enum class Delivery : std::uint8_t { First, Repeated };
    void explainCall(const Record& record, const Words& receiver, Delivery delivery);
    /// A sentence on who made a call that has no role, if that is known.
    [[nodiscard]] Words whoCalled(const CallRecord& call) const;
    /// A clause, if it got that call although it was on its way out.
    [[nodiscard]] std::string whyStillCalled(const Record& call) const;
    [[nodiscard]] std::string fixedStepText(const Record& call) const;
    /// ` (call 2 of 5)`, to compare with another object's turn; nothing if its phase had no other call.
    [[nodiscard]] std::string turnText(const Record& call) const;
    /// A sentence, if the frame was far longer or shorter than the scene asks for.
    [[nodiscard]] std::string unusualLengthText() const;
    void explainSkippedCalls();
    void explainUpdate();
    void explainFixedUpdate();
    void explainDraw();
    void explainEvents();
    void explainAlarms();
    void explainCollisions();
    void explainNoCollision();
    /// The areas that its own overlapped though neither takes collisions. False if there was none but those `told`.
    bool explainUnhandledOverlaps(const std::set<Serial>& told);
    [[nodiscard]] Words whyNoOverlap(const std::string& area) const;
    [[nodiscard]] Words whyNoContact(const std::string& collider) const;
    [[nodiscard]] Words whyContactUnheard(const std::string& collider) const;
    void explainCulling(const KeptNote& kept, ReasonId reason);

    const Moment& moment_;
    const History& history_;
    const Profile& profile_;
    NameOf nameOfObject_;
    Serial object_;
    const ObjectInfo& info_;
    const ObjectState& state_;
    FrameNumber frame_;
    const FrameLog& log_;
    Instant now_;
    Seq next_;                    ///< The first record that has not happened.
    std::vector<Record> records_; ///< About the object, in the whole frame.
    std::vector<PendingRequest> pending_;
    Words self_;
    std::string inFrame_; ///< ` in frame 5`
    AnswerList answers_;
};

} // namespace fw
