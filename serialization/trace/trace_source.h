#pragma once

#include "core/run/run_source.h"
#include "serialization/trace/event_reader.h"

namespace fw {

/// A JSON Lines trace, ours or another engine's, read a frame at a time. It fails only if it has no record at all.
class TraceSource final : public RunSource {
public:
    TraceSource(std::unique_ptr<std::istream> in, std::string fileName)
        : in_(std::move(in)), lines_(*in_, std::move(fileName)) {}

    Result<void> start(Observer& observer) override;
    [[nodiscard]] bool hasNextFrame() const override { return hasLine_; }
    void nextFrame() override;
    [[nodiscard]] std::optional<StopReason> stopReason() const override; ///< What its `end` line says.

    /// For a trace that is still being written: once there is no next frame, gives it more whole frames.
    void goOnWith(std::unique_ptr<std::istream> in);

    [[nodiscard]] std::vector<Diagnostic> warnings() const; ///< About the lines read so far.

private:
    /// Goes to the next line that can be placed in a frame, and sets `lineFrame_`.
    void advance();
    bool readFrameNumber(const JsonNode& field);
    void readLine(const JsonNode& line);
    void readScene(const JsonNode& line);
    void beginPhase(const std::string& name, Serial camera = noObject);
    /// Without `phase` lines, two fixed steps or two draw passes follow each other without a break.
    bool beginsAnotherRound(const JsonNode& line, Serial camera);

    std::unique_ptr<std::istream> in_;
    TraceLines lines_;
    FieldReader read_{lines_};
    std::shared_ptr<Profile> profile_ = std::make_shared<Profile>();
    Observer* observer_ = nullptr;
    std::optional<EventReader> events_;

    bool hasLine_ = false;
    FrameNumber lineFrame_ = 0;
    std::optional<std::int64_t> lineSeq_;
    std::optional<Diagnostic> cutOff_;
    std::string endMessage_;

    FrameEnd frame_;
    std::optional<PhaseId> phase_; ///< None before the frame's first.
    bool hasPhaseLines_ = false;
    std::optional<FrameNumber> lastEndedFrame_; ///< By a `frame` line.
    Serial camera_ = noObject;
    std::string firstCall_;       ///< Of the phase: its object and component.
    std::vector<Prefab> prefabs_; ///< They wait for their scene's line.
};

} // namespace fw
