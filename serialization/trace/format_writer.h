#pragma once

#include "core/local/value_watcher.h"
#include "serialization/trace/seq_map.h"
#include "serialization/trace/trace_output.h"
#include "serialization/trace/trace_writer.h"

namespace fw {

/// What the writers of all formats share: the names of objects and types, the counting of hazards, and the records of
/// values. Those take numbers too, so a trace's `seq` runs ahead of the world's.
class FormatWriter : public TraceWriter {
public:
    explicit FormatWriter(std::ostream& out) : output_(out) {}

    void runBegan(const World& world, const std::shared_ptr<const Scene>& scene) override;
    void introduce(const Introduction& introduction) override;
    void phaseBegan(const PhaseStart& start) final;
    void frameEnded(const FrameEnd& end) final;
    void record(const Record& record) final;
    void note(const Note& note) override;
    void moved(Seq before, Serial object, const Transform& transform) final;
    [[nodiscard]] bool watchesValues() const final { return true; }
    Result<void> finish() final;

protected:
    /// What every record begins with.
    struct Stamp {
        Seq seq = 0;
        FrameNumber frame = 0;
        Phase phase = Phase::Load;
    };

    // Both get the trace's numbers.
    virtual void write(const Record& record) = 0;
    virtual void write(const ValuesRecord& record, const Stamp& stamp) = 0;
    virtual void endPhase() {}
    virtual void endFrame() {}
    virtual void writeEnd() {}

    [[nodiscard]] TraceOutput& output() { return output_; }
    [[nodiscard]] std::string_view idOf(Serial serial) const;
    [[nodiscard]] std::string_view typeName(std::uint16_t type) const;

private:
    [[nodiscard]] Record renumbered(Record record);

    TraceOutput output_;
    std::optional<ValueWatcher> values_; ///< From the run's beginning until it is finished.
    Stamp next_;
    SeqMap numbers_; ///< From the world's to the trace's.
    std::vector<ObjectId> ids_;
    std::vector<std::string> typeNames_;
    bool finished_ = false;
};

[[nodiscard]] std::unique_ptr<TraceWriter> makeJsonlWriter(std::ostream& out);
[[nodiscard]] std::unique_ptr<TraceWriter> makeTextWriter(std::ostream& out);
[[nodiscard]] std::unique_ptr<TraceWriter> makePerfettoWriter(std::ostream& out);

/// A message's `kind`.
[[nodiscard]] std::string_view kindName(Severity severity);

} // namespace fw
