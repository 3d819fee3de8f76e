#pragma once

#include <QElapsedTimer>
#include <QEvent>
#include <QObject>
#include <QPointer>
#include <memory>
#include <vector>

namespace fw {

/// Keeps a way out open while a frame runs for long on the window's thread.
///
/// A history must not be read in the middle of a frame. So the window gets only the input that stops the frame; all
/// other input, and the timers, wait for its end.
class LongFrameWatch final : public QObject {
    Q_OBJECT

public:
    /// A command, or a button, that must work during a long frame.
    void allow(QObject& control) { allowed_.emplace_back(&control); }

    /// For the running world to call again and again. True once the frame is to stop.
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
    bool eventFilter(QObject* receiver, QEvent* event) override;
    [[nodiscard]] bool isAllowed(const QObject* receiver, const QEvent& event) const;

    std::vector<QPointer<QObject>> allowed_;
    std::vector<std::pair<QPointer<QObject>, std::unique_ptr<QEvent>>> held_;
    QElapsedTimer clock_;
    bool isLong_ = false;
    bool insideFrame_ = false;
    bool interrupted_ = false;
};

} // namespace fw
