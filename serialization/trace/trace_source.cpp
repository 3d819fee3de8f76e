#include "serialization/trace/trace_source.h"

#include "core/base/text.h"
#include "core/scene/hierarchy.h"
#include "serialization/trace/profile_json.h"
#include "serialization/trace/trace_fields.h"

#include <istream>

namespace fw {

Result<void> TraceSource::start(Observer& observer) {
    observer_ = &observer;
    events_.emplace(read_, *profile_, observer);
    advance();
    if (!hasLine_) {
        const auto faults = warnings();
        return failure(R"(not a trace: no line is a JSON object with a "kind" and a whole number for "frame")" +
                           (faults.empty() ? ""
                                           : " (line " + std::to_string(faults.front().line) + ": " +
                                                 faults.front().message + ")"),
                       lines_.fileName());
    }
    if (lines_.record()["kind"].text == "profile") {
        readProfile(lines_.record(), read_, *profile_);
        events_->expectNotes();
        advance();
    }
    observer.runBegan(profile_);
    nextFrame();
    return {};
}

void TraceSource::nextFrame() {
    frame_ = {.frame = lineFrame_};
    phase_.reset();
    for (; hasLine_ && lineFrame_ == frame_.frame; advance()) {
        readLine(lines_.record());
    }
    if (!phase_) {
        beginPhase(phaseNameOf({}));
    }
    if (!hasLine_ && lastEndedFrame_ != frame_.frame && (cutOff_ || lastEndedFrame_)) {
        frame_.cutShort = true;
        cutOff_ = cutOff_.value_or(
            lines_.here("the trace ends in the middle of frame " + std::to_string(frame_.frame), Severity::Warning));
    }
    frame_.seq = events_->nextSeq();
    observer_->frameEnded(frame_);
}

std::optional<StopReason> TraceSource::stopReason() const {
    return endMessage_.empty() ? std::nullopt : std::optional(StopReason{frame_.frame, endMessage_});
}

void TraceSource::goOnWith(std::unique_ptr<std::istream> in) {
    lines_.goOnWith(*in);
    in_ = std::move(in);
    lineFrame_ = frame_.frame + 1;
    advance();
}

std::vector<Diagnostic> TraceSource::warnings() const {
    std::vector<Diagnostic> all = read_.warnings();
    if (cutOff_) {
        all.push_back(*cutOff_);
    }
    return all;
}

void TraceSource::advance() {
    hasLine_ = false;
    while (!hasLine_) {
        switch (lines_.next()) {
        case TraceLines::Found::Record:
            if (lines_.record()["kind"].text == "end") {
                endMessage_ = traceWord(lines_.record()["message"]);
            } else {
                hasLine_ = readFrameNumber(lines_.record()["frame"]);
            }
            break;
        case TraceLines::Found::CutOff:
            cutOff_ = lines_.here("the trace is cut off in this line, and is shown up to there", Severity::Warning);
            break;
        case TraceLines::Found::BadLine:
            read_.warn("skipped this line: " + lines_.fault().message);
            break;
        case TraceLines::Found::End:
            return;
        }
    }
    const auto previous = std::exchange(lineSeq_, read_.integer(lines_.record()["seq"]));
    if (previous && lineSeq_ && *lineSeq_ - 1 != *previous && std::exchange(profile_->complete, false)) {
        read_.warn("the \"seq\" numbers show that lines are missing, so why tells only what the records show");
    }
}

bool TraceSource::readFrameNumber(const JsonNode& field) {
    const auto frame = traceInteger(field);
    if (!field || field.isNull()) {
        if (lines_.record()["kind"].text != "profile") {
            read_.warn("the record has no \"frame\", and is shown in frame " + std::to_string(lineFrame_));
        }
    } else if (!frame) {
        read_.warn("skipped this line: expected a whole number for \"frame\", found " + field.description());
        return false;
    } else if (*frame < lineFrame_ || *frame > highestTraceFrame) {
        const std::string fault = *frame < lineFrame_ ? " cannot follow frame " + std::to_string(lineFrame_)
                                                      : " is above the limit of " + countText(highestTraceFrame);
        read_.warn("frame " + std::to_string(*frame) + fault + "; the record is shown in frame " +
                   std::to_string(lineFrame_));
    } else {
        lineFrame_ = *frame;
    }
    return true;
}

void TraceSource::readLine(const JsonNode& line) {
    const std::string_view kind = line["kind"].text;
    if (kind == "profile") {
        read_.warn("skipped this line: a profile must be the trace's first record");
        return;
    }
    if (kind == "phase" || kind == "frame") {
        for (const JsonNode& idle : line["idle"]) {
            beginPhase(traceWord(idle));
        }
    }
    if (kind == "frame") {
        frame_.seconds = traceNumber(line["seconds"]).value_or(0);
        frame_.fixedSteps = read_.integer(line["fixedSteps"], std::numeric_limits<int>::max());
        frame_.cutShort = read_.flag(line["cutShort"]).value_or(false);
        lastEndedFrame_ = frame_.frame;
        frame_.droppedFixedSteps = read_.integer(line["droppedFixedSteps"]).value_or(0);
        return;
    }
    const bool isSamePhase = phase_ && (line["phase"].stringOr({}) == profile_->nameOf(*phase_) ||
                                        profile_->phases.find(phaseNameOf(line)) == phase_);
    const Serial camera = events_->objectAt(line["camera"]);
    hasPhaseLines_ = hasPhaseLines_ || kind == "phase";
    if (kind == "phase" || !isSamePhase || beginsAnotherRound(line, camera)) {
        beginPhase(phaseNameOf(line), camera);
        beginsAnotherRound(line, camera);
    }
    if (kind == "prefab" || kind == "scene") {
        readScene(line);
    } else if (kind != "phase") {
        events_->readLine(line, lines_.text());
    }
}

void TraceSource::readScene(const JsonNode& line) {
    if (line["kind"].text == "prefab") {
        Prefab prefab{traceWord(line["prefab"]), {}, {}};
        for (const JsonNode& member : line["objects"]) {
            prefab.objects.push_back(events_->objects().definitionFrom(member));
        }
        const auto built = buildHierarchy(prefab.objects);
        if (const auto* fault = std::get_if<HierarchyFault>(&built)) {
            read_.warn("skipped this prefab: " + fault->message);
        } else {
            prefabs_.push_back(std::move(prefab));
        }
        return;
    }
    auto scene = std::make_shared<Scene>();
    scene->prefabs = std::exchange(prefabs_, {});
    scene->pathInProject = traceWord(line["scene"]);
    for (const JsonNode& id : line["kept"]) {
        scene->objects.emplace_back().id = traceWord(id);
    }
    scene->settings.fixedRate = read_.smallInteger(line["fixedRate"], 0);
    scene->settings.flat = read_.flag(line["flat"]).value_or(false);
    const auto min = read_.point(line["room"]["min"]);
    const auto max = read_.point(line["room"]["max"]);
    if (min && max) {
        scene->settings.room = {*min, *max, {}};
    }
    observer_->sceneEntered(scene);
}

void TraceSource::beginPhase(const std::string& name, Serial camera) {
    phase_ = EventReader::idOf(profile_->phases, name);
    camera_ = camera;
    firstCall_.clear();
    events_->beginPhase(frame_.frame, *phase_, camera);
}

bool TraceSource::beginsAnotherRound(const JsonNode& line, Serial camera) {
    const bool hasRounds = phase_ == PhaseRole::Draw || phase_ == PhaseRole::FixedUpdate;
    if (hasPhaseLines_ || !hasRounds || line["kind"].text != "call" || line["inside"]) {
        return false;
    }
    const std::string site = traceWord(line["object"]) + '\n' + traceWord(line["component"]);
    if (firstCall_.empty()) {
        firstCall_ = site;
        return false;
    }
    return phase_ == PhaseRole::Draw ? camera != camera_ : site == firstCall_;
}

} // namespace fw
