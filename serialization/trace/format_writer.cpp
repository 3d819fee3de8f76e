#include "serialization/trace/format_writer.h"

#include "core/base/overloaded.h"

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
    values_.emplace(world, [this](const ValuesRecord& record) {
        write(record, next_);
        ++next_.seq;
        output_.flushIfFull();
    });
}

void FormatWriter::introduce(const Introduction& introduction) {
    if (introduction.object >= ids_.size()) {
        ids_.resize(introduction.object + 1);
    }
    ids_[introduction.object] = introduction.id;
}

void FormatWriter::phaseBegan(const PhaseStart& start) {
    if (values_) {
        values_->phaseBegins(start.phase);
        endPhase();
    }
    next_.frame = start.frame;
    next_.phase = start.phase;
}

void FormatWriter::frameEnded(const FrameEnd& /*end*/) {
    if (values_) {
        values_->frameEnds();
        endFrame();
    }
}

void FormatWriter::record(const Record& record) {
    if (!values_) {
        return;
    }
    if (const auto* transition = std::get_if<TransitionRecord>(&record.what)) {
        values_->transitioned(*transition);
    }
    write(renumbered(record));
    output_.flushIfFull();
}

Record FormatWriter::renumbered(Record record) {
    numbers_.add(record.seq, next_.seq);
    record.seq = next_.seq++;
    const auto follow = [this](Seq& link) { link = link == noSeq ? noSeq : numbers_.find(link); };
    std::visit(Overloaded{[&](CallRecord& it) { follow(it.inside), follow(it.cause); },
                          [&](RequestRecord& it) { follow(it.by); }, [&](TransitionRecord& it) { follow(it.cause); },
                          [&](MessageRecord& it) { follow(it.by), follow(it.cause); }},
               record.what);
    return record;
}

void FormatWriter::note(const Note& note) {
    if (const auto* repeat = std::get_if<note::HazardRepeated>(&note.what)) {
        output_.countRepeat(numbers_.find(repeat->first));
    } else if (values_) {
        values_->note(note);
    }
}

void FormatWriter::moved(Seq /*before*/, Serial object, const Transform& transform) {
    if (values_) {
        values_->moved(object, transform);
    }
}

Result<void> FormatWriter::finish() {
    if (std::exchange(finished_, true)) {
        return {};
    }
    values_.reset();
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
