#pragma once

#include "editor/model/session/play_session.h"

#include <QPoint>

class QMenu;
class QWidget;

namespace fw {

class Docks;
class Navigator;

/// With its object's name in place of the id.
[[nodiscard]] QString breakpointText(const SceneDocument& document, Breakpoint breakpoint);

/// The context menu of a run's record, the same in every panel: its moment, cause, effect and source, and a breakpoint.
class RecordMenu {
public:
    RecordMenu(QWidget& window, const SceneDocument& document, PlaySession& session, Navigator& navigator, Docks& docks)
        : window_(window), document_(document), session_(session), navigator_(navigator), docks_(docks) {}

    void show(Seq seq, QPoint globalPosition);

private:
    void addStepEntry(QMenu& menu, const Record& record);
    void addSourceEntry(QMenu& menu, const Record& record);
    void addFunctionEntry(QMenu& menu, const Record& record);

    QWidget& window_;
    const SceneDocument& document_;
    PlaySession& session_;
    Navigator& navigator_;
    Docks& docks_;
};

} // namespace fw
