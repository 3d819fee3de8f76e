#pragma once

#include "editor/widgets/theme.h"

#include <QFrame>

class QLabel;
class QToolButton;

namespace fw {

/// A few lines of plain text that the user can dismiss. It starts hidden.
class NoticeBar final : public QFrame {
    Q_OBJECT

public:
    NoticeBar(const Theme& theme, const QString& iconName, ThemeColor tint);

    void present(const QString& text, const QString& details = {}); ///< An empty text hides it.
    void withdraw(const QString& text);                             ///< Hides it if that is what it says.
    void addButton(QAction* action);                                ///< Between the text and Details.

private:
    QLabel* label_;
    QToolButton* detailsButton_;
    QString details_;
};

} // namespace fw
