#pragma once

#include <QComboBox>
#include <QWheelEvent>

namespace fw {

/// Gives way in a narrow panel, and leaves the wheel to the panel that scrolls.
class ChoiceBox final : public QComboBox {
public:
    ChoiceBox() {
        setFocusPolicy(Qt::StrongFocus);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        setMaxVisibleItems(20);
    }

protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

} // namespace fw
