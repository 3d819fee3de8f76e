#pragma once

#include <QComboBox>
#include <QWheelEvent>

namespace fw {

/// A combo box that shrinks in a narrow panel, and passes wheel events on so that the panel scrolls.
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
