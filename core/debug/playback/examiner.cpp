#include "core/debug/playback/examiner.h"

namespace fw {

void endJobIfBroken(const RunSource& source) {
    const auto stop = source.stopReason();
    if (source.wasInterrupted() || (stop && stop->crashed)) {
        throw Job::Ended{source.wasInterrupted() ? "" : stop->text};
    }
}

void Examiner::reset() {
    source_.reset();
    asked_.reset();
}

void Examiner::startNearest(FrameNumber frame) {
    const FrameNumber fromCheckpoint = checkpoints_.latestUpTo(frame - 1) + 1;
    const FrameNumber fromAsked = asked_ && askedFrame_ <= frame ? askedFrame_ : -1;
    if (source_ && source_->hasNextFrame() && next_ <= frame && next_ >= std::max(fromCheckpoint, fromAsked)) {
        return;
    }
    source_ = fromAsked >= fromCheckpoint ? asked_->resume() : nullptr;
    next_ = fromAsked;
    if (!source_) {
        Checkpoints::Resumed resumed = checkpoints_.resume(frame - 1);
        source_ = resumed.source ? std::move(resumed.source) : repeat_();
        next_ = resumed.frame + 1;
    }
}

Job Examiner::approach(FrameNumber frame) {
    constexpr auto shortPiece = std::chrono::milliseconds(8);
    startNearest(frame);
    const FrameNumber first = next_;
    for (FrameNumber piece = 1; next_ < frame;) {
        const auto began = std::chrono::steady_clock::now();
        const FrameNumber count = std::min(piece, frame - next_);
        source_->skipFrames(count);
        next_ += count;
        endJobIfBroken(*source_);
        piece = std::chrono::steady_clock::now() - began < shortPiece ? piece * 2 : std::max<FrameNumber>(piece / 2, 1);
        co_yield Job::Progress{next_ - first, frame - first};
    }
}

Job Examiner::ask(FrameNumber frame, const FrameQuestion& question, FrameAnswer& answer) {
    co_yield approach(frame);
    if (!asked_ || askedFrame_ != frame) {
        asked_ = source_->checkpoint();
        askedFrame_ = frame;
    }
    const std::unique_ptr<RunSource> spent = takeSource();
    answer = spent->examineFrame(question, false);
    endJobIfBroken(*spent);
}

Job Examiner::scan(FrameNumber frame, const FrameQuestion& question, FrameAnswer& answer) {
    co_yield approach(frame);
    answer = source_->examineFrame(question, true);
    ++next_;
    endJobIfBroken(*source_);
}

} // namespace fw
