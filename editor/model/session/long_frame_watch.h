#pragma once

#include <QElapsedTimer>
#include <QEvent>
#include <QObject>
#include <QPoint>
#include <QPointer>
#include <functional>
#include <memory>
#include <vector>

namespace fw {

/// Lets the user stop a frame that runs for long on the window's thread.
///
/// A history must not be read in the middle of a frame. So the window gets only the input that stops the frame; all
/// other input, and the timers, wait for its end.
class LongFrameWatch final : public QObject {
    Q_OBJECT

public:
    /// Whether a point on the screen, in that `QWindow`, is on a button.
    using HitTest = std::function<bool(const QObject* window, QPoint globalPosition)>;

    /// Lets a command, or with `isHit` a button, work during a long frame.
    void allow(QObject& control, HitTest isHit = {}) { allowed_.push_back({&control, std::move(isHit)}); }

    /// The running world calls this repeatedly. True once the frame is to stop.
    bool poll();
    /// Ends the watch that the first `poll` began.
    void finish();

    void interrupt() { interrupted_ = true; }
    [[nodiscard]] bool wasInterrupted() const { return interrupted_; }
    [[nodiscard]] bool isLong() const { return isLong_; }
    /// The caller is an event handler that runs in the middle of a frame.
    [[nodiscard]] bool isInsideFrame() const { return insideFrame_; }

signals:
    void longChanged(bool isLong);

private:
    struct Control {
        QPointer<QObject> object;
        HitTest isHit;
    };

    bool eventFilter(QObject* receiver, QEvent* event) override;
    [[nodiscard]] bool isAllowed(const QObject* receiver, const QEvent& event) const;

    std::vector<Control> allowed_;
    std::vector<std::pair<QPointer<QObject>, std::unique_ptr<QEvent>>> held_;
    QElapsedTimer clock_;
    bool isLong_ = false;
    bool insideFrame_ = false;
    bool interrupted_ = false;
};

} // namespace fw
