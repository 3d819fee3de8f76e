#pragma once

#include <QLineEdit>
#include <functional>

namespace fw {

/// Hands over what was typed on Enter, on losing the focus, and before a shortcut of the window runs. Esc takes it
/// back. Without the focus, text that does not fit ends in an ellipsis, so that 123456 is never read as 1234.
class TextField : public QLineEdit {
public:
    explicit TextField(std::function<void(const QString&)> committed);

    /// Leaves the user's typing and selection alone, since a running value may change at any time.
    void display(const QString& text);
    void revert();

    [[nodiscard]] QSize minimumSizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    [[nodiscard]] virtual QString shortenedTo(int width) const; ///< What is shown of a text that does not fit.

private:
    void commit();
    [[nodiscard]] QRect textArea() const;
    [[nodiscard]] bool overflows() const;

    std::function<void(const QString&)> committed_;
    QString displayed_;
};

} // namespace fw
