#include "editor/panels/inspector/property_row.h"

#include "editor/model/base/qt_text.h"
#include "editor/panels/inspector/pickers.h"
#include "editor/panels/inspector/value_menu.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/widgets.h"

#include <QContextMenuEvent>
#include <QMenu>
#include <QPainter>

namespace fw {

PropertyRow::PropertyRow(const InspectorContext& context, FieldSpec spec,
                         std::function<void(const ValueChange&)> edited, GestureHandler gestured)
    : context_(context), edited_(std::move(edited)), gestured_(std::move(gestured)), tuned_(context),
      editor_(makeValueEditor({context, std::move(spec), [this](const ValueChange& it) { editIfValid(it); },
                               [this](Gesture it) { followGesture(it); }})) {
    setObjectName(toQString(this->spec().info.name));
    QString title = this->spec().title();
    if (fontMetrics().horizontalAdvance(title) > labelWidth(*this) && title.contains(' ')) {
        const qsizetype space = title.indexOf(' ', title.size() / 3);
        title[space >= 0 ? space : title.indexOf(' ')] = '\n';
    }
    label_ = new ElidedLabel(title);
    label_->setFixedWidth(labelWidth(*this));
    label_->setMinimumHeight(static_cast<int>(title.count('\n') + 1) * fontMetrics().height());
    label_->setToolTip(plainToolTip(helpText()));
    editor_->adoptLabel(*label_);
    setFocusProxy(editor_);
    for (QWidget* part : editor_->findChildren<QWidget*>()) {
        part->installEventFilter(this);
    }

    reset_ = iconButton(context.theme.icon("reset", &ThemeColors::dimText), "reset", tr("Reset to default"),
                        [this] { pending_ ? tuned_.withdraw() : reset(); });
    QSizePolicy policy = reset_->sizePolicy();
    policy.setRetainSizeWhenHidden(!editor_->isWide());
    reset_->setSizePolicy(policy);
    reset_->setFixedSize(18, 20);
    reset_->setFocusPolicy(Qt::NoFocus);
    layOutRow(this, {label_, {editor_, 1}, reset_}, {6, 1, editor_->isWide() ? 6 : 1, 1}, 1);
    reset_->hide();
    label_->setHidden(editor_->isWide());
}

int PropertyRow::labelWidth(const QWidget& row) {
    return row.fontMetrics().horizontalAdvance("Keep children") + 6;
}

QWidget* PropertyRow::plainRow(const QString& name, const QString& label, QWidget* widget) {
    auto* row = new QWidget;
    row->setObjectName(name);
    auto* title = new ElidedLabel(label);
    title->setFixedWidth(labelWidth(*row));
    widget->setAccessibleName(label);
    layOutRow(row, {title, {widget, 1}}, {6, 1, 20, 1}, 1);
    return row;
}

void PropertyRow::display(const ShownValue& shown, const Marks& marks) {
    const Marks old = std::exchange(marks_, marks);
    shown_ = shown;
    if (marks.readOnly != old.readOnly) {
        editor_->setReadOnly(marks.readOnly);
    }
    editor_->setInherited(marks.inherited);
    tuned_.aim(marks.tunable, shown.value);
    showValue(marks.overridden != old.overridden || marks.before != old.before);
}

void PropertyRow::showValue(bool marksChanged) {
    const auto waiting = tuned_.waiting();
    editor_->display(waiting ? ShownValue{.value = *waiting, .running = true} : shown_);
    const bool resets = (marks_.resettable && !marks_.inherited && !marks_.tunable) || marks_.overridden;
    reset_->setVisible((resets || waiting) && !marks_.readOnly && !editor_->isWide());
    if (std::exchange(pending_, waiting.has_value()) == waiting.has_value() && !marksChanged) {
        return;
    }
    setRole(*label_, marks_.overridden || pending_ ? "heading" : "");
    label_->setToolTip(plainToolTip(helpText()));
    label_->setAccessibleDescription(helpText());
    const QString resetText = marks_.overridden ? tr("Revert to the prefab's value") : tr("Reset to default");
    reset_->setAccessibleName(pending_ ? tr("Withdraw this edit") : resetText);
    reset_->setToolTip(reset_->accessibleName());
    update();
}

QString PropertyRow::helpText() const {
    const PropertyInfo& info = spec().info;
    QStringList lines{info.name.empty() ? label_->text() : toQString(info.name)};
    if (!info.unit.empty()) {
        lines.back() += " (" + toQString(info.unit) + ")";
    }
    if (!info.help.empty()) {
        lines.append(toQString(info.help));
    }
    if (!spec().whenEmpty.isEmpty()) {
        lines.append(tr("Default: %1").arg(spec().whenEmpty));
    } else if (!info.defaultValue.empty()) {
        lines.append(tr("Default: %1").arg(textWithNames(context().document, info.defaultValue)));
    }
    if (marks_.overridden) {
        lines.append(tr("This instance overrides its prefab here. Right-click to revert or apply."));
    }
    if (pending_) {
        lines.append(tr("Pending: the coming frame sets this value."));
    }
    if (marks_.before) {
        lines.append(tr("The last step changed it from %1.").arg(textWithNames(context().document, *marks_.before)));
    }
    return lines.join('\n');
}

void PropertyRow::editIfValid(const ValueChange& change) {
    if (marks_.readOnly) {
        return;
    }
    Result<void> result;
    const auto changeIfValid = [&](Value& value) {
        Value changed = value;
        change(changed);
        if (auto valid = spec().validate(changed); valid) {
            value = std::move(changed);
        } else {
            result = std::move(valid);
        }
    };
    if (marks_.tunable) {
        tuned_.edit(changeIfValid);
        showValue(false);
    } else {
        edited_(changeIfValid);
    }
    if (!result) {
        editor_->refuse(spec().title() + ": " + toQString(result.error().message));
    }
}

void PropertyRow::followGesture(Gesture gesture) {
    if (marks_.tunable) {
        tuned_.follow(gesture);
        showValue(false);
    } else if (gestured_) {
        gestured_(gesture);
    }
}

void PropertyRow::resetToDefault() {
    edited_([this](Value& value) { value = spec().info.defaultValue; });
}

void PropertyRow::fillMenu(QMenu& menu) {
    menu.addAction(tr("Reset to Default"), this, [this] { resetToDefault(); })->setEnabled(marks_.resettable);
}

bool PropertyRow::eventFilter(QObject* watched, QEvent* event) {
    // A field would show a menu of its own, and a disabled button would swallow the click.
    if (event->type() == QEvent::ContextMenu && marks_.running) {
        contextMenuEvent(static_cast<QContextMenuEvent*>(event));
        return true;
    }
    return QWidget::eventFilter(watched, event);
}

void PropertyRow::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const ThemeColors& colors = context_.theme.colors();
    if (pending_ || marks_.before) {
        painter.fillRect(rect(), pending_ ? withAlpha(colors.success, colors.changed.alpha()) : colors.changed);
    }
    if (pending_ || marks_.before || marks_.overridden) {
        const QColor& stripe = marks_.before ? colors.warning : colors.accent;
        painter.fillRect(0, 1, 3, height() - 2, pending_ ? colors.success : stripe);
    }
}

void PropertyRow::contextMenuEvent(QContextMenuEvent* event) {
    if (const auto value = marks_.running) {
        popUpMenu(*this, event->globalPos(), [&](QMenu& menu) { fillValueMenu(menu, context_, *value); });
    } else if (!marks_.readOnly) {
        popUpMenu(*this, event->globalPos(), [this](QMenu& menu) { fillMenu(menu); });
    }
}

QWidget* subheading(const QString& text) {
    QLabel* label = new ElidedLabel(text, "dim");
    label->setContentsMargins(6, 4, 0, 2);
    return label;
}

} // namespace fw
