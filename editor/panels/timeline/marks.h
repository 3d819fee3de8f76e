#pragma once

#include "editor/panels/timeline/chart.h"

namespace fw {

/// Later ones are painted over earlier ones.
enum class Glyph : std::uint8_t { Call, Log, Event, Alarm, Collision, Transition, Request, Warning, Error };

struct Mark {
    Glyph glyph = Glyph::Call;
    int row = 0; ///< -1 for a message or a request that is of no object, which stands in the ruler.
    QPointF at;
    Seq seq = noSeq;
    double width = 0; ///< Of a call.
    double room = 0;  ///< Up to the next mark of its lane, for a label.
    ThemeColor color = &ThemeColors::text;
    TransitionRole transition = TransitionRole::Created;
};

/// From a request to what came of it.
struct CauseArrow {
    QPointF from;
    QPointF to;
    RequestRole request = RequestRole::Enable;
    bool selected = false; ///< The object at either end is.
};

struct Marks {
    std::vector<Mark> marks; ///< By row, then from left to right.
    std::vector<CauseArrow> arrows;
    std::vector<QRectF> waits; ///< Where an object is about to be enabled or disabled.

    [[nodiscard]] const Mark* markAt(QPointF point, int laneHeight) const;
};

/// Finds what is in view, in as much detail as the zoom leaves room for.
[[nodiscard]] Marks findMarks(const Chart& chart);

} // namespace fw
