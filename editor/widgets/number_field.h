#pragma once

#include "editor/widgets/text_field.h"
#include "editor/widgets/theme.h"

#include <optional>

namespace fw {

/// The stages of an edit that goes on for a while, such as a scrub.
enum class Gesture : std::uint8_t { Began, Committed, Cancelled };

/// A click starts typing. Dragging across it scrubs, and Up and Down step: tenfold with Ctrl, a tenth with Shift.
class NumberField final : public TextField {
public:
    struct Handlers {
        std::function<void(const QString&)> typed;
        std::function<void(double steps)> nudged;
        std::function<void(Gesture)> scrubbed;
    };

    NumberField(const Theme& theme, Handlers handlers);

    void setPrefix(const QString& letter, ThemeColor color);
    void setSuffix(const QString& unit);
    /// Lets a drag on another widget, such as its label, scrub it too.
    void addHandle(QWidget& handle);

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    [[nodiscard]] QString shortenedTo(int width) const override; ///< Rounds it, if a decimal still fits.

private:
    struct Drag {
        int lastX = 0;
        bool scrubbing = false;
        double steps = 0;
    };

    bool handleMouse(QEvent& event, bool mayStart);
    bool handleKey(QKeyEvent& event);
    void moveDrag(const QMouseEvent& event);
    void endDrag(bool keep);
    void setTyping(bool typing);
    void updateMargins();

    const Theme& theme_;
    Handlers handlers_;
    QString prefix_;
    QString suffix_;
    ThemeColor prefixColor_ = &ThemeColors::dimText;
    std::optional<Drag> drag_;
    bool typing_ = false;
};

} // namespace fw
