#pragma once

#include "editor/panels/timeline/marks.h"
#include "editor/panels/timeline/timeline_panel.h"

#include <QAbstractScrollArea>

namespace fw {

class PlaySession;

/// The part of the timeline that scrolls, zooms and takes clicks.
class TimelineView final : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit TimelineView(const TimelineContext& context);

    void forgetRun();
    void followRun(); ///< Brings the moment into view if it has moved.
    void setFilters(LaneFilter lanes, MarkFilter marks, bool idlePhases);

    void zoom(double factor); ///< About the moment shown.
    void showFrames(FrameNumber first, FrameNumber last);
    /// What is in view now. There must be a run.
    [[nodiscard]] Chart chart();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;

    // In timeline_input.cpp.
    bool viewportEvent(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    enum class Drag : std::uint8_t { None, Click, Scrub, Pan, Names };

    [[nodiscard]] ChartLayout layout() const;
    [[nodiscard]] TimeAxis axis() const;
    [[nodiscard]] double framesInView() const;
    void zoomAbout(double x, double factor);
    void scrollTo(double start);
    void reveal(Serial object);
    void updateLanes();
    void paintIntroduction(QPainter& painter) const;

    void pressOnName(QPoint point, Qt::KeyboardModifiers modifiers);
    void pressOnPlotName(QPoint point, int plot);
    void showPlotMenu(int plot, QPoint globalPosition);
    void scrub(int x, bool mayReplay);
    void selectNeighbour(int offset);
    [[nodiscard]] std::optional<Mark> markAt(QPoint point);
    [[nodiscard]] QString helpAt(QPoint point);

    const TimelineContext context_;
    PlaySession& session_;
    Lanes lanes_;
    MarkFilter filter_;
    TimeAxis::Scale scale_;
    int nameWidth_ = 132;
    std::optional<Position> followed_;
    const Player* player_ = nullptr; ///< Whose run was last shown. Only compared.
    int firstPlot_ = 0;
    ObjectId topLane_; ///< It stays at the top while lanes come and go above it.
    bool settingScrollBars_ = false;
    Drag drag_ = Drag::None; ///< While there is one, nothing scrolls by itself.
    QPoint dragPoint_;
};

} // namespace fw
