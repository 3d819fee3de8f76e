#pragma once

#include "serialization/trace/seq_map.h"
#include "serialization/trace/trace_output.h"
#include "serialization/trace/trace_writer.h"
#include "serialization/trace/value_changes.h"

#include <array>

namespace fw {

/// What the writers of all formats share: objects' ids, the counting of hazards, the records of values, and the
/// numbering. Every line of the JSON Lines format takes a number, so that a record has the same one in all formats.
class FormatWriter : public TraceWriter {
public:
    explicit FormatWriter(std::ostream& out) : output_(out) {}

    [[nodiscard]] Detail detail() const final { return Detail::Everything; }
    void runBegan(const std::shared_ptr<const Profile>& profile) final;
    void sceneEntered(const std::shared_ptr<const Scene>& scene) final;
    void introduce(const Introduction& introduction) final;
    void phaseBegan(const PhaseStart& start) final;
    void frameEnded(const FrameEnd& end) final;
    void record(const Record& record) final;
    void note(Note note) final;
    void moved(Seq before, Serial object, const Transform& transform, TransformParts parts, Seq by) final;
    Result<void> finish() final;

protected:
    /// What every line begins with.
    struct Stamp {
        Seq seq = 0;
        FrameNumber frame = 0;
        PhaseId phase;
    };

    /// Of any scene but the first.
    struct SceneChange {
        std::string path;
        ValueList kept; ///< The ids of its objects that survivors have.
    };

    // These get the trace's numbers.
    virtual void write(const Record& record) = 0;
    virtual void write(const ValuesRecord& record, const Stamp& stamp) = 0;
    /// By default, the object's first values.
    virtual void write(const Introduction& introduction, const Stamp& stamp);
    /// One that gives no values. Its links are the source's: see `numberOf`.
    virtual void writeNote(const Note& /*note*/, const Stamp& /*stamp*/) {}
    virtual void writeProfile(const Stamp& /*stamp*/) {}
    virtual void writePrefab(const Prefab& /*prefab*/, const Stamp& /*stamp*/) {}
    virtual void writeScene(const Settings& /*settings*/, const SceneChange* /*change*/, const Stamp& /*stamp*/) {}
    // A phase is written only if something follows in it. `idle` names the phases since the last that was.
    virtual void writePhase(Serial /*camera*/, const ValueList& /*idle*/, const Stamp& /*stamp*/) {}
    virtual void writeFrameEnd(const FrameEnd& /*end*/, const ValueList& /*idle*/, const Stamp& /*stamp*/) {}
    virtual void writeEnd() {}

    /// The trace's number of a record that can still be a cause.
    [[nodiscard]] Seq numberOf(Seq record) const;
    [[nodiscard]] TraceOutput& output() { return output_; }
    [[nodiscard]] const Profile& profile() const { return *profile_; }
    [[nodiscard]] std::string_view idOf(Serial serial) const;

private:
    /// For the next line. It first writes the running phase, if that is yet to be done.
    [[nodiscard]] Stamp takeStamp();
    void writePendingPhase();
    void skipPendingPhase();
    void writeValues(ValuesRecord record);
    void forget(Serial object);

    TraceOutput output_;
    std::shared_ptr<const Profile> profile_;
    std::optional<ValueChanges> values_; ///< From the run's beginning until it is finished.
    Stamp next_;
    std::optional<PhaseStart> pendingPhase_;
    ValueList idlePhases_;
    // From the source's numbers to the trace's. Old ones are dropped, so that a trace of any length streams.
    std::array<SeqMap, 2> recentNumbers_;         ///< Of this frame and the one before.
    std::unordered_map<Seq, Seq> lastingNumbers_; ///< Of pending requests and of hazards.
    struct IdUse {
        Serial object = noObject; ///< The latest.
        int count = 0;
        bool isAlive = false;
    };
    std::vector<ObjectId> ids_;
    std::unordered_map<ObjectId, IdUse> idUses_; ///< Not of spawns, whose numbers never come again.
    bool hasScene_ = false;
    bool finished_ = false;
};

[[nodiscard]] std::unique_ptr<TraceWriter> makeJsonlWriter(std::ostream& out);
[[nodiscard]] std::unique_ptr<TraceWriter> makeTextWriter(std::ostream& out);
[[nodiscard]] std::unique_ptr<TraceWriter> makePerfettoWriter(std::ostream& out);

/// A message's `kind`.
[[nodiscard]] std::string_view kindName(Severity severity);

} // namespace fw
