#include "editor/panels/script/script_margin.h"

#include "editor/panels/script/code_editor.h"
#include "editor/widgets/plain_text.h"

#include <QContextMenuEvent>
#include <QPainter>
#include <QTextBlock>
#include <QToolTip>

namespace fw {
namespace {

constexpr int dotColumnWidth = 20;
constexpr int arrowColumnWidth = 14;

} // namespace

ScriptMargin::ScriptMargin(const Theme& theme, CodeEditor& editor) : theme_(theme), editor_(editor) {
    setObjectName("scriptMargin");
    setAccessibleName(tr("Line numbers and breakpoints"));
    setAttribute(Qt::WA_Hover);
    setCursor(Qt::PointingHandCursor);
    connect(&editor, &QPlainTextEdit::blockCountChanged, this, &ScriptMargin::fitWidth);
    connect(&editor, &QPlainTextEdit::updateRequest, this, [this] { update(); });
    connect(&editor, &CodeEditor::marksChanged, this, [this] { update(); });
    fitWidth();
}

void ScriptMargin::setDots(std::map<int, Dot> byLine) {
    dots_ = std::move(byLine);
    update();
}

void ScriptMargin::fitWidth() {
    const QString widest = QString::number(std::max(editor_.blockCount(), 99));
    setFixedWidth(dotColumnWidth + editor_.fontMetrics().horizontalAdvance(widest) + arrowColumnWidth);
}

QRect ScriptMargin::rowOf(int line) const {
    const QRect cursor = editor_.cursorRect(QTextCursor(editor_.document()->findBlockByNumber(line - 1)));
    return {0, cursor.top(), width(), cursor.height()};
}

int ScriptMargin::lineAt(int y) const {
    const int line = editor_.cursorForPosition({0, y}).blockNumber() + 1;
    return line == editor_.blockCount() && y > rowOf(line).bottom() ? 0 : line;
}

QString ScriptMargin::toolTipOf(int line) const {
    const auto dot = dots_.find(line);
    if (dot == dots_.end()) {
        return tr("Click for a breakpoint; right-click for one with a condition");
    }
    const QString& condition = dot->second.condition;
    return (dot->second.enabled ? tr("Breakpoint") : tr("Disabled breakpoint")) +
           (condition.isEmpty() ? QString() : tr(" if %1").arg(condition));
}

bool ScriptMargin::event(QEvent* event) {
    if (!isEnabled()) {
        return QWidget::event(event);
    }
    if (event->type() == QEvent::HoverMove || event->type() == QEvent::HoverLeave) {
        const int y = static_cast<QHoverEvent*>(event)->position().toPoint().y();
        hovered_ = event->type() == QEvent::HoverMove ? lineAt(y) : 0;
        update();
    } else if (event->type() == QEvent::ToolTip) {
        const auto& help = *static_cast<QHelpEvent*>(event);
        if (const int line = lineAt(help.y())) {
            QToolTip::showText(help.globalPos(), plainToolTip(toolTipOf(line)), this, rowOf(line));
        }
        return true;
    } else if (event->type() == QEvent::Wheel) {
        return QCoreApplication::sendEvent(editor_.viewport(), event);
    }
    return QWidget::event(event);
}

void ScriptMargin::paintEvent(QPaintEvent* /*event*/) {
    const ThemeColors& colors = theme_.colors();
    QPainter painter(this);
    painter.fillRect(rect(), colors.panel);
    painter.setClipRect(0, 0, width(), editor_.viewport()->height());
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(editor_.font());
    for (int line = std::max(lineAt(0), 1); line <= editor_.blockCount() && rowOf(line).top() < height(); ++line) {
        const QRectF row = rowOf(line);
        const bool isCurrent = line == editor_.runLine() || line == editor_.textCursor().blockNumber() + 1;
        painter.setPen(line == editor_.errorLine() ? colors.error : (isCurrent ? colors.text : colors.dimText));
        painter.drawText(row.adjusted(0, 0, -arrowColumnWidth, 0), Qt::AlignRight, QString::number(line));
        paintDot(painter, line, {0, row.top(), dotColumnWidth, row.height()});
        if (line == editor_.runLine()) {
            const QPointF tip(row.right() - 2, row.center().y());
            painter.setPen(Qt::NoPen);
            painter.setBrush(colors.*editor_.runColor());
            painter.drawPolygon(QPolygonF({tip, tip + QPointF(-8, -5), tip + QPointF(-8, 5)}));
        }
    }
}

void ScriptMargin::paintDot(QPainter& painter, int line, const QRectF& cell) const {
    const auto dot = dots_.find(line);
    const bool isSet = dot != dots_.end();
    if (!isSet && line != hovered_) {
        return;
    }
    const QColor color = withAlpha(theme_.colors().error, isSet ? 255 : 70);
    const bool isHollow = isSet && !dot->second.enabled;
    const QPointF centre = cell.center();
    painter.setPen(isSet ? QPen(color, 1.3) : QPen(Qt::NoPen));
    painter.setBrush(isHollow ? QBrush() : QBrush(color));
    painter.drawEllipse(centre, 5, 5);
    if (isSet && !dot->second.condition.isEmpty()) {
        painter.setPen(QPen(isHollow ? color : theme_.colors().panel, 1.3));
        for (const double y : {-1.5, 1.5}) {
            painter.drawLine(centre + QPointF(-2.2, y), centre + QPointF(2.2, y));
        }
    }
}

void ScriptMargin::mousePressEvent(QMouseEvent* event) {
    if (const int line = lineAt(event->pos().y()); line > 0 && event->button() == Qt::LeftButton) {
        emit lineClicked(line);
    }
}

void ScriptMargin::contextMenuEvent(QContextMenuEvent* event) {
    if (const int line = lineAt(event->y())) {
        emit menuRequested(line, event->globalPos());
    }
}

} // namespace fw
