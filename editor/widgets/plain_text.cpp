#include "editor/widgets/plain_text.h"

#include "editor/widgets/theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QStyle>
#include <QToolTip>

namespace fw {

QString plainToolTip(const QString& text) {
    if (text.isEmpty()) {
        return {};
    }
    constexpr qsizetype longestUnwrapped = 80;
    return QStringLiteral("<p style='white-space:%1'>%2</p>")
        .arg(QLatin1String(text.size() > longestUnwrapped ? "pre-wrap" : "pre"), text.toHtmlEscaped());
}

QString plainMenuText(QString text) {
    // A tab would start a menu's column of shortcuts.
    return text.replace('&', QLatin1String("&&")).replace('\t', ' ').replace('\n', ' ');
}

QLabel* plainLabel(const QString& text, const char* role) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    setRole(*label, role);
    return label;
}

QLabel* wrappedLabel(const QString& text, const char* role) {
    QLabel* label = plainLabel(text, role);
    label->setWordWrap(true);
    return label;
}

ElidedLabel::ElidedLabel(const QString& text, const char* role) {
    setTextFormat(Qt::PlainText);
    setText(text);
    setRole(*this, role);
}

QSize ElidedLabel::minimumSizeHint() const {
    return {0, fontMetrics().height() + contentsMargins().top() + contentsMargins().bottom()};
}

bool ElidedLabel::event(QEvent* event) {
    if (event->type() == QEvent::ToolTip && toolTip().isEmpty() && sizeHint().width() > width()) {
        QToolTip::showText(static_cast<const QHelpEvent*>(event)->globalPos(), plainToolTip(text()), this);
        return true;
    }
    return QLabel::event(event);
}

void ElidedLabel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const QRect area = contentsRect();
    QStringList lines = text().split('\n');
    for (QString& line : lines) {
        line = fontMetrics().elidedText(line, Qt::ElideRight, area.width());
    }
    const bool allFit = lines.size() * fontMetrics().height() <= area.height() + fontMetrics().height() / 2;
    const QString shown =
        allFit ? lines.join('\n') : fontMetrics().elidedText(text().simplified(), Qt::ElideRight, area.width());
    style()->drawItemText(&painter, area, static_cast<int>(alignment()), palette(), isEnabled(), shown,
                          foregroundRole());
}

} // namespace fw
