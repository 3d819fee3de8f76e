#include "editor/panels/timeline/chart_export.h"

#include "core/base/replace_file.h"
#include "editor/model/base/qt_text.h"
#include "editor/panels/timeline/chart_painter.h"
#include "editor/panels/timeline/glyphs.h"

#include <QBuffer>
#include <QPainter>
#include <QSvgGenerator>

namespace fw {

Result<void> exportChart(Chart chart, const QFont& font, const std::filesystem::path& path) {
    constexpr int margin = 6;
    constexpr int pngScale = 2;
    ChartLayout& layout = chart.layout;
    const int lanes = static_cast<int>(chart.lanes.shown().size());
    layout.firstRow = std::clamp(lanes - mostExportedLanes, 0, layout.firstRow);
    layout.firstPlot = 0;
    layout.plots = static_cast<int>(chart.pins.size());
    layout.plotHeight = layout.fullPlotHeight();
    layout.hasButtons = false;
    layout.size.setHeight(layout.lanesTop() + std::min(lanes, mostExportedLanes) * layout.laneHeight);

    // In pixels, so that the text keeps its size on a device with another resolution.
    QFont pixelFont = font;
    pixelFont.setPixelSize(QFontInfo(font).pixelSize());
    const int keyWidth = layout.size.width() - 2 * margin;
    const QRect key(0, layout.size.height(), layout.size.width(),
                    keyHeight(pixelFont, chart.theme, keyWidth) + 2 * margin);
    const QSize size(key.width(), key.bottom() + 1);
    const auto paintOn = [&](QPaintDevice& device) {
        QPainter painter(&device);
        painter.setFont(pixelFont);
        paintChart(painter, chart, findMarks(chart));
        painter.fillRect(key, chart.theme.colors().window);
        paintKey(painter, chart.theme, key.topLeft() + QPoint(margin, margin), keyWidth);
    };

    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    if (pathText(path).endsWith(".svg", Qt::CaseInsensitive)) {
        QSvgGenerator svg;
        svg.setOutputDevice(&bytes);
        svg.setResolution(96); // The resolution of CSS pixels, so that a browser shows it unscaled.
        svg.setSize(size);
        svg.setViewBox(QRect({}, size));
        svg.setTitle(QObject::tr("Framewalk timeline"));
        svg.setDescription(QObject::tr("A lane for each object, with time from left to right"));
        paintOn(svg);
    } else {
        QImage image(size * pngScale, QImage::Format_RGB32);
        image.setDevicePixelRatio(pngScale);
        paintOn(image);
        if (!image.save(&bytes, "PNG")) {
            return failure("the picture is too large", pathText(path).toStdString());
        }
    }
    return replaceAtomically(path, {bytes.data().constData(), static_cast<std::size_t>(bytes.size())});
}

} // namespace fw
