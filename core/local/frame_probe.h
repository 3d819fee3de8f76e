#pragma once

#include "core/script/line_watcher.h"

namespace fw {

class WorldServices;

/// The last writes of a value, as the world now stands.
[[nodiscard]] FrameAnswer writesIn(WorldServices& services, const ValueAddress& value);

/// Watches one frame of a world, to answer one question about it.
class FrameProbe final : private lua::LineWatcher {
public:
    explicit FrameProbe(FrameQuestion question) : question_(std::move(question)) {}
    FrameProbe(const FrameProbe&) = delete;
    FrameProbe& operator=(const FrameProbe&) = delete;
    ~FrameProbe() = default;

    void attach(WorldServices& services); ///< Before the frame.
    void detach();                        ///< After it.
    /// The rest of the frame cannot change the answer.
    [[nodiscard]] bool isDone() const { return done_; }
    [[nodiscard]] FrameAnswer takeAnswer() { return std::move(answer_); }

private:
    void scriptEntered() override { first_ = lineCount_; }
    void lineReached(const lua::RunningLine& line) override;
    void consider(const query::Line& wanted, const lua::RunningLine& line, std::uint64_t index);
    [[nodiscard]] std::optional<FoundLine> match(const query::Line& wanted, const lua::RunningLine& line) const;
    void finish(FrameAnswer answer);

    FrameQuestion question_;
    WorldServices* services_ = nullptr;
    std::uint64_t lineCount_ = 0;
    std::uint64_t first_ = 0;
    FrameAnswer answer_;
    bool done_ = false;
};

} // namespace fw
