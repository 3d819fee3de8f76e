#include "editor/panels/timeline/plots.h"

#include "editor/model/base/qt_text.h"
#include "editor/model/session/run_text.h"

#include <cmath>

namespace fw {
namespace {

/// Just after the call or the phase that made the change, where the axis shows that much.
double timeOfSample(const Chart& chart, const ValueSample& sample) {
    return chart.axis.showsRecords() && chart.history().keeps(sample.frame)
               ? chart.axis.timeOf(chart.history().positionOf(sample.frame, sample.at))
               : static_cast<double>(sample.frame) + 0.5;
}

/// The index of the first sample from `from` on that lies right of `x`.
std::size_t sampleBeyond(const Chart& chart, std::span<const ValueSample> samples, std::size_t from, double x) {
    const FrameNumber frame = chart.axis.frameAt(x);
    const double time = chart.axis.timeAt(x);
    const auto isBefore = [&](const ValueSample& it) {
        return it.frame != frame ? it.frame < frame : timeOfSample(chart, it) <= time;
    };
    // The answer is mostly near, so the search begins small.
    std::size_t reach = 1;
    for (; from + reach < samples.size() && isBefore(samples[from + reach - 1]); reach *= 2) {
        from += reach;
    }
    const auto nearby = samples.subspan(from, std::min(reach, samples.size() - from));
    return from + static_cast<std::size_t>(std::ranges::partition_point(nearby, isBefore) - nearby.begin());
}

} // namespace

std::vector<PlotStep> plotSteps(const Chart& chart, const ValueTrack& track) {
    const TimeAxis& axis = chart.axis;
    std::vector<PlotStep> steps;
    for (const ValueSamples& stretch : track.stretches()) {
        const auto samples = stretch.all();
        double left = std::max(axis.xOfFrame(stretch.firstFrame()), axis.left());
        const double end = std::min(axis.xOfFrame(stretch.lastFrame() + 1), axis.right());
        std::size_t first = left < end ? sampleBeyond(chart, samples, 1, left) - 1 : samples.size();
        for (bool leading = true; first < samples.size() && left <= end; leading = false) {
            const std::size_t next =
                leading ? first + 1 : sampleBeyond(chart, samples, first + 1, std::floor(left) + 1);
            const double right = next < samples.size() ? axis.xOfTime(timeOfSample(chart, samples[next])) : end;
            steps.push_back({left, std::clamp(right, left, end), &samples[next - 1], next - first,
                             stretch.spread(first, next), next == 1});
            left = std::max(left, right);
            first = next;
        }
    }
    return steps;
}

QString pinTitle(const Pin& pin) {
    return QObject::tr("%1 of %2").arg(pin.valueName, pin.objectName);
}

QString plotHelp(const Chart& chart, const Pin& pin, int x) {
    if (x < chart.layout.nameWidth) {
        return pinTitle(pin) + '\n' + toQString(sampleAt(chart.moment, pin.track.value()).text()) + '\n' +
               QObject::tr("Right-click to ask who changed it, or to unpin it.");
    }
    const std::vector<PlotStep> steps = plotSteps(chart, pin.track);
    const auto step = std::ranges::find_if(steps, [&](const PlotStep& it) { return it.left <= x && x < it.right; });
    const FrameNumber frame = chart.axis.frameAt(x);
    if (step == steps.end()) {
        return frame > chart.lastFrame || !chart.canReplay
                   ? QString()
                   : QObject::tr("Frame %1 has not been sampled. Click to replay it.").arg(frame);
    }
    const ValueSample& sample = *step->sample;
    QString since = QObject::tr("since frame %1").arg(sample.frame);
    if (step->carriedOver) {
        since = QObject::tr("in frame %1").arg(frame);
    } else if (chart.history().keeps(sample.frame)) {
        since += " · " + spanText(chart.history(), chart.history().span({sample.frame, sample.at.span, 0}));
    }
    return pinTitle(pin) + '\n' + toQString(sample.text()) + '\n' + since;
}

} // namespace fw
