#pragma once

#include <QBoxLayout>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QListWidget>
#include <QToolButton>
#include <QWheelEvent>
#include <functional>

class QLineEdit;
class QMenu;
class QPushButton;

namespace fw {

/// A widget or a nested layout, in a row or a column. Spare room goes to the widgets with a `stretch`.
struct BoxPart {
    BoxPart(QWidget* part, int share = 0) : widget(part), stretch(share) {}
    BoxPart(QLayout* part) : layout(part) {}

    QWidget* widget = nullptr;
    QLayout* layout = nullptr;
    int stretch = 0;
};

inline constexpr int styleSpacing = -1;

// Each makes the layout of `owner`; with none, a layout to nest in another.
QHBoxLayout* layOutRow(QWidget* owner, std::initializer_list<BoxPart> parts = {}, QMargins margins = {},
                       int spacing = 0);
QVBoxLayout* layOutColumn(QWidget* owner, std::initializer_list<BoxPart> parts = {}, QMargins margins = {},
                          int spacing = 0);

/// `name` is its object name, and `text` its tooltip and its accessible name.
[[nodiscard]] QToolButton* toolButton(const QIcon& icon, const QString& name, const QString& text);
/// A smaller one, for a row or a card. Its `text` is shown as typed, so it may hold a name from the scene.
[[nodiscard]] QToolButton* iconButton(const QIcon& icon, const QString& name, const QString& text,
                                      const std::function<void()>& clicked);
[[nodiscard]] QPushButton* pushButton(const QString& name, const QString& text, const std::function<void()>& clicked);
/// A field that narrows down a list, with a button to clear it.
[[nodiscard]] QLineEdit* filterField(const QString& name, const QString& placeholder, const QString& accessibleName);

void addToMenu(QMenu& menu, QWidget* widget);

/// Shows the menu that `fill` makes, and deletes it when it closes.
void popUpMenu(QWidget& parent, QPoint globalPosition, const std::function<void(QMenu&)>& fill);
/// Below a button.
void popUpMenu(QWidget& button, const std::function<void(QMenu&)>& fill);

/// Lets the arrow and page keys choose a row of `list` while `field` has the focus.
void chooseRowsFrom(QWidget& field, QAbstractItemView& list);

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
