#include "editor/panels/inspector/value_editor.h"

#include "editor/model/base/qt_text.h"
#include "editor/widgets/widgets.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QLineEdit>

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

FieldSpec fieldSpec(std::string name, PropertyKind kind, Value defaultValue, std::string help) {
    FieldSpec spec;
    spec.info.name = std::move(name);
    spec.info.kind = kind;
    spec.info.defaultValue = std::move(defaultValue);
    spec.info.help = std::move(help);
    return spec;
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

void ValueEditor::beginGesture() const {
    context().document.beginGesture(tr("Set %1").arg(spec().title().toLower()));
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
