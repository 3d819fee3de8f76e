#pragma once

#include "core/debug/history/history.h"
#include "core/debug/history/state_tracker.h"

namespace fw {

/// Writes a history from the events of any source. A frame joins the history when it ends.
class Recorder final : public Observer {
public:
    /// The history must outlive the recorder. The run goes on from its end, or from its keyframe.
    explicit Recorder(History& history);

    [[nodiscard]] Detail detail() const override { return Detail::Values; }
    void runBegan(const std::shared_ptr<const Profile>& profile) override;
    void sceneEntered(const std::shared_ptr<const Scene>& scene) override;
    void introduce(const Introduction& introduction) override;
    void phaseBegan(const PhaseStart& start) override;
    void frameEnded(const FrameEnd& end) override;
    void record(const Record& record) override;
    void calls(const CallRun& run) override;
    void note(Note note) override;
    void moved(Seq before, Serial object, const Transform& transform, TransformParts parts, Seq /*by*/) override {
        tracker_.moved(before, object, transform, parts);
    }
    void fieldSet(Seq before, Serial object, std::uint16_t component, std::string_view name,
                  const Value& value) override {
        tracker_.fieldSet(before, object, component, name, value);
    }

private:
    struct KnownCallList {
        CallList callList;
        std::shared_ptr<const StoredCallList> stored;
    };

    [[nodiscard]] std::shared_ptr<const PendingRequest> sceneRequestDue() const;
    void endPhase();
    void keepRunMoves();
    void append(Seq seq, LogEntry::Kind kind, std::size_t index, bool isOutermost = false);
    template <class What>
    void keepWhole(const Record& record, const What& what, bool isOutermost = false);
    void add(const Record& record, const CallRecord& call);
    void add(const Record& record, const RequestRecord& request);
    void add(const Record& record, const TransitionRecord& transition);
    void add(const Record& record, const MessageRecord& message);
    void addMarker(Seq seq, const CallRecord& call);
    [[nodiscard]] std::uint32_t numberOf(const Source& source);
    void keepWriter(const note::Writer& writer);
    void addEffect(Seq cause, Seq effect);

    History& history_;
    FrameLog log_; ///< Of the frame that is running; it has no spans between frames.
    FrameNumber frame_ = 0;
    std::vector<EnteredScene> enteredScenes_; ///< In this frame.
    std::vector<int> rounds_;                 ///< By phase, how often it has begun in this frame.
    StateTracker tracker_;
    std::vector<KnownCallList> callLists_; ///< By callback.
    std::vector<std::uint32_t> callListScratch_;
    CallSite lastMarked_;
    std::vector<KeptMove> runMoves_;                                                        ///< Of `log_`.
    std::map<std::tuple<int, int, std::string>, std::uint32_t, std::less<>> sourceNumbers_; ///< By line, rule and file.
    std::unordered_map<const Source*, std::uint32_t> moveSourceNumbers_;                    ///< The same, and quicker.
    /// By source, `relative` and `byEngine`.
    std::map<std::tuple<std::uint32_t, std::optional<bool>, std::string>, std::uint32_t, std::less<>> writerNumbers_;
};

} // namespace fw
