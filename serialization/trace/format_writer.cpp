#include "serialization/trace/format_writer.h"

#include <array>

namespace fw {

std::span<const std::string_view> namesOf(TraceFormat /*format*/) {
    static constexpr std::array<std::string_view, 3> names{"jsonl", "text", "perfetto"};
    return names;
}

std::unique_ptr<TraceWriter> makeTraceWriter(TraceFormat format, std::ostream& out) {
    switch (format) {
    case TraceFormat::Text:
        return makeTextWriter(out);
    case TraceFormat::Perfetto:
        return makePerfettoWriter(out);
    default:
        return makeJsonlWriter(out);
    }
}

std::string_view kindName(Severity severity) {
    return severity == Severity::Log ? "log" : severity == Severity::Warning ? "warning" : "error";
}

void FormatWriter::runBegan(const World& world, const std::shared_ptr<const Scene>& /*scene*/) {
    for (const ComponentType& type : world.registry().types()) {
        typeNames_.push_back(type.name);
    }
}

void FormatWriter::introduce(const Introduction& introduction) {
    if (introduction.object >= ids_.size()) {
        ids_.resize(introduction.object + 1);
    }
    ids_[introduction.object] = introduction.id;
}

void FormatWriter::record(const Record& record) {
    if (!finished_) {
        write(record);
        output_.flushIfFull();
    }
}

void FormatWriter::note(const Note& note) {
    if (const auto* repeat = std::get_if<note::HazardRepeated>(&note.what)) {
        output_.countRepeat(repeat->first);
    }
}

Result<void> FormatWriter::finish() {
    if (std::exchange(finished_, true)) {
        return {};
    }
    writeEnd();
    return output_.finish();
}

std::string_view FormatWriter::idOf(Serial serial) const {
    return serial < ids_.size() ? ids_[serial] : std::string_view();
}

std::string_view FormatWriter::typeName(std::uint16_t type) const {
    return type < typeNames_.size() ? typeNames_[type] : std::string_view();
}

} // namespace fw
