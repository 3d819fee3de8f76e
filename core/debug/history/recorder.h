#pragma once

#include "core/debug/history/history.h"
#include "core/debug/history/state_tracker.h"

namespace fw {

/// Writes a history from what a world, or a trace file, reports. A frame joins the history when it ends.
class Recorder final : public Observer {
public:
    /// The history must be empty, and outlive the recorder.
    explicit Recorder(History& history);

    void runBegan(const World& world, const std::shared_ptr<const Scene>& scene) override;
    void introduce(const Introduction& introduction) override;
    void phaseBegan(const PhaseStart& start) override;
    void frameEnded(const FrameEnd& end) override;
    void record(const Record& record) override;
    void calls(const CallRun& run) override;
    void note(const Note& note) override;
    void moved(Seq before, Serial object, const Transform& transform) override;
    [[nodiscard]] bool watchesValues() const override { return true; }

    // For a trace file, which has names where a world has a scene and a registry.

    [[nodiscard]] ObjectInfo& info(Serial serial) { return *history_.objects_[serial]; }
    [[nodiscard]] std::uint16_t typeIndex(std::string_view name);
    void nameForeignPhase(std::string name) { log_.spans.back().foreignName = std::move(name); }
    void nameForeignCall(Seq seq, std::string name) { log_.foreignCalls.emplace(seq, std::move(name)); }
    void setForeign(bool foreign) { history_.foreign_ = foreign; }
    void countRepeats(Seq hazard, std::uint64_t repeats);

private:
    struct KnownCallList {
        CallList callList;
        std::shared_ptr<const StoredCallList> stored;
    };

    void openFrame(Seq seq);
    void append(Seq seq, decltype(LogEntry::what) what);
    void keepWhole(const Record& record, std::size_t extraBytes);
    void add(const Record& record, const CallRecord& call);
    void add(const Record& record, const RequestRecord& request);
    void add(const Record& record, const TransitionRecord& transition);
    void add(const Record& record, const MessageRecord& message);
    void addMarker(Seq seq, const CallRecord& call);
    void addProblem(const Record& record, const MessageRecord& message);
    void addEffect(Seq cause, Seq effect);
    void remark(Serial object, decltype(Remark::what) what);

    History& history_;
    FrameLog log_; ///< Of the frame that is running; it has no spans between frames.
    FrameNumber frame_ = 0;
    bool spanAssumed_ = false; ///< Something happened before the frame's first phase was announced.
    StateTracker tracker_;
    std::array<KnownCallList, callbackCount> callLists_;
    std::vector<std::uint32_t> callListScratch_;
    CallSite lastMarked_;
    std::unordered_map<Seq, std::size_t> hazards_;       ///< Indexes in the history's problems.
    std::unordered_map<std::string, std::size_t> sites_; ///< The same, for other warnings and errors.
};

} // namespace fw
