#pragma once

#include "editor/widgets/theme.h"

#include <QWidget>
#include <map>

namespace fw {

class CodeEditor;

/// Line numbers, breakpoints and the run's arrow. It stands beside its editor, so a click gives that no focus.
/// While it is disabled it offers no breakpoints.
class ScriptMargin final : public QWidget {
    Q_OBJECT

public:
    struct Dot {
        bool enabled = true;
        QString condition;
    };

    ScriptMargin(const Theme& theme, CodeEditor& editor);

    void setDots(std::map<int, Dot> byLine);

signals:
    void lineClicked(int line);
    void menuRequested(int line, QPoint globalPosition);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    [[nodiscard]] int lineAt(int y) const; ///< 0 below the text.
    [[nodiscard]] QRect rowOf(int line) const;
    [[nodiscard]] QString toolTipOf(int line) const;
    void fitWidth();
    void paintDot(QPainter& painter, int line, const QRectF& cell) const;

    const Theme& theme_;
    CodeEditor& editor_;
    std::map<int, Dot> dots_;
    int hovered_ = 0;
};

} // namespace fw
