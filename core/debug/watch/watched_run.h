#pragma once

#include "core/debug/watch/watched_objects.h"
#include "core/debug/watch/watched_places.h"
#include "core/run/run_source.h"
#include <map>
#include <unordered_map>

namespace fw {

/// Follows a watched run. When it hears of a call, that call has returned and the objects are as it left them.
class RunListener {
public:
    RunListener() = default;
    RunListener(const RunListener&) = delete;
    RunListener& operator=(const RunListener&) = delete;
    virtual ~RunListener() = default;

    /// Not for a periodic call that did nothing. A script's top level comes as a call with no `seq` and no object.
    virtual void called(const WatchedCall& /*call*/) {}
    virtual void phaseBegan(PhaseId /*phase*/) {}
    virtual void transitioned(const TransitionRecord& /*transition*/) {}
    virtual void requestEnded(Serial /*object*/, const note::RequestEnded& /*ended*/) {}
    virtual void sceneChanged() {} ///< The old objects are gone, and the new ones are yet to come.
    virtual void frameEnded() {}
    virtual void runEnded() {}
};

/// One callback of one component.
struct Handler {
    Serial object = noObject;
    CallbackId callback;
    Seq lastCall = noSeq;
};

/// Runs a source with its reads and writes reported, and hands them to listeners call by call. It keeps no history.
class WatchedRun final : private Observer {
public:
    /// The listeners may read this run, and must outlive the call. `keepGoing` is asked before each frame.
    [[nodiscard]] Result<void> run(RunSource& source, FrameNumber lastFrame, std::vector<RunListener*> listeners,
                                   const std::function<bool()>& keepGoing);

    [[nodiscard]] const Profile& profile() const { return *profile_; }
    [[nodiscard]] const Scene& scene() const { return *scenes_.rbegin()->second; }
    /// By the frame in which each was entered.
    [[nodiscard]] const std::map<FrameNumber, std::shared_ptr<const Scene>>& scenes() const { return scenes_; }
    /// The path of the scene that held in that frame. Empty for the one that the run began with.
    [[nodiscard]] std::string otherSceneIn(FrameNumber frame) const;
    /// Whether a change of scene has begun since that call, or has entered its scene.
    [[nodiscard]] bool hasChangedSceneSince(Seq call) const { return sceneChangedAt_ > call; }
    [[nodiscard]] const WatchedObjects& objects() const { return objects_; }
    [[nodiscard]] const WatchedObject& object(Serial serial) const { return objects_[serial]; }
    [[nodiscard]] const WatchedPlaces& places() const { return places_; }
    [[nodiscard]] const WatchedPlace& place(PlaceId place) const { return places_[place]; }
    [[nodiscard]] const std::vector<Handler>& handlers() const { return handlers_; }

    [[nodiscard]] FrameNumber frame() const { return position_.frame; }
    [[nodiscard]] Position position() const { return position_; }  ///< After the last call.
    [[nodiscard]] Seq recordCount() const { return recordCount_; } ///< As the last frame ended.
    /// The time at the end of each frame so far, in seconds.
    [[nodiscard]] const std::vector<double>& frameEnds() const { return frameEnds_; }
    /// Whether a phase with that role has begun since that call did.
    [[nodiscard]] bool hasBegunSince(PhaseRole role, Seq call) const {
        return phaseStarts_.at(static_cast<std::size_t>(role)) > call;
    }
    /// Whether the call has read that place of the object, before that one of its operations.
    [[nodiscard]] bool hasRead(const WatchedCall& call, const Operation& before, PlaceKind kind, Serial object) const;

    /// The call's write to that place. Null if it made none.
    [[nodiscard]] const Operation* writeOf(const WatchedCall& call, const PlaceKey& key) const {
        return operationOn(call, key, &WatchedPlace::write);
    }

    /// The first few, each with the position of its call.
    [[nodiscard]] const std::vector<std::pair<Position, MessageRecord>>& errors() const { return errors_; }
    /// The frame from which some places were left out, since there were too many.
    [[nodiscard]] std::optional<FrameNumber> fullFrom() const { return fullFrom_; }
    /// The scripts, and the types of C++ components, whose reads are not seen.
    [[nodiscard]] const std::set<std::string>& unwatchedScripts() const { return unwatchedScripts_; }
    [[nodiscard]] const std::set<std::string>& unwatchedTypes() const { return unwatchedTypes_; }

private:
    [[nodiscard]] Detail detail() const override { return Detail::Accesses; }
    void runBegan(const std::shared_ptr<const Profile>& profile) override { profile_ = profile; }
    void sceneEntered(const std::shared_ptr<const Scene>& scene) override;
    void introduce(const Introduction& introduction) override {
        objects_.introduce(introduction, *profile_, scenes_.empty() ? nullptr : scenes_.rbegin()->second);
    }
    void phaseBegan(const PhaseStart& start) override;
    void frameEnded(const FrameEnd& end) override;
    void record(const Record& record) override;
    void calls(const CallRun& run) override;
    void note(Note note) override;
    void moved(Seq before, Serial object, const Transform& transform, TransformParts parts, Seq by) override;
    void accessed(const Access& access) override;
    void deadCodeRuns(Serial object, const Source& where) override;

    [[nodiscard]] const Operation* operationOn(const WatchedCall& call, const PlaceKey& key,
                                               int WatchedPlace::*index) const;
    void beginCall(Seq seq, CallSite site, CallbackId callback);
    void endCall();
    void addRequest(Seq seq, const RequestRecord& request);
    void addRead(PlaceId id, const Access& access);
    void addWrite(PlaceId id, const Access& access);
    /// Null once there are too many tallies.
    Operation* addOperation(Operation::Kind kind, PlaceId place, LineId line);
    WatchedPlace& placeInCall(PlaceId id);
    [[nodiscard]] HandlerId handlerOf(CallSite site, CallbackId callback);

    std::vector<RunListener*> listeners_;
    std::shared_ptr<const Profile> profile_;
    std::map<FrameNumber, std::shared_ptr<const Scene>> scenes_;
    Seq sceneChangedAt_ = noSeq;
    Seq lastRecord_ = noSeq;                  ///< But for those in runs of calls.
    std::unordered_map<Seq, int> frameWaits_; ///< The `frames` of the waits that have yet to be followed by their call.
    WatchedObjects objects_;
    WatchedPlaces places_;
    std::vector<Handler> handlers_ = std::vector<Handler>(1); ///< The first is that of all top levels.
    std::unordered_map<std::uint64_t, HandlerId> handlerIds_;
    std::set<std::string, std::less<>> arguments_;

    WatchedCall call_;
    std::deque<WatchedRequest> requests_; ///< Of `call_`.
    std::uint64_t callNumber_ = 1;        ///< Counts top levels too.
    bool callIsScript_ = true;
    Serial deadCode_ = noObject;
    LineId deadLine_ = 0;

    Position position_;
    PhaseId phase_;
    std::uint32_t spansBegun_ = 0;
    std::array<Seq, 16> phaseStarts_{};
    std::vector<double> frameEnds_;
    Seq recordCount_ = 0;
    std::vector<std::pair<Position, MessageRecord>> errors_;
    std::optional<FrameNumber> fullFrom_;
    std::set<std::string> unwatchedScripts_;
    std::set<std::string> unwatchedTypes_;
};

} // namespace fw
