#include "serialization/trace/format_writer.h"

#include "core/base/overloaded.h"
#include "core/scene/references.h"
#include "serialization/trace/trace_fields.h"

namespace fw {
namespace {

template <class What>
concept ChangesValues = requires(ValueChanges& values, What what) {
    values.noted(noObject, what);
};

} // namespace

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

void FormatWriter::runBegan(const std::shared_ptr<const Profile>& profile) {
    profile_ = profile;
    values_.emplace(profile);
    writeProfile(takeStamp());
}

void FormatWriter::sceneEntered(const std::shared_ptr<const Scene>& scene) {
    if (values_) {
        for (const Prefab& prefab : scene->prefabs) {
            writePrefab(prefab, takeStamp());
        }
        SceneChange change{scene->pathInProject, {}};
        for (const SceneObject& object : scene->objects) {
            if (const auto use = idUses_.find(object.id); use != idUses_.end() && use->second.isAlive) {
                change.kept.emplace_back(object.id);
            }
        }
        // The first scene's path is left out, so that a scene gives the same trace under any name.
        writeScene(scene->settings, std::exchange(hasScene_, true) ? &change : nullptr, takeStamp());
    }
}

FormatWriter::Stamp FormatWriter::takeStamp() {
    writePendingPhase();
    return {next_.seq++, next_.frame, next_.phase};
}

void FormatWriter::writePendingPhase() {
    if (const auto start = std::exchange(pendingPhase_, std::nullopt)) {
        writePhase(start->camera, std::exchange(idlePhases_, {}), takeStamp());
    }
}

void FormatWriter::skipPendingPhase() {
    if (const auto start = std::exchange(pendingPhase_, std::nullopt)) {
        idlePhases_.emplace_back(profile_->nameOf(start->phase));
    }
}

void FormatWriter::introduce(const Introduction& introduction) {
    if (values_) {
        ids_.resize(std::max<std::size_t>(ids_.size(), introduction.object + std::size_t{1}));
        if (ids_[introduction.object].empty() && prefabOfSpawnedId(introduction.id).empty()) {
            IdUse& use = idUses_[introduction.id];
            if (use.count > 0) {
                ids_[use.object] = earlierId(introduction.id, use.count);
            }
            use = {introduction.object, use.count + 1, true};
        }
        ids_[introduction.object] = introduction.id;
        values_->introduce(introduction);
        write(introduction, takeStamp());
        output_.flushIfFull();
    }
}

void FormatWriter::write(const Introduction& introduction, const Stamp& stamp) {
    if (introduction.transform) {
        write(ValuesRecord{.object = introduction.object, .values = valuesOf(*introduction.transform)}, stamp);
    }
    for (int index = 0; introduction.origin && index < std::ssize(introduction.origin->components); ++index) {
        const ComponentData& component = introduction.origin->components[static_cast<std::size_t>(index)];
        if (const ValuesRecord record{introduction.object, index, component.type, noSeq,
                                      valuesOf(profile(), component)};
            !record.empty()) {
            write(record, stamp);
        }
    }
}

void FormatWriter::phaseBegan(const PhaseStart& start) {
    if (values_) {
        skipPendingPhase();
        pendingPhase_ = start;
        next_.frame = start.frame;
        next_.phase = start.phase;
        if (start.camera != noObject) {
            writePendingPhase();
        }
    }
}

void FormatWriter::frameEnded(const FrameEnd& end) {
    if (values_) {
        for (ValuesRecord& record : values_->endFrame()) {
            writeValues(std::move(record));
        }
        skipPendingPhase();
        writeFrameEnd(end, std::exchange(idlePhases_, {}), takeStamp());
        recentNumbers_[1] = std::exchange(recentNumbers_[0], {});
        output_.flushIfFull();
    }
}

void FormatWriter::record(const Record& record) {
    if (!values_) {
        return;
    }
    Record numbered = record;
    numbered.seq = takeStamp().seq;
    recentNumbers_[0].add(record.seq, numbered.seq);
    const auto follow = [this](Seq& link) { link = numberOf(link); };
    const auto keepNumberIf = [&](bool lasts) {
        if (lasts) {
            lastingNumbers_.emplace(record.seq, numbered.seq);
        }
    };
    std::visit(Overloaded{[&](CallRecord& it) { follow(it.inside), follow(it.cause); },
                          [&](RequestRecord& it) { follow(it.by), keepNumberIf(it.due.has_value()); },
                          [&](MessageRecord& it) { follow(it.by), follow(it.cause), keepNumberIf(it.hazard); },
                          [&](TransitionRecord& it) {
                              follow(it.cause);
                              if (it.transition == TransitionRole::Destroyed) {
                                  forget(it.object);
                              }
                          }},
               numbered.what);
    write(numbered);
    output_.flushIfFull();
}

void FormatWriter::forget(Serial object) {
    values_->forget(object);
    if (const auto use = idUses_.find(ObjectId(idOf(object))); use != idUses_.end()) {
        use->second.isAlive = false;
    }
}

Seq FormatWriter::numberOf(Seq record) const {
    if (record == noSeq) {
        return noSeq;
    }
    const auto lasting = lastingNumbers_.find(record);
    return lasting != lastingNumbers_.end() ? lasting->second
                                            : std::max(recentNumbers_[0].find(record), recentNumbers_[1].find(record));
}

void FormatWriter::note(Note note) {
    if (!values_) {
        return;
    }
    if (const auto* repeat = std::get_if<note::HazardRepeated>(&note.what)) {
        output_.countRepeat(numberOf(repeat->first));
    } else if (const auto* ended = std::get_if<note::RequestEnded>(&note.what)) {
        if (const auto number = lastingNumbers_.extract(ended->request)) {
            recentNumbers_[0].add(number.key(), number.mapped());
        }
    }
    std::visit(
        [&]<class What>(What& what) {
            if constexpr (ChangesValues<What>) {
                writeValues(values_->noted(note.object, std::move(what)));
            } else if (!std::holds_alternative<note::Appeared>(note.what)) { // In a trace, its first mention says that.
                writeNote(note, takeStamp());
            }
        },
        note.what);
}

void FormatWriter::moved(Seq /*before*/, Serial object, const Transform& transform, TransformParts parts, Seq by) {
    if (values_) {
        writeValues(values_->moved(object, transform, parts, by));
    }
}

void FormatWriter::writeValues(ValuesRecord record) {
    if (record.empty()) {
        return;
    }
    record.by = numberOf(record.by);
    // In parts, so that a large table makes no line that is too long to read.
    constexpr std::size_t mostValues = 1000;
    if (record.values.size() <= mostValues) {
        write(record, takeStamp());
    } else {
        const Fields all = std::exchange(record.values, {});
        for (std::size_t first = 0; first < all.size(); first += mostValues) {
            const auto part = std::span(all).subspan(first, std::min(mostValues, all.size() - first));
            record.values.assign(part.begin(), part.end());
            write(record, takeStamp());
        }
    }
    output_.flushIfFull();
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

} // namespace fw
