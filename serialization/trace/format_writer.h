#pragma once

#include "serialization/trace/trace_output.h"
#include "serialization/trace/trace_writer.h"

namespace fw {

/// What the writers of all formats share: the names of objects and types, and the counting of hazards.
class FormatWriter : public TraceWriter {
public:
    explicit FormatWriter(std::ostream& out) : output_(out) {}

    void runBegan(const World& world, const std::shared_ptr<const Scene>& scene) override;
    void introduce(const Introduction& introduction) override;
    void record(const Record& record) final;
    void note(const Note& note) override;
    Result<void> finish() final;

protected:
    virtual void write(const Record& record) = 0;
    virtual void writeEnd() {}

    [[nodiscard]] TraceOutput& output() { return output_; }
    [[nodiscard]] std::string_view idOf(Serial serial) const;
    [[nodiscard]] std::string_view typeName(std::uint16_t type) const;

private:
    TraceOutput output_;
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
