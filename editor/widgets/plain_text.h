#pragma once

#include <QLabel>

// Qt guesses whether a text is HTML, and takes `&` for a shortcut. These keep a name like `<b>x</b>&y` as typed.

namespace fw {

/// For a tooltip. Line breaks are kept, and long lines wrap.
[[nodiscard]] QString plainToolTip(const QString& text);
/// For a menu item, a button, a tab or a dock's title.
[[nodiscard]] QString plainMenuText(QString text);

// See `Theme` for the roles.
[[nodiscard]] QLabel* plainLabel(const QString& text = {}, const char* role = "");
[[nodiscard]] QLabel* wrappedLabel(const QString& text = {}, const char* role = "");

/// Plain text that shrinks in a layout and then ends in an ellipsis. With no tooltip of its own, it shows
/// the whole text as one.
class ElidedLabel : public QLabel {
    Q_OBJECT

public:
    explicit ElidedLabel(const QString& text = {}, const char* role = "");

    [[nodiscard]] QSize minimumSizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
};

} // namespace fw
