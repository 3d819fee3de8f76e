#pragma once

#include "editor/model/base/qt_text.h"

#include <QApplication>
#include <QDropEvent>
#include <QMimeData>
#include <QTest>
#include <QWidget>

namespace fw::test {

/// Presses in its middle, and moves sideways to each offset. The button stays down.
inline void dragAcross(QWidget& widget, std::initializer_list<int> offsets) {
    const QPoint start = widget.rect().center();
    QTest::mousePress(&widget, Qt::LeftButton, {}, start);
    for (const int offset : offsets) {
        QTest::mouseMove(&widget, start + QPoint(offset, 0));
    }
}

/// As from the Project panel. False if neither the widget nor a parent takes it.
inline bool dropFileOnWidget(QWidget& widget, const std::filesystem::path& file) {
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(pathText(file))});
    const QPoint place = widget.rect().center();
    QDragEnterEvent enter(place, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&widget, &enter);
    QDropEvent drop(place, Qt::CopyAction, &data, Qt::LeftButton, {});
    return enter.isAccepted() && QApplication::sendEvent(&widget, &drop);
}

} // namespace fw::test
