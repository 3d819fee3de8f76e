#include "editor/panels/timeline/time_axis.h"

#include <algorithm>
#include <cmath>

namespace fw {
namespace {

double recordsIn(const PhaseSpan& span) {
    return static_cast<double>(std::max<Seq>(span.end - span.first, 1));
}

/// Calls weigh little, so that one request stays visible beside a thousand updates.
double weightOf(const PhaseSpan& span, bool idlePhases) {
    if (span.idle && span.first == span.end) {
        return idlePhases ? 2.5 : 0;
    }
    const double changes = recordsIn(span) - span.calls;
    return 1.5 + std::sqrt(std::min(span.calls, 100U)) + 1.7 * std::clamp(changes, 0.0, 5.0);
}

} // namespace

std::uint32_t spanHolding(const FrameLog& frame, Seq seq) {
    const auto span = std::partition_point(frame.spans.begin(), std::prev(frame.spans.end()),
                                           [&](const PhaseSpan& each) { return each.end <= seq; });
    return static_cast<std::uint32_t>(span - frame.spans.begin());
}

FrameNumber TimeAxis::frameAt(double x) const {
    return static_cast<FrameNumber>(std::clamp(timeAt(x), 0.0, 1e18));
}

std::uint32_t TimeAxis::spanAt(double x) const {
    const std::vector<double>& edges = edgesOf(frameAt(x));
    const auto after = std::upper_bound(std::next(edges.begin()), std::prev(edges.end()), timeAt(x));
    return static_cast<std::uint32_t>(after - edges.begin() - 1);
}

Position TimeAxis::positionAt(double x) const {
    const FrameNumber frame = frameAt(x);
    if (!showsPhases() || !history_.keeps(frame)) {
        return history_.endOf(frame);
    }
    const std::uint32_t index = spanAt(x);
    const PhaseSpan& span = history_.frame(frame).spans[index];
    const double offset = (timeAt(x) - edgesOf(frame)[index]) * scale_.pixelsPerFrame / recordWidth(frame, index);
    const Seq seq = span.first + (offset > 0 ? std::llround(std::min(offset, recordsIn(span))) : 0);
    const Position spanEnd{frame, index, span.calls};
    return seq < span.end ? history_.before(seq).value_or(spanEnd) : spanEnd;
}

double TimeAxis::timeOf(Position position) const {
    const std::vector<double>& edges = edgesOf(position.frame);
    const PhaseSpan& span = history_.span(position);
    const std::size_t index = std::min<std::size_t>(position.span, edges.size() - 2);
    const double done =
        position.call >= span.calls ? 1 : static_cast<double>(history_.seqAt(position) - span.first) / recordsIn(span);
    return std::lerp(edges[index], edges[index + 1], done);
}

double TimeAxis::xOfTime(double time) const {
    constexpr double margin = 300;
    return std::clamp(left_ + (time - scale_.start) * scale_.pixelsPerFrame, left_ - margin, right_ + margin);
}

double TimeAxis::xOfSpan(FrameNumber frame, std::size_t span) const {
    return xOfTime(edgesOf(frame)[span]);
}

double TimeAxis::xOfRecord(FrameNumber frame, Seq seq) const {
    if (!showsRecords() || !history_.keeps(frame)) {
        return xOfTime(static_cast<double>(frame) + 0.5);
    }
    const FrameLog& log = history_.frame(frame);
    const std::uint32_t index = spanHolding(log, seq);
    const PhaseSpan& span = log.spans[index];
    const std::vector<double>& edges = edgesOf(frame);
    return xOfTime(
        std::lerp(edges[index], edges[index + 1], (static_cast<double>(seq - span.first) + 0.5) / recordsIn(span)));
}

double TimeAxis::xOfInterval(const LifeInterval& interval) const {
    if (interval.from.frame == 0 && interval.stage != LifeStage::Pending && !showsPhases()) {
        return xOfFrame(0);
    }
    const FrameLog& log = history_.frame(interval.from.frame);
    if (!showsRecords() || (interval.record >= log.first && interval.record < log.end)) {
        return xOfRecord(interval.from.frame, interval.record);
    }
    return history_.keeps(interval.from.frame) ? xOfTime(timeOf(interval.from)) : xOfFrame(interval.from.frame);
}

double TimeAxis::recordWidth(FrameNumber frame, std::size_t span) const {
    const std::vector<double>& edges = edgesOf(frame);
    return (edges[span + 1] - edges[span]) * scale_.pixelsPerFrame / recordsIn(history_.frame(frame).spans[span]);
}

const std::vector<double>& TimeAxis::edgesOf(FrameNumber frame) const {
    std::vector<double>& edges = edges_[frame];
    if (edges.empty()) {
        const std::vector<PhaseSpan>& spans = history_.frame(frame).spans;
        const bool allIdle =
            std::ranges::all_of(spans, [](const PhaseSpan& span) { return weightOf(span, false) == 0; });
        edges.push_back(0);
        for (const PhaseSpan& span : spans) {
            edges.push_back(edges.back() + weightOf(span, scale_.idlePhases || allIdle));
        }
        const double total = edges.back();
        for (double& edge : edges) {
            edge = static_cast<double>(frame) + edge / total;
        }
    }
    return edges;
}

} // namespace fw
