#include "editor/widgets/widgets.h"

#include "editor/widgets/plain_text.h"

#include <QCoreApplication>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QWidgetAction>

namespace fw {
namespace {

class ArrowsToList final : public QObject {
public:
    explicit ArrowsToList(QAbstractItemView& list) : QObject(&list) {}

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
        const bool chooses =
            key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp || key == Qt::Key_PageDown;
        return chooses && QCoreApplication::sendEvent(parent(), event);
    }
};

template <class Box>
Box* layOutBox(QWidget* owner, std::initializer_list<BoxPart> parts, QMargins margins, int spacing) {
    auto* box = new Box(owner);
    box->setContentsMargins(margins);
    box->setSpacing(spacing);
    for (const BoxPart& part : parts) {
        if (part.widget != nullptr) {
            box->addWidget(part.widget, part.stretch);
        } else {
            box->addLayout(part.layout);
        }
    }
    return box;
}

} // namespace

QHBoxLayout* layOutRow(QWidget* owner, std::initializer_list<BoxPart> parts, QMargins margins, int spacing) {
    return layOutBox<QHBoxLayout>(owner, parts, margins, spacing);
}

QVBoxLayout* layOutColumn(QWidget* owner, std::initializer_list<BoxPart> parts, QMargins margins, int spacing) {
    return layOutBox<QVBoxLayout>(owner, parts, margins, spacing);
}

void chooseRowsFrom(QWidget& field, QAbstractItemView& list) {
    field.installEventFilter(new ArrowsToList(list));
}

QToolButton* toolButton(const QIcon& icon, const QString& name, const QString& text) {
    auto* button = new QToolButton;
    button->setObjectName(name);
    button->setIcon(icon);
    button->setToolTip(text);
    button->setAccessibleName(text);
    return button;
}

QToolButton* iconButton(const QIcon& icon, const QString& name, const QString& text,
                        const std::function<void()>& clicked) {
    QToolButton* button = toolButton(icon, name, text);
    button->setToolTip(plainToolTip(text));
    button->setIconSize({14, 14});
    QObject::connect(button, &QToolButton::clicked, button, clicked);
    return button;
}

QPushButton* pushButton(const QString& name, const QString& text, const std::function<void()>& clicked) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    QObject::connect(button, &QPushButton::clicked, button, clicked);
    return button;
}

QLineEdit* filterField(const QString& name, const QString& placeholder, const QString& accessibleName) {
    auto* field = new QLineEdit;
    field->setObjectName(name);
    field->setPlaceholderText(placeholder);
    field->setAccessibleName(accessibleName);
    field->setClearButtonEnabled(true);
    return field;
}

void addToMenu(QMenu& menu, QWidget* widget) {
    auto* action = new QWidgetAction(&menu);
    action->setDefaultWidget(widget);
    menu.addAction(action);
}

void popUpMenu(QWidget& parent, QPoint globalPosition, const std::function<void(QMenu&)>& fill) {
    // Its actions may well delete the widget that it came from.
    auto* menu = new QMenu(parent.window());
    menu->setAttribute(Qt::WA_DeleteOnClose);
    fill(*menu);
    if (menu->isEmpty()) {
        delete menu;
    } else {
        menu->popup(globalPosition);
    }
}

void popUpMenu(QWidget& button, const std::function<void(QMenu&)>& fill) {
    popUpMenu(button, button.mapToGlobal(QPoint(0, button.height())), fill);
}

QValidator::State DecimalBox::validate(QString& text, int& position) const {
    text.replace(',', '.').replace('.', locale().decimalPoint());
    return QDoubleSpinBox::validate(text, position);
}

FittedList::FittedList(int maxHeight) : maxHeight_(maxHeight) {
    setWordWrap(true);
    setSpacing(1);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollMode(ScrollPerPixel);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void FittedList::setLines(const QStringList& lines) {
    while (count() > lines.size()) {
        delete item(count() - 1);
    }
    for (int row = 0; row < lines.size(); ++row) {
        if (row == count()) {
            addItem(lines[row]);
        } else {
            item(row)->setText(lines[row]);
        }
    }
    fit();
}

void FittedList::resizeEvent(QResizeEvent* event) {
    QListWidget::resizeEvent(event);
    fit();
}

void FittedList::fit() {
    doItemsLayout();
    setFixedHeight(std::min(maxHeight_, contentsSize().height() + 2 * frameWidth() + 2));
}

} // namespace fw
