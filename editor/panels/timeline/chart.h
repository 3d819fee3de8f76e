#pragma once

#include "editor/model/document/selection.h"
#include "editor/model/session/pins.h"
#include "editor/panels/timeline/lanes.h"
#include "editor/panels/timeline/time_axis.h"
#include "editor/widgets/theme.h"

#include <QRectF>
#include <set>

namespace fw {

/// Which records get a mark. An empty set lets all pass.
struct MarkFilter {
    using Names = std::set<std::string, std::less<>>;

    Names callbacks;
    Names phases;
    bool arrows = true;
};

/// Where a timeline's parts lie: the names at the left, and from the top the ruler, the plots and the lanes.
struct ChartLayout {
    QSize size;
    int nameWidth = 0;
    int rulerRowHeight = 0;
    int rulerHeight = 0; ///< One row of frames and, zoomed in, one of phases.
    int laneHeight = 0;
    int firstRow = 0;
    int plotHeight = 0;
    int firstPlot = 0;      ///< Index among the pins.
    int plots = 0;          ///< How many there is room for.
    bool hasButtons = true; ///< A file has none.

    [[nodiscard]] int lanesTop() const { return rulerHeight + plots * plotHeight; }
    /// -1 if there is none.
    [[nodiscard]] int plotAt(int y) const {
        return y >= rulerHeight && y < lanesTop() ? firstPlot + (y - rulerHeight) / plotHeight : -1;
    }
    [[nodiscard]] QRect plotRow(int plot) const {
        return {0, rulerHeight + (plot - firstPlot) * plotHeight, size.width(), plotHeight};
    }
    [[nodiscard]] QRect unpinButton(int plot) const { return {nameWidth - 24, plotRow(plot).top() + 1, 18, 18}; }
    /// That of a plot with its object, name and value on a line each.
    [[nodiscard]] int fullPlotHeight() const { return 3 * rulerRowHeight; }

    [[nodiscard]] int wholeRows() const { return std::max((size.height() - lanesTop()) / laneHeight, 1); }
    [[nodiscard]] bool shows(int row) const { return row >= firstRow && row <= firstRow + wholeRows(); }
    [[nodiscard]] int rowAt(int y) const { return y < lanesTop() ? -1 : firstRow + (y - lanesTop()) / laneHeight; }
    /// Rows far out of view are brought nearer.
    [[nodiscard]] int topOf(int row) const {
        return lanesTop() + std::clamp(row - firstRow, -3, wholeRows() + 3) * laneHeight;
    }
    [[nodiscard]] double middleOf(int row) const { return topOf(row) + laneHeight / 2.0; }
    [[nodiscard]] QRect foldArrow(int row, const Lane& lane) const {
        return {2 + std::min(lane.depth * 10, nameWidth / 2), topOf(row), 14, laneHeight};
    }
};

/// All that one picture of the timeline is made from, for the screen or for a file.
struct Chart {
    const Moment& moment;
    const Lanes& lanes;
    const std::vector<Pin>& pins;
    const Selection& selection;
    const Theme& theme;
    const MarkFilter& filter;
    FrameNumber lastFrame = 0; ///< Of the run. It may lie beyond the history's.
    bool canReplay = false;
    ChartLayout layout;
    TimeAxis axis;

    [[nodiscard]] const History& history() const { return moment.history(); }
    /// Of the objects that have had a selected id, only the one that it means at the moment.
    [[nodiscard]] bool isSelected(Serial object) const {
        const ObjectId& id = moment.info(object).id;
        return selection.contains(id) && moment.find(id) == object;
    }
    [[nodiscard]] const Lane* laneAt(int row) const {
        return row >= 0 && static_cast<std::size_t>(row) < lanes.shown().size()
                   ? &lanes.shown()[static_cast<std::size_t>(row)]
                   : nullptr;
    }
};

} // namespace fw
