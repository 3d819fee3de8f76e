#pragma once

#include "editor/panels/timeline/chart.h"

namespace fw {

/// A part of a plot over which the value holds. Samples within one pixel make one step.
struct PlotStep {
    double left = 0;
    double right = 0;
    const ValueSample* sample = nullptr; ///< The last of its samples. Valid for one painting.
    std::size_t count = 1;
    ValueSpread spread;
    bool carriedOver = false; ///< It only gives the value with which a stretch of samples begins.
};

/// Those in view, from left to right: about one for each pixel at most.
[[nodiscard]] std::vector<PlotStep> plotSteps(const Chart& chart, const ValueTrack& track);

/// `stats.hp of Guard`
[[nodiscard]] QString pinTitle(const Pin& pin);
/// For a tooltip at that place of a plot or of its name.
[[nodiscard]] QString plotHelp(const Chart& chart, const Pin& pin, int x);

} // namespace fw
