#pragma once

#include "core/debug/history/history.h"

namespace fw {

/// Time counts in frames: frame 3 lasts from 3 to 4. Its phases share that by how much happened in each, and a
/// phase's records follow at even distances. An axis is valid for one painting of one history.
class TimeAxis {
public:
    struct Scale {
        double start = 0; ///< The time at `left`.
        double pixelsPerFrame = 48;
        bool idlePhases = false; ///< Otherwise they take no room.
    };

    TimeAxis(const History& history, Scale scale, double left, double right)
        : history_(history), scale_(scale), left_(left), right_(right) {}

    [[nodiscard]] double left() const { return left_; }
    [[nodiscard]] double right() const { return right_; }
    [[nodiscard]] double pixelsPerFrame() const { return scale_.pixelsPerFrame; }
    [[nodiscard]] bool showsRecords() const { return scale_.pixelsPerFrame >= 1.5; }
    [[nodiscard]] static bool showsPhases(const Scale& scale) { return scale.pixelsPerFrame >= 110; }
    [[nodiscard]] bool showsPhases() const { return showsPhases(scale_); }

    [[nodiscard]] double timeAt(double x) const { return scale_.start + (x - left_) / scale_.pixelsPerFrame; }
    [[nodiscard]] FrameNumber frameAt(double x) const;
    /// The end of a frame, unless phases are shown. The frame may be one that is not kept.
    [[nodiscard]] Position positionAt(double x) const;
    [[nodiscard]] std::uint32_t spanAt(double x) const;
    [[nodiscard]] double timeOf(Position position) const;

    /// Places far out of view are brought nearer, so that they can be painted.
    [[nodiscard]] double xOfTime(double time) const;
    [[nodiscard]] double xOfFrame(FrameNumber frame) const { return xOfTime(static_cast<double>(frame)); }
    /// Where that span begins; one past the last gives the frame's end.
    [[nodiscard]] double xOfSpan(FrameNumber frame, std::size_t span) const;
    [[nodiscard]] double xOfRecord(FrameNumber frame, Seq seq) const; ///< Its middle.
    [[nodiscard]] double xOfInterval(const LifeInterval& interval) const;
    [[nodiscard]] double recordWidth(FrameNumber frame, std::size_t span) const;

    /// Calls `visit` with the number and the log of each kept frame in view.
    template <class Visit>
    void forEachFrame(Visit visit) const {
        const FrameNumber first = frameAt(left_);
        const FrameNumber last = frameAt(right_);
        auto number = first <= history_.firstFrame() ? history_.firstFrame()
                                                     : history_.frameBeyond(first - 1, Direction::Forward);
        for (; number && *number <= last; number = history_.frameBeyond(*number, Direction::Forward)) {
            visit(*number, history_.frame(*number));
        }
    }

private:
    /// The times at which the frame's spans begin, and its end.
    [[nodiscard]] const std::vector<double>& edgesOf(FrameNumber frame) const;

    const History& history_;
    Scale scale_;
    double left_;
    double right_;
    mutable std::map<FrameNumber, std::vector<double>> edges_;
};

[[nodiscard]] std::uint32_t spanHolding(const FrameLog& frame, Seq seq);

} // namespace fw
