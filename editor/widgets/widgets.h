#pragma once

#include "editor/widgets/theme.h"

#include <QDoubleSpinBox>
#include <QListWidget>
#include <QToolButton>
#include <functional>

class QMenu;

namespace fw {

/// `text` is its tooltip and its accessible name.
[[nodiscard]] QToolButton* iconButton(const QIcon& icon, const QString& name, const QString& text,
                                      const std::function<void()>& clicked);

/// Shows the menu that `fill` makes, and deletes it when it closes.
void popUpMenu(QWidget& parent, QPoint globalPosition, const std::function<void(QMenu&)>& fill);
/// Below a button.
void popUpMenu(QWidget& button, const std::function<void(QMenu&)>& fill);

/// Lets the arrow and page keys choose a row of `list` while `field` has the focus.
void chooseRowsFrom(QWidget& field, QAbstractItemView& list);

/// Takes a point or a comma as its decimal mark, whatever the locale.
class DecimalBox final : public QDoubleSpinBox {
public:
    QValidator::State validate(QString& text, int& position) const override;
};

/// A list of wrapped lines that is as high as they are, up to a limit.
class FittedList final : public QListWidget {
public:
    explicit FittedList(int maxHeight);

    /// Keeps the items that are there, and so the current one.
    void setLines(const QStringList& lines);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void fit();

    int maxHeight_;
};

} // namespace fw
