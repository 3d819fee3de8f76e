#include "editor/panels/inspector/value_editor.h"

#include "editor/model/base/qt_text.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/widgets.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QLineEdit>
#include <QToolTip>

namespace fw {
namespace {

template <class Vector>
unsigned differingParts(const Vector& one, const Vector& other) {
    unsigned parts = 0;
    for (int part = 0; part < Vector::length(); ++part) {
        parts |= one[part] != other[part] ? 1U << static_cast<unsigned>(part) : 0U;
    }
    return parts;
}

/// `velocityPerFrame` gives `Velocity per frame`.
QString labelFromName(std::string_view name) {
    QString label;
    for (const QChar letter : toQString(name)) {
        if (letter.isUpper() && !label.isEmpty() && label.back().isLower()) {
            label.append(' ').append(letter.toLower());
        } else {
            label.append(label.isEmpty() ? letter.toUpper() : letter);
        }
    }
    return label.replace('_', ' ');
}

} // namespace

QString FieldSpec::title() const {
    return label.isEmpty() ? labelFromName(info.name) : label;
}

Result<void> FieldSpec::validate(const Value& value) const {
    if (const auto* items = value.as<ValueList>(); items != nullptr && !item.empty()) {
        const FieldSpec ofItem = scriptValueSpec({}, item);
        for (const Value& each : *items) {
            if (auto valid = ofItem.validate(each); !valid) {
                return valid;
            }
        }
        return {};
    }
    // A rule's arguments only borrow the editors of properties, apart from their numbers.
    const bool hasNumbers = value.as<double>() != nullptr || value.as<DVec3>() != nullptr;
    return value.empty() || (inRule && !hasNumbers) ? Result<void>() : info.validate(value);
}

FieldSpec fieldSpec(std::string name, PropertyKind kind, Value defaultValue, std::string help) {
    FieldSpec spec;
    spec.info.name = std::move(name);
    spec.info.kind = kind;
    spec.info.defaultValue = std::move(defaultValue);
    spec.info.help = std::move(help);
    return spec;
}

FieldSpec scriptValueSpec(std::string name, Value defaultValue, Value item) {
    const Value& value = defaultValue;
    const std::initializer_list<std::pair<bool, PropertyKind>> kinds = {
        {value.as<bool>(), PropertyKind::Bool},        {value.as<double>(), PropertyKind::Number},
        {value.as<std::string>(), PropertyKind::Text}, {value.as<DVec3>(), PropertyKind::Vector},
        {value.as<Color>(), PropertyKind::Color},      {value.as<ObjectRef>(), PropertyKind::Object},
        {value.as<PrefabRef>(), PropertyKind::Prefab}, {true, PropertyKind::Fields}};
    const PropertyKind kind = std::ranges::find(kinds, true, &std::pair<bool, PropertyKind>::first)->second;
    FieldSpec spec = fieldSpec(std::move(name), kind, std::move(defaultValue));
    spec.item = std::move(item);
    return spec;
}

void followGestureIn(SceneDocument& document, Gesture gesture, const QString& text) {
    if (gesture == Gesture::Began) {
        document.beginGesture(text);
    } else if (gesture == Gesture::Committed) {
        document.commitGesture();
    } else {
        document.cancelGesture();
    }
}

void ShownValue::include(const Value& other) {
    if (value.as<DVec3>() != nullptr && other.as<DVec3>() != nullptr) {
        mixedParts |= differingParts(*value.as<DVec3>(), *other.as<DVec3>());
    } else if (value.as<DVec4>() != nullptr && other.as<DVec4>() != nullptr) {
        mixedParts |= differingParts(*value.as<DVec4>(), *other.as<DVec4>());
    } else if (mixedParts == 0 && value != other) {
        mixedParts = ~0U;
    }
}

ValueEditor::ValueEditor(Setup setup) : setup_(std::move(setup)), layout_(layOutRow(this, {}, {}, 2)) {}

void ValueEditor::setReadOnly(bool readOnly) {
    for (QWidget* part : findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        if (auto* field = qobject_cast<QLineEdit*>(part)) {
            field->setReadOnly(readOnly);
        } else if (qobject_cast<QAbstractButton*>(part) != nullptr || qobject_cast<QComboBox*>(part) != nullptr) {
            part->setEnabled(!readOnly);
        }
    }
}

void ValueEditor::set(const Value& value) const {
    edit([&](Value& held) { held = value; });
}

void ValueEditor::refuse(const QString& reason) {
    constexpr int shownMilliseconds = 5000;
    context().notices.showStatus(reason);
    if (isVisible()) {
        QToolTip::showText(mapToGlobal(QPoint(0, height() / 2)), plainToolTip(reason), this, {}, shownMilliseconds);
    }
}

void ValueEditor::add(QWidget* widget, int stretch, const QString& part) {
    layout_->addWidget(widget, stretch);
    if (widget->accessibleName().isEmpty()) {
        widget->setAccessibleName((spec().title() + ' ' + part).trimmed());
    }
    if (focusProxy() == nullptr) {
        setFocusProxy(widget);
    }
}

} // namespace fw
