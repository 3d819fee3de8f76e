#include "core/base/value_text.h"
#include "editor/model/base/qt_text.h"
#include "editor/panels/inspector/pickers.h"
#include "editor/panels/inspector/value_editor.h"
#include "editor/widgets/flag_box.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/search_popup.h"
#include "editor/widgets/text_field.h"
#include "editor/widgets/widgets.h"

#include <QCheckBox>
#include <QColorDialog>
#include <QGridLayout>
#include <QMenu>

namespace fw {
namespace {

class BoolEditor final : public ValueEditor {
public:
    explicit BoolEditor(Setup setup) : ValueEditor(std::move(setup)) { add(box_, 1); }

    void display(const ShownValue& shown) override { box_->display(shown.value == Value(true), shown.isMixed()); }

private:
    FlagBox* box_ = new FlagBox([this](bool wanted) { set(wanted); });
};

class TextEditor final : public ValueEditor {
public:
    explicit TextEditor(Setup setup) : ValueEditor(std::move(setup)) { add(field_, 1); }

    void display(const ShownValue& shown) override {
        field_->setPlaceholderText(shown.isMixed() ? mixedText() : spec().whenEmpty);
        field_->display(shown.isMixed() ? QString() : toQString(heldOr<std::string>(shown.value)));
    }

private:
    TextField* field_ = new TextField([this](const QString& text) {
        set(text.isEmpty() && !spec().whenEmpty.isEmpty() ? Value() : Value(text.toStdString()));
    });
};

class ChoiceEditor final : public ValueEditor {
public:
    explicit ChoiceEditor(Setup setup) : ValueEditor(std::move(setup)) {
        box_->setPlaceholderText(mixedText());
        box_->addItems(toQStringList(spec().info.choices));
        add(box_, 1);
        connect(box_, &QComboBox::activated, this, [this](int index) {
            box_->setCurrentIndex(shownIndex_);
            set(spec().info.choices.at(static_cast<std::size_t>(index)));
        });
    }

    void display(const ShownValue& shown) override {
        const auto* name = shown.value.as<std::string>();
        shownIndex_ = shown.isMixed() || name == nullptr ? -1 : box_->findText(toQString(*name));
        box_->setCurrentIndex(shownIndex_);
    }

private:
    ChoiceBox* box_ = new ChoiceBox;
    int shownIndex_ = -1;
};

class ColorEditor final : public ValueEditor {
public:
    explicit ColorEditor(Setup setup) : ValueEditor(std::move(setup)) {
        swatch_->setIconSize({40, 14});
        add(swatch_);
        add(hex_, 1);
    }

    void display(const ShownValue& shown) override {
        const auto color = heldOr<Color>(shown.value);
        color_ = QColor(color.red, color.green, color.blue);
        QPixmap patch(swatch_->iconSize() * 2);
        patch.fill(shown.isMixed() ? context().theme.colors().border : color_);
        QIcon icon(patch);
        icon.addPixmap(patch, QIcon::Disabled);
        swatch_->setIcon(icon);
        hex_->setPlaceholderText(mixedText());
        hex_->display(shown.isMixed() ? QString() : color_.name());
    }

private:
    void setColor(const QColor& color) {
        set(Color{static_cast<std::uint8_t>(color.red()), static_cast<std::uint8_t>(color.green()),
                  static_cast<std::uint8_t>(color.blue())});
    }

    void take(const QString& text) {
        const QColor named(text.trimmed());
        if (const QColor color = named.isValid() ? named : QColor('#' + text.trimmed()); color.isValid()) {
            setColor(color);
        } else {
            refuse(tr("“%1” is not a colour. Type one such as #ff8800.").arg(text));
        }
    }

    /// The scene shows each colour as it is tried.
    void pick() {
        auto* dialog = new QColorDialog(color_, this);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        follow(Gesture::Began);
        connect(dialog, &QColorDialog::currentColorChanged, this, &ColorEditor::setColor);
        connect(dialog, &QDialog::accepted, this, [this, dialog] {
            setColor(dialog->currentColor());
            follow(Gesture::Committed);
        });
        connect(dialog, &QDialog::rejected, this, [this] { follow(Gesture::Cancelled); });
        dialog->open();
    }

    QToolButton* swatch_ = iconButton({}, "pickColor", tr("Pick a colour"), [this] { pick(); });
    TextField* hex_ = new TextField([this](const QString& text) { take(text); });
    QColor color_;
};

class CallbacksEditor final : public ValueEditor {
public:
    explicit CallbacksEditor(Setup setup) : ValueEditor(std::move(setup)) {
        add(button_, 1);
        connect(button_, &QPushButton::clicked, this,
                [this] { popUpMenu(*button_, [this](QMenu& menu) { addBoxes(menu); }); });
    }

    void display(const ShownValue& shown) override {
        callbacks_ = heldOr<CallbackSet>(shown.value);
        const QStringList names = toQStringList(callbackNames(callbacks_));
        button_->display(shown.isMixed() ? mixedText() : (names.isEmpty() ? tr("None") : names.join(", ")));
    }

private:
    /// Boxes, unlike a menu's own items, leave it open for the next click.
    void addBoxes(QMenu& menu) {
        auto* boxes = new QWidget;
        auto* grid = new QGridLayout(boxes);
        constexpr int rows = (callbackCount + 1) / 2;
        for (int index = 0; index < static_cast<int>(callbackCount); ++index) {
            const auto callback = static_cast<Callback>(index);
            auto* box = new QCheckBox(toQString(nameOf(callback)));
            box->setObjectName(box->text());
            box->setChecked(callbacks_.has(callback));
            connect(box, &QCheckBox::toggled, this, [this, callback](bool on) {
                edit([&](Value& value) {
                    if (auto* set = value.as<CallbackSet>()) {
                        on ? set->add(callback) : set->remove(callback);
                    }
                });
            });
            grid->addWidget(box, index % rows, index / rows);
        }
        addToMenu(menu, boxes);
    }

    PickerButton* button_ = new PickerButton(context().theme);
    CallbackSet callbacks_;
};

/// For what can only be looked at.
class ValueView final : public ValueEditor {
public:
    explicit ValueView(Setup setup) : ValueEditor(std::move(setup)) { add(text_, 1); }

    void display(const ShownValue& shown) override {
        text_->setText(shown.isMixed() ? mixedText() : textWithNames(context().document, shown.value));
    }

private:
    ElidedLabel* text_ = new ElidedLabel;
};

} // namespace

ValueEditor* makeValueEditor(ValueEditor::Setup setup) {
    if (!setup.spec.item.empty()) {
        return makeListEditor(std::move(setup));
    }
    switch (setup.spec.info.kind) {
    case PropertyKind::Bool:
        return new BoolEditor(std::move(setup));
    case PropertyKind::Number:
    case PropertyKind::Integer:
    case PropertyKind::Vector:
    case PropertyKind::Rect:
        return makeNumberEditor(std::move(setup));
    case PropertyKind::Text:
    case PropertyKind::Code:
        return new TextEditor(std::move(setup));
    case PropertyKind::Choice:
        return new ChoiceEditor(std::move(setup));
    case PropertyKind::Color:
        return new ColorEditor(std::move(setup));
    case PropertyKind::Object:
    case PropertyKind::Prefab:
        return makePickerEditor(std::move(setup));
    case PropertyKind::File:
        return makeFileEditor(std::move(setup));
    case PropertyKind::Callbacks:
        return new CallbacksEditor(std::move(setup));
    case PropertyKind::Rules:
        return makeRulesEditor(std::move(setup));
    case PropertyKind::Fields:
        break;
    }
    return new ValueView(std::move(setup));
}

} // namespace fw
