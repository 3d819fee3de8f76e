#include "core/debug/history/recorder.h"

#include "core/base/overloaded.h"
#include "core/debug/history/component_state.h"
#include "core/debug/history/stored_call_list.h"

#include <algorithm>

namespace fw {
namespace {

/// About what a node of a map takes, with its first allocation.
constexpr std::size_t effectListBytes = 112;

template <class... Items>
std::size_t shrinkAndMeasure(std::vector<Items>&... lists) {
    (lists.shrink_to_fit(), ...);
    return ((lists.size() * sizeof(Items)) + ...);
}

std::string displayNameOf(const Introduction& introduction) {
    if (introduction.origin == nullptr || introduction.origin->name.empty()) {
        return introduction.id;
    }
    const bool spawnedRoot = !introduction.prefab.empty() && introduction.id.find('/') == std::string::npos;
    return introduction.origin->name + (spawnedRoot ? "#" + std::to_string(introduction.spawnNumber) : "");
}

} // namespace

Recorder::Recorder(History& history) : history_(history), tracker_(history.present_, history.objects_, log_) {}

void Recorder::runBegan(const World& world, const std::shared_ptr<const Scene>& scene) {
    history_.scene_ = scene;
    history_.registry_ = &world.registry();
    history_.serials_.reserve(scene->objects.size());
    for (const ComponentType& type : world.registry().types()) {
        history_.typeNames_.push_back(type.name);
    }
}

void Recorder::introduce(const Introduction& introduction) {
    auto added = std::make_unique<ObjectInfo>();
    added->id = introduction.id;
    added->name = displayNameOf(introduction);
    added->origin = introduction.origin;
    added->prefab = introduction.prefab;
    if (added->prefab.empty() && added->origin != nullptr) {
        const std::size_t slash = added->id.find('/');
        added->prefab = slash == std::string::npos || !added->origin->prefab.empty()
                            ? added->origin->prefab
                            : history_.info(history_.find(std::string_view(added->id).substr(0, slash))).prefab;
    }
    // Another engine may use an id again. The key must then point into the later object's info.
    history_.serials_.erase(added->id);
    history_.serials_.emplace(added->id, introduction.object);
    history_.objects_.resize(std::max<std::size_t>(history_.objects_.size(), introduction.object + std::size_t{1}));
    history_.objects_[introduction.object] = std::move(added);
}

std::uint16_t Recorder::typeIndex(std::string_view name) {
    auto& names = history_.typeNames_;
    const auto index = static_cast<std::size_t>(std::find(names.begin(), names.end(), name) - names.begin());
    if (index == names.size() && index < std::numeric_limits<std::uint16_t>::max()) {
        names.emplace_back(name);
    }
    return static_cast<std::uint16_t>(index);
}

void Recorder::openFrame(Seq seq) {
    if (log_.spans.empty()) {
        const bool first = history_.frames_.empty();
        phaseBegan({first ? 0 : frame_ + 1, first ? Phase::Load : Phase::Between, 0, noObject, seq});
        spanAssumed_ = true;
    }
}

void Recorder::phaseBegan(const PhaseStart& start) {
    if (std::exchange(spanAssumed_, false) && log_.spans.back().phase == start.phase) {
        return;
    }
    if (log_.spans.empty()) {
        frame_ = start.frame;
        log_.first = log_.end = start.seq;
    }
    log_.spans.push_back({start.phase, start.round, start.camera, start.seq, start.seq, 0, true, {}});
    if (start.phase == Phase::State) {
        tracker_.setTime(frame_, start.seq);
        tracker_.stateBegan();
    }
}

void Recorder::frameEnded(const FrameEnd& end) {
    openFrame(end.seq);
    spanAssumed_ = false;
    log_.seconds = end.seconds;
    log_.fixedSteps = end.fixedSteps;
    log_.droppedFixedSteps = end.droppedFixedSteps;
    for (const Change& change : log_.changes) {
        log_.spans[change.at.span].idle = false;
    }
    for (const MoveLog::Run& run : log_.moves.all().runs) {
        log_.spans[run.at.span].idle = false;
    }
    log_.moves.shrinkToFit();
    log_.bytes += sizeof(FrameLog) + log_.moves.bytes() +
                  shrinkAndMeasure(log_.spans, log_.markers, log_.entries, log_.changes, log_.remarks, log_.ended);
    history_.bytes_ += log_.bytes;
    history_.numbers_.push_back(frame_);
    const FrameLog& kept = history_.frames_.emplace_back(std::exchange(log_, {}));
    // The next frame is most likely much the same.
    log_.spans.reserve(kept.spans.size());
    log_.moves.reserveLike(kept.moves);
    history_.addShortcuts();
}

void Recorder::append(Seq seq, decltype(LogEntry::what) what) {
    openFrame(seq);
    PhaseSpan& span = log_.spans.back();
    const auto spanIndex = static_cast<std::uint32_t>(log_.spans.size() - 1);
    const LogEntry& entry = log_.entries.emplace_back(LogEntry{seq, spanIndex, span.calls, std::move(what)});
    span.calls += entry.outermostCalls();
    span.idle = false;
    span.end = log_.end = seq + entry.recordCount();
    tracker_.setTime(frame_, log_.end);
}

void Recorder::calls(const CallRun& run) {
    if (run.count == 0) {
        return;
    }
    KnownCallList& known = callLists_[static_cast<std::size_t>(run.callback)];
    if (known.callList != run.callList) {
        known.stored =
            std::make_shared<const StoredCallList>(run.callList, known.stored, known.callList, callListScratch_);
        known.callList = run.callList;
        log_.bytes += known.stored->bytes();
        history_.callLists_->put(known.stored, known.callList);
    }
    append(run.seq, LogEntry::Run{known.stored, run.first, run.count, run.camera, run.callback});
}

void Recorder::record(const Record& record) {
    std::visit([&](const auto& what) { add(record, what); }, record.what);
}

void Recorder::keepWhole(const Record& record, std::size_t extraBytes) {
    append(record.seq, std::make_shared<const Record>(record));
    log_.bytes += sizeof(Record) + extraBytes;
}

void Recorder::add(const Record& record, const CallRecord& call) {
    const auto& events = LogEntry::plainEvents;
    const auto event = static_cast<std::uint8_t>(std::find(events.begin(), events.end(), call.event) - events.begin());
    if (event < events.size() && call.value.empty() && call.sender == noObject && call.slot < 0 && call.key.empty() &&
        !call.mouse && call.other == noObject) {
        append(record.seq, LogEntry::PlainCall{call.inside, call.cause, call.site, call.camera, call.callback,
                                               call.enabled, event});
    } else {
        keepWhole(record, call.event.size() + heapBytes(call.value));
        addMarker(record.seq, call);
    }
    addEffect(call.cause, record.seq);
}

void Recorder::add(const Record& record, const RequestRecord& request) {
    keepWhole(record, request.event.size() + heapBytes(request.value));
    addEffect(request.by, record.seq);
    tracker_.requested(record, request);
}

void Recorder::add(const Record& record, const TransitionRecord& transition) {
    append(record.seq, transition);
    addEffect(transition.cause, record.seq);
    tracker_.transitioned(record.seq, transition);
}

void Recorder::add(const Record& record, const MessageRecord& message) {
    keepWhole(record, message.text.size());
    addEffect(message.by, record.seq);
    addEffect(message.cause, record.seq);
    history_.messages_.push_back(record.seq);
    if (message.severity == Severity::Log) {
        log_.markers.push_back({Marker::Kind::Log, message.object, record.seq});
        return;
    }
    const auto kind = message.severity == Severity::Error ? Marker::Kind::Error : Marker::Kind::Warning;
    log_.markers.push_back({kind, message.object, record.seq});
    addProblem(record, message);
}

void Recorder::addMarker(Seq seq, const CallRecord& call) {
    if (call.event.empty() && call.slot < 0 && call.other == noObject) {
        return;
    }
    const auto kind = !call.event.empty() ? Marker::Kind::Event
                      : call.slot >= 0    ? Marker::Kind::Alarm
                                          : Marker::Kind::Collision;
    // One delivery goes to each of the object's components in turn, and gets one marker.
    const CallSite last = std::exchange(lastMarked_, call.site);
    if (log_.markers.empty() || log_.markers.back().kind != kind || last.object != call.site.object ||
        last.component >= call.site.component) {
        log_.markers.push_back({kind, call.site.object, seq});
    }
}

void Recorder::addProblem(const Record& record, const MessageRecord& message) {
    auto& problems = history_.problems_;
    const ObjectInfo& object = history_.info(message.object);
    if (message.hazard) {
        hazards_.emplace(record.seq, problems.size());
    } else {
        // All instances of a prefab share their sites.
        const std::string owner =
            object.origin != nullptr && !object.prefab.empty() ? object.prefab + '/' + object.origin->id : object.id;
        const std::string site = message.source.empty() ? message.text : message.source.text();
        const auto [known, isNew] = sites_.emplace(message.code + '\n' + owner + '\n' + site, problems.size());
        if (!isNew) {
            ++problems[known->second].count;
            return;
        }
    }
    problems.push_back({record.seq, record.frame, record.phase, message, object.id, 1});
}

void Recorder::countRepeats(Seq hazard, std::uint64_t repeats) {
    if (const auto found = hazards_.find(hazard); found != hazards_.end()) {
        history_.problems_[found->second].count += repeats;
    }
}

void Recorder::addEffect(Seq cause, Seq effect) {
    if (cause == noSeq) {
        return;
    }
    const auto earlier = cause < log_.first ? history_.indexHolding(cause) : std::nullopt;
    if (cause < log_.first && !earlier) {
        return;
    }
    FrameLog& log = earlier ? history_.frames_[*earlier] : log_;
    std::vector<Seq>& effects = log.effects[cause];
    const std::size_t bytes = effects.empty() ? effectListBytes : 2 * sizeof(Seq);
    effects.push_back(effect);
    log.bytes += bytes;
    history_.bytes_ += earlier ? bytes : 0;
}

void Recorder::remark(Serial object, decltype(Remark::what) what) {
    log_.remarks.push_back({tracker_.now(), object, std::move(what)});
}

void Recorder::moved(Seq before, Serial object, const Transform& transform) {
    openFrame(before);
    tracker_.moved(before, object, transform);
}

void Recorder::note(const Note& note) {
    openFrame(note.before);
    tracker_.setTime(frame_, note.before);
    const auto sketched = [&](const note::Sketched& it) {
        log_.bytes += sizeof(Sketch) + it.sketch->text.size();
        remark(note.object, std::make_shared<const Sketch>(*it.sketch));
    };
    const auto eventEnded = [&](const note::EventEnded& it) {
        tracker_.noted(note.object, it);
        remark(note.object, it);
    };
    const auto repeated = [&](const note::HazardRepeated& it) {
        countRepeats(it.first, 1);
        remark(note.object, it);
    };
    const auto other = [&](const auto& it) {
        if constexpr (requires { tracker_.noted(noObject, it); }) {
            tracker_.noted(note.object, it);
        } else {
            remark(note.object, it);
        }
    };
    std::visit(Overloaded{sketched, eventEnded, repeated, other}, note.what);
}

} // namespace fw
