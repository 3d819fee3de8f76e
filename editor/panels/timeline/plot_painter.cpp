#include "core/base/value_text.h"
#include "editor/model/base/qt_text.h"
#include "editor/panels/timeline/chart_painter.h"
#include "editor/panels/timeline/plots.h"

#include <QPainter>

namespace fw {
namespace {

/// From a number to a height. The numbers in view fill the plot.
class PlotScale {
public:
    PlotScale(const std::vector<PlotStep>& steps, const QRectF& area) : area_(area) {
        ValueSpread all;
        for (const PlotStep& step : steps) {
            all.include(step.spread);
        }
        low_ = std::ranges::min(all.low);
        high_ = std::ranges::max(all.high);
    }

    [[nodiscard]] double low() const { return low_; }
    [[nodiscard]] double high() const { return high_; }
    [[nodiscard]] int yOf(double number) const {
        const double halfRange = high_ / 2 - low_ / 2; // The whole might overflow.
        const double share = halfRange > 0 ? (number / 2 - low_ / 2) / halfRange : 0.5;
        return qRound(area_.bottom() - share * area_.height());
    }

private:
    QRectF area_;
    double low_ = 0;
    double high_ = 0;
};

void paintCurves(QPainter& painter, const Chart& chart, const std::vector<PlotStep>& steps, const PlotScale& scale) {
    const ThemeColors& colors = chart.theme.colors();
    const bool isVector = std::ranges::any_of(steps, [](const PlotStep& it) { return it.sample->numberCount() > 1; });
    const std::array curveColors{isVector ? colors.axisX : colors.accent, colors.axisY, colors.axisZ, colors.special};
    for (std::size_t index = curveColors.size(); index-- > 0;) {
        QList<QRect> strokes;
        const PlotStep* before = nullptr;
        for (const PlotStep& step : steps) {
            const int left = qRound(step.left);
            if (step.spread.low[index] <= step.spread.high[index]) {
                int top = scale.yOf(step.spread.high[index]);
                int bottom = scale.yOf(step.spread.low[index]);
                if (before != nullptr && before->right >= step.left && index < before->sample->numberCount()) {
                    top = std::min(top, scale.yOf(before->sample->number(index)));
                    bottom = std::max(bottom, scale.yOf(before->sample->number(index)));
                }
                if (top != bottom) {
                    strokes.append({left, top - 1, 1, bottom - top + 2});
                }
            }
            if (index < step.sample->numberCount()) {
                strokes.append(
                    {left, scale.yOf(step.sample->number(index)) - 1, std::max(qRound(step.right) - left, 1), 2});
            }
            before = &step;
        }
        for (QRect& stroke : strokes) { // So that axes with the same value do not hide each other.
            stroke.translate(0, static_cast<int>(index));
        }
        painter.setPen(Qt::NoPen);
        painter.setBrush(curveColors[index]);
        painter.drawRects(strokes);
    }
}

/// The same for the same text, so that stretches too short for a label can still be told apart.
QColor colorOfText(const ThemeColors& colors, std::string_view text) {
    constexpr unsigned hues = 360;
    unsigned hue = 0;
    for (const char letter : text) {
        hue = (hue * 31 + static_cast<unsigned char>(letter) * 47U) % hues;
    }
    return QColor::fromHsv(static_cast<int>(hue), colors.special.hsvSaturation(), colors.special.value());
}

void paintStretches(QPainter& painter, const Chart& chart, const std::vector<PlotStep>& steps, const QRectF& area) {
    const ThemeColors& colors = chart.theme.colors();
    const double height = std::min(area.height() + 4, painter.fontMetrics().height() + 4.0);
    for (const PlotStep& step : steps) {
        if (step.sample->kind != ValueSample::Kind::Text) {
            continue;
        }
        const std::string text = step.sample->text();
        const bool isFalsy = text == "false" || text == "nil";
        const QColor color = isFalsy ? colors.dimText : text == "true" ? colors.success : colorOfText(colors, text);
        const QRectF box(qRound(step.left), qRound(area.center().y() - height / 2),
                         std::max(qRound(step.right) - qRound(step.left), 1), height);
        painter.fillRect(box, withAlpha(color, isFalsy ? 35 : 70));
        painter.fillRect(QRectF(box.topLeft(), QSizeF(1, height)), color);
        if (box.width() > 20) {
            writeIn(painter, box.adjusted(4, 0, -2, 0), toQString(text), isFalsy ? colors.dimText : colors.text);
        }
    }
}

/// Over the plot, ending at `right`. Returns where it begins.
int writeOverPlot(QPainter& painter, const Chart& chart, const QString& text, const QColor& color, int right, int top) {
    const int width = std::min(painter.fontMetrics().horizontalAdvance(text) + 2, 180);
    const QRect box(right - width - 3, top, width, painter.fontMetrics().height());
    painter.fillRect(box.adjusted(-3, 1, 3, -1), withAlpha(chart.theme.colors().field, 215));
    writeIn(painter, box, text, color, Qt::AlignRight);
    return box.left() - 3;
}

/// The range, at the right edge. A plot of one line has no room for its value beside its name, so that goes here too.
void paintFigures(QPainter& painter, const Chart& chart, const Pin& pin, const PlotScale& scale, const QRect& row) {
    const ThemeColors& colors = chart.theme.colors();
    const int line = painter.fontMetrics().height();
    const int middle = row.top() + (row.height() - line) / 2;
    const bool isOneLine = row.height() < 2 * line;
    int right = row.right();
    if (scale.low() <= scale.high()) {
        const QString low = toQString(numberText(scale.low(), Digits::Rounded));
        const QString high = toQString(numberText(scale.high(), Digits::Rounded));
        if (!isOneLine && low != high) {
            writeOverPlot(painter, chart, high, colors.dimText, right, row.top());
            writeOverPlot(painter, chart, low, colors.dimText, right, row.bottom() - line);
        } else if (!isOneLine) {
            writeOverPlot(painter, chart, low, colors.dimText, right, middle);
        } else {
            right =
                writeOverPlot(painter, chart, QObject::tr("%1 to %2").arg(low, high), colors.dimText, right, middle);
        }
    }
    if (isOneLine) {
        writeOverPlot(painter, chart, toQString(sampleAt(chart.moment, pin.track.value()).text()), colors.accent, right,
                      middle);
    }
}

/// A vector that is too wide gets fewer digits, so that its last axis is not cut off.
QString valueToFit(const QPainter& painter, const ValueSample& sample, int width) {
    QString text = toQString(sample.text());
    for (int digits = 4;
         digits >= 2 && sample.numberCount() > 1 && painter.fontMetrics().horizontalAdvance(text) > width; --digits) {
        QStringList numbers;
        for (std::size_t index = 0; index < sample.numberCount(); ++index) {
            numbers << toQString(
                numberText(QString::number(sample.number(index), 'g', digits).toDouble(), Digits::Rounded));
        }
        text = '(' + numbers.join(", ") + ')';
    }
    return text;
}

template <class Visit>
void forEachPlot(const Chart& chart, Visit visit) {
    const ChartLayout& layout = chart.layout;
    for (int plot = layout.firstPlot; plot < layout.firstPlot + layout.plots; ++plot) {
        visit(plot, chart.pins[static_cast<std::size_t>(plot)], layout.plotRow(plot));
    }
}

} // namespace

void paintPlots(QPainter& painter, const Chart& chart) {
    forEachPlot(chart, [&](int /*plot*/, const Pin& pin, const QRect& row) {
        const std::vector<PlotStep> steps = plotSteps(chart, pin.track);
        const QRectF area = QRectF(row).adjusted(0, 5, 0, -6);
        const PlotScale scale(steps, area);
        paintStretches(painter, chart, steps, area);
        paintCurves(painter, chart, steps, scale);
        paintFigures(painter, chart, pin, scale, row);
        if (std::ranges::all_of(steps,
                                [](const PlotStep& it) { return it.sample->kind == ValueSample::Kind::Absent; })) {
            writeIn(painter, row.adjusted(chart.layout.nameWidth + 6, 0, 0, 0),
                    steps.empty() ? QObject::tr("Not sampled in these frames")
                                  : QObject::tr("Does not exist in these frames"),
                    chart.theme.colors().dimText);
        }
    });
}

void paintPlotNames(QPainter& painter, const Chart& chart) {
    const ThemeColors& colors = chart.theme.colors();
    const ChartLayout& layout = chart.layout;
    const int line = painter.fontMetrics().height();
    forEachPlot(chart, [&](int plot, const Pin& pin, const QRect& row) {
        const ValueSample now = sampleAt(chart.moment, pin.track.value());
        const QString value = valueToFit(painter, now, layout.nameWidth - 10);
        const QColor valueColor = now.kind == ValueSample::Kind::Absent ? colors.dimText : colors.accent;
        const int lines = std::clamp(row.height() / line, 1, 3);
        const auto write = [&](int index, const QString& text, const QColor& color) {
            const int spare = index == 0 && layout.hasButtons ? 24 : 8;
            const int top = row.top() + (row.height() - lines * line) / 2 + index * line;
            writeIn(painter, QRectF(5, top, layout.nameWidth - spare, line), text, color);
        };
        if (lines == 1) {
            write(0, pinTitle(pin), colors.text);
        } else {
            write(0, lines == 2 ? pinTitle(pin) : pin.objectName, lines == 2 ? colors.text : colors.dimText);
            write(lines - 1, value, valueColor);
        }
        if (lines == 3) {
            write(1, pin.valueName, colors.text);
        }
        if (layout.hasButtons) {
            chart.theme.icon("close", &ThemeColors::dimText)
                .paint(&painter, layout.unpinButton(plot).adjusted(3, 3, -3, -3));
        }
        painter.fillRect(0, row.bottom(), row.width(), 1, colors.border);
    });
    if (layout.plots < std::ssize(chart.pins)) {
        writeIn(painter, QRectF(5, 0, layout.nameWidth - 46, layout.rulerRowHeight),
                QObject::tr("%1 of %2 plots").arg(layout.plots).arg(chart.pins.size()), colors.warning);
    }
}

} // namespace fw
