#pragma once

#include "editor/widgets/theme.h"

#include <QFrame>

class QLabel;
class QToolButton;

namespace fw {

class ElidedLabel;

/// A titled group of rows. A click on its header folds it.
class Card : public QFrame {
public:
    Card(const Theme& theme, const QIcon& icon, const QString& title);

    void setTitle(const QString& title);
    void setOff(bool off);                                       ///< It fades, but can still be edited.
    void setNote(const QString& text, const char* role = "dim"); ///< Beside the title.
    void setFolded(bool folded);
    void addRow(QWidget* row);

protected:
    [[nodiscard]] QWidget& header() const { return *header_; }
    void addToHeader(QWidget* widget);
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    const Theme& theme_;
    QFrame* header_;
    QToolButton* fold_;
    ElidedLabel* title_;
    ElidedLabel* note_;
    QWidget* body_;
};

/// Wrapped plain text with a row's margins. See `Theme` for the roles.
[[nodiscard]] QLabel* noteLabel(const QString& text = {}, const char* role = "dim");

} // namespace fw
