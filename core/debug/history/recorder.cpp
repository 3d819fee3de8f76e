#include "core/debug/history/recorder.h"

#include <algorithm>
#include <iterator>

namespace fw {
namespace {

// A concept, since GCC 12 takes a requires-expression in a lambda to be false if it names a member.
template <class What>
concept ChangesState = requires(StateTracker& tracker, What what) {
    tracker.noted(noObject, what);
};

template <class... Items>
std::size_t shrinkAndMeasure(std::vector<Items>&... lists) {
    (lists.shrink_to_fit(), ...);
    return ((lists.size() * sizeof(Items)) + ...);
}

} // namespace

Recorder::Recorder(History& history) : history_(history), tracker_(history.present_, history.objects_, log_) {
    if (history.profile_) {
        tracker_.setProfile(*history.profile_);
    }
}

void Recorder::runBegan(const std::shared_ptr<const Profile>& profile) {
    history_.profile_ = profile;
    tracker_.setProfile(*profile);
}

void Recorder::sceneEntered(const std::shared_ptr<const Scene>& scene) {
    const auto& before = enteredScenes_.empty() ? history_.scenes_ : enteredScenes_;
    const Position from = before.empty() || log_.spans.empty() ? Position{frame_, 0, 0} : log_.endPosition(frame_);
    const auto request = sceneRequestDue();
    EnteredScene entered{scene, from, log_.end, request,
                         history_.info(request ? request->request.caller : noObject).name};
    if (!before.empty()) {
        entered.earlier = before.back().earlier;
        entered.earlier.insert(entered.earlier.begin(), before.back().scene);
        std::erase_if(entered.earlier,
                      [&](const auto& it) { return it->prefabs.empty() || it->pathInProject == scene->pathInProject; });
    }
    enteredScenes_.push_back(std::move(entered));
}

/// The last that is due in this frame, whether or not the source has ended it yet.
std::shared_ptr<const PendingRequest> Recorder::sceneRequestDue() const {
    std::shared_ptr<const PendingRequest> last;
    const auto consider = [&](const std::shared_ptr<const PendingRequest>& it) {
        if (it->request.request == RequestRole::LoadScene && it->due.frame <= frame_ &&
            (!last || it->seq > last->seq)) {
            last = it;
        }
    };
    for (const auto& [seq, request] : history_.present_.queue()) {
        consider(request);
    }
    for (const Change& change : log_.changes) {
        if (const auto* queued = std::get_if<change::Queue>(&change.what)) {
            consider(queued->request);
        }
    }
    return last;
}

void Recorder::introduce(const Introduction& introduction) {
    auto& objects = history_.objects_;
    objects.resize(std::max<std::size_t>(objects.size(), introduction.object + std::size_t{1}));
    std::unique_ptr<ObjectInfo>& info = objects[introduction.object];
    if (!info) {
        info = std::make_unique<ObjectInfo>();
        info->id = introduction.id;
        if (const auto& scenes = enteredScenes_.empty() ? history_.scenes_ : enteredScenes_; !scenes.empty()) {
            info->scene = scenes.back().scene;
        }
        // An engine may use an id again. The key must then point into the later object's info.
        info->predecessor = history_.find(info->id);
        history_.serials_.erase(info->id);
        history_.serials_.emplace(info->id, introduction.object);
    }
    info->name = introduction.name;
    info->origin = introduction.origin;
    info->prefab = introduction.prefab;
    info->firstFlag = introduction.enabled;
    info->canvas = introduction.canvas;
    if (!info->firstTransform) {
        info->firstTransform = introduction.transform;
        history_.hasTransforms_ |= introduction.transform.has_value();
        if (history_.present_.object(introduction.object).status.life != Life::Unborn) {
            tracker_.setTime(frame_, log_.end);
            tracker_.giveFirstTransform(introduction.object);
        }
    }
}

void Recorder::phaseBegan(const PhaseStart& start) {
    if (log_.spans.empty()) {
        frame_ = start.frame;
        log_.first = log_.end = start.seq;
    } else {
        endPhase();
    }
    rounds_.resize(history_.profile_->phases.size());
    log_.spans.push_back({start.phase, rounds_[start.phase.index]++, start.camera, start.seq, start.seq});
    if (start.phase == PhaseRole::State) {
        tracker_.setTime(frame_, start.seq);
        tracker_.statePhaseBegan();
    }
}

void Recorder::endPhase() {
    tracker_.setTime(frame_, log_.end);
    tracker_.adoptOrphans();
}

void Recorder::frameEnded(const FrameEnd& end) {
    endPhase();
    for (const PhaseSpan& span : log_.spans) {
        rounds_[span.phase.index] = 0;
    }
    std::ranges::move(std::exchange(enteredScenes_, {}), std::back_inserter(history_.scenes_));
    log_.seconds = end.seconds;
    log_.fixedSteps = end.fixedSteps;
    log_.droppedFixedSteps = end.droppedFixedSteps;
    log_.cutShort = end.cutShort;
    for (const Change& change : log_.changes) {
        log_.spans[change.at.span].idle = false;
    }
    for (const MoveLog::Run& run : log_.moves.all().runs) {
        log_.spans[run.at.span].idle = false;
    }
    log_.lastSerial = history_.lastSerial();
    keepRunMoves();
    log_.moves.shrinkToFit();
    log_.fields.shrinkToFit();
    log_.packed.shrinkToFit();
    log_.effects.shrinkToFit();
    log_.bytes +=
        sizeof(FrameLog) + log_.moves.bytes() + log_.fields.bytes() + log_.packed.bytes().size() +
        shrinkAndMeasure(log_.spans, log_.markers, log_.entries, log_.runPositions, log_.changes, log_.notes, log_.runs,
                         log_.transitions, log_.writers[0], log_.writers[1], log_.writers[2], log_.ended);
    history_.bytes_ += log_.bytes;
    history_.numbers_.push_back(frame_);
    const FrameLog& kept = history_.frames_.emplace_back(std::exchange(log_, {}));
    // The next frame is most likely much the same.
    log_.spans.reserve(kept.spans.size());
    log_.moves.reserveLike(kept.moves);
    log_.fields.reserveLike(kept.fields);
    log_.runPositions.reserve(kept.runPositions.size());
    history_.addShortcuts();
}

void Recorder::keepRunMoves() {
    if (runMoves_.empty()) {
        return;
    }
    log_.runMoves = history_.frames_.empty() ? nullptr : history_.frames_.back().runMoves;
    if (!log_.runMoves || *log_.runMoves != runMoves_) {
        log_.runMoves = std::make_shared<const std::vector<KeptMove>>(runMoves_);
        log_.bytes += runMoves_.size() * sizeof(KeptMove);
    }
    runMoves_.clear();
}

void Recorder::append(Seq seq, LogEntry::Kind kind, std::size_t index, bool isOutermost) {
    PhaseSpan& span = log_.spans.back();
    const auto spanIndex = static_cast<std::uint32_t>(log_.spans.size() - 1);
    const LogEntry& entry = log_.entries.emplace_back(
        LogEntry{seq, spanIndex, span.calls, static_cast<std::uint32_t>(index), kind, isOutermost});
    span.calls += log_.outermostCalls(entry);
    span.idle = false;
    span.end = log_.end = seq + log_.recordCount(entry);
    tracker_.setTime(frame_, log_.end);
}

void Recorder::calls(const CallRun& run) {
    if (run.count == 0) {
        return;
    }
    callLists_.resize(history_.profile_->callbacks.size());
    KnownCallList& known = callLists_[run.callback.index];
    if (known.callList != run.list) {
        known.stored = std::make_shared<const StoredCallList>(run.list, known.stored, known.callList, callListScratch_);
        known.callList = run.list;
        log_.bytes += known.stored->bytes();
        history_.callLists_.put(known.stored, known.callList);
    }
    log_.runs.push_back({known.stored, run.first, run.count, run.camera, run.callback,
                         static_cast<std::uint32_t>(runMoves_.size()), static_cast<std::uint32_t>(run.moves.size())});
    append(run.seq, LogEntry::Kind::Run, log_.runs.size() - 1);
    const Source* source = nullptr;
    std::uint32_t number = 0;
    for (const RunMove& move : run.moves) {
        if (std::exchange(source, move.source) != move.source) {
            const auto [known, isNew] = moveSourceNumbers_.try_emplace(source);
            number = known->second = isNew ? numberOf(*source) : known->second;
        }
        runMoves_.push_back({move.call, move.object, number});
        log_.runPositions.push_back(move.position);
    }
}

std::uint32_t Recorder::numberOf(const Source& source) {
    if (source.empty()) {
        return 0;
    }
    const auto key = std::tie(source.line, source.rule, source.file);
    auto known = sourceNumbers_.find(key);
    if (known == sourceNumbers_.end()) {
        known = sourceNumbers_.emplace(key, static_cast<std::uint32_t>(history_.sources_.size())).first;
        history_.sources_.push_back(source);
    }
    return known->second;
}

void Recorder::keepWriter(const note::Writer& writer) {
    const std::uint32_t source = numberOf(writer.source);
    const auto key = std::tie(source, writer.relative, writer.byEngine);
    auto known = writerNumbers_.find(key);
    if (known == writerNumbers_.end()) {
        known = writerNumbers_.emplace(key, static_cast<std::uint32_t>(history_.writers_.size())).first;
        history_.writers_.push_back(writer);
    }
    const bool namesCall = writer.by != noSeq && std::in_range<std::int32_t>(writer.by - log_.first);
    const std::int32_t by = namesCall ? static_cast<std::int32_t>(writer.by - log_.first) : KeptWriter::noCall;
    const std::array lengths{log_.moves.flipCount(), log_.changes.size(), log_.fields.bytes()};
    for (std::size_t index = 0; index < lengths.size(); ++index) {
        std::vector<KeptWriter>& list = log_.writers.at(index);
        if (!list.empty() && list.back().offset == lengths.at(index)) {
            list.pop_back(); // It wrote nothing to this log.
        }
        if (list.empty() || list.back().writer != known->second || list.back().by != by) {
            list.push_back({static_cast<std::uint32_t>(lengths.at(index)), known->second, by});
        }
    }
}

void Recorder::record(const Record& record) {
    std::visit([&](const auto& what) { add(record, what); }, record.what);
}

template <class What>
void Recorder::keepWhole(const Record& record, const What& what, bool isOutermost) {
    append(record.seq, LogEntry::kindOf<What>, log_.keepWhole(objectOf(record), what), isOutermost);
}

void Recorder::add(const Record& record, const CallRecord& call) {
    const Profile& profile = *history_.profile_;
    const EngineEvent* known = call.event.empty() ? nullptr : profile.findEvent(call.event);
    const auto event = known == nullptr ? 0 : known - profile.events.data() + 1;
    if ((call.event.empty() || (known != nullptr && std::in_range<std::uint8_t>(event))) && call.value.empty() &&
        call.sender == noObject && call.slot < 0 && call.key.empty() && !call.mouse && call.other == noObject &&
        call.byEngine.empty()) {
        const LogEntry::PlainCall plain{call.inside,
                                        call.cause,
                                        call.site,
                                        call.camera,
                                        call.callback,
                                        call.enabled,
                                        static_cast<std::uint8_t>(event),
                                        numberOf(call.source)};
        append(record.seq, LogEntry::Kind::PlainCall, log_.keep(record.seq, plain), call.inside == noSeq);
    } else {
        keepWhole(record, call, call.inside == noSeq);
        addMarker(record.seq, call);
    }
    if (call.callback == CallbackRole::Task) {
        log_.markers.push_back({Marker::Kind::Alarm, call.callback, call.site.object, record.seq});
    }
    addEffect(call.cause, record.seq);
}

void Recorder::add(const Record& record, const RequestRecord& request) {
    keepWhole(record, request);
    addEffect(request.by, record.seq);
    tracker_.requested(record, request);
}

void Recorder::add(const Record& record, const TransitionRecord& transition) {
    log_.transitions.push_back(transition);
    append(record.seq, LogEntry::Kind::Transition, log_.transitions.size() - 1);
    addEffect(transition.cause, record.seq);
    tracker_.transitioned(record.seq, transition);
}

void Recorder::add(const Record& record, const MessageRecord& message) {
    keepWhole(record, message);
    addEffect(message.by, record.seq);
    addEffect(message.cause, record.seq);
    history_.messages_.push_back(record.seq);
    if (message.severity == Severity::Log) {
        log_.markers.push_back({Marker::Kind::Log, {}, message.object, record.seq});
        return;
    }
    const auto kind = message.severity == Severity::Error ? Marker::Kind::Error : Marker::Kind::Warning;
    log_.markers.push_back({kind, {}, message.object, record.seq});
    history_.problems_.add(record, history_.info(message.object), history_.profile_->nameOf(record.phase));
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
        log_.markers.push_back({kind, call.callback, call.site.object, seq});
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
    log.effects.add(cause, effect);
    log.bytes += sizeof(EffectList::Link);
    history_.bytes_ += earlier ? sizeof(EffectList::Link) : 0;
}

void Recorder::note(Note note) {
    tracker_.setTime(frame_, note.before);
    if (const auto* repeat = std::get_if<note::HazardRepeated>(&note.what)) {
        history_.problems_.add(*repeat);
    } else if (const auto* sketched = std::get_if<note::Sketched>(&note.what)) {
        log_.bytes += sizeof(Sketch) + sketched->sketch->text.size();
    } else if (const auto* writer = std::get_if<note::Writer>(&note.what)) {
        keepWriter(*writer);
    }
    std::visit(
        [&]<class What>(What& what) {
            if constexpr (std::is_constructible_v<decltype(KeptNote::what), What>) {
                log_.notes.push_back({tracker_.now(), note.object, what});
            }
            if constexpr (ChangesState<What>) {
                tracker_.noted(note.object, std::move(what));
            }
        },
        note.what);
}

} // namespace fw
