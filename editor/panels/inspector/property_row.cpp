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
                         std::function<void(const ValueChange&)> edited)
    : context_(context), edited_(std::move(edited)),
      editor_(makeValueEditor({context, std::move(spec), [this](const ValueChange& it) { editIfValid(it); }})) {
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
                        [this] { reset(); });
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

void PropertyRow::display(const ShownValue& shown, const Marks& marks) {
    const Marks old = std::exchange(marks_, marks);
    if (marks.readOnly != old.readOnly) {
        editor_->setReadOnly(marks.readOnly);
    }
    editor_->setInherited(marks.inherited);
    editor_->display(shown);
    reset_->setVisible(((marks.resettable && !marks.inherited) || marks.overridden) && !marks.readOnly &&
                       !editor_->isWide());
    if (marks.overridden != old.overridden || marks.before != old.before) {
        setRole(*label_, marks.overridden ? "heading" : "");
        label_->setToolTip(plainToolTip(helpText()));
        label_->setAccessibleDescription(helpText());
        reset_->setAccessibleName(marks.overridden ? tr("Revert to the prefab's value") : tr("Reset to default"));
        reset_->setToolTip(reset_->accessibleName());
        update();
    }
}

void PropertyRow::setLabel(const QString& text) {
    if (text == objectName()) {
        return;
    }
    label_->setText(text);
    label_->setToolTip(plainToolTip(helpText()));
    setObjectName(text);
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
    if (marks_.before) {
        lines.append(tr("The last step changed it from %1.").arg(textWithNames(context().document, *marks_.before)));
    }
    return lines.join('\n');
}

void PropertyRow::editIfValid(const ValueChange& change) {
    if (marks_.readOnly) {
        return;
    }
    // The edit may replace this row.
    Notices& notices = context_.notices;
    const FieldSpec field = spec();
    Result<void> result;
    edited_([&](Value& value) {
        Value changed = value;
        change(changed);
        auto valid = changed.empty() || field.inRule ? Result<void>() : field.info.validate(changed);
        if (const double* number = changed.as<double>(); number != nullptr && field.inRule) {
            valid = field.info.validate(*number);
        }
        if (valid) {
            value = std::move(changed);
        } else {
            result = failure(field.title().toStdString() + ": " + valid.error().message);
        }
    });
    notices.report(result);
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
    if (marks_.before) {
        painter.fillRect(rect(), colors.changed);
    }
    if (marks_.before || marks_.overridden) {
        painter.fillRect(0, 1, 3, height() - 2, marks_.before ? colors.warning : colors.accent);
    }
}

void PropertyRow::contextMenuEvent(QContextMenuEvent* event) {
    if (const auto value = marks_.running) {
        popUpMenu(*this, event->globalPos(), [&](QMenu& menu) { fillValueMenu(menu, context_, *value); });
    } else if (!marks_.readOnly) {
        popUpMenu(*this, event->globalPos(), [this](QMenu& menu) { fillMenu(menu); });
    }
}

} // namespace fw
