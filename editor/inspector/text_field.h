#pragma once

#include <QLineEdit>
#include <functional>

namespace fw {

/// Hands over what was typed on Enter, on losing the focus, and before a shortcut of the window runs. Esc takes it
/// back.
class TextField : public QLineEdit {
public:
    explicit TextField(std::function<void(const QString&)> committed);

    /// Leaves the user's typing alone, unless the value has changed under it.
    void display(const QString& text);
    void revert();

    [[nodiscard]] QSize minimumSizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void commit();

    std::function<void(const QString&)> committed_;
    QString displayed_;
};

} // namespace fw
