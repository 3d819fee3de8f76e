#include "editor/panels/why/value_question.h"

#include "core/debug/why/value_lookup.h"
#include "editor/model/base/qt_text.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/widgets.h"

#include <QCompleter>
#include <QLineEdit>
#include <QStringListModel>

namespace fw {

ValueQuestion::ValueQuestion(const WhyContext& context)
    : context_(context), field_(filterField("whyValue", tr("Who changed a value? Type its name"),
                                            tr("Ask who changed the value of this name"))),
      message_(wrappedLabel({}, "error")), names_(new QStringListModel(this)) {
    message_->setObjectName("whyValueMessage");
    message_->hide();
    layOutColumn(this, {message_, field_}, {6, 2, 6, 3}, 2);

    auto* completer = new QCompleter(names_, this);
    completer->setFilterMode(Qt::MatchContains);
    completer->setCaseSensitivity(Qt::CaseInsensitive);
    field_->setCompleter(completer);
    field_->installEventFilter(this);

    // Enter in the list of names gives both signals, and the field has the name only after them.
    auto* soon = new QTimer(this);
    soon->setSingleShot(true);
    connect(soon, &QTimer::timeout, this, &ValueQuestion::ask);
    connect(field_, &QLineEdit::returnPressed, soon, qOverload<>(&QTimer::start));
    connect(completer, qOverload<const QString&>(&QCompleter::activated), soon, qOverload<>(&QTimer::start));
    connect(field_, &QLineEdit::textChanged, message_, &QWidget::hide);
    connect(&context.selection, &Selection::changed, message_, &QWidget::hide);
}

bool ValueQuestion::accepts(const WritesAnswer& answer) {
    if (std::exchange(asked_, {}) == answer.value && !tellsOfAValue(answer.writes)) {
        const Moment& moment = *context_.session.moment();
        showMessage(noValueText(field_->text().trimmed().toStdString(), moment, moment.find(answer.value.object)));
        return false;
    }
    field_->clear();
    return true;
}

bool ValueQuestion::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::FocusIn || (event->type() == QEvent::KeyPress && field_->text().isEmpty())) {
        offerNames();
    }
    return QWidget::eventFilter(watched, event);
}

Serial ValueQuestion::selectedObject() const {
    return context_.session.isActive() ? context_.session.moment()->find(context_.selection.current()) : noObject;
}

void ValueQuestion::offerNames() {
    constexpr std::size_t mostNames = 2000;
    const Serial object = selectedObject();
    const QStringList names = object != noObject
                                  ? toQStringList(valueCompletions(*context_.session.moment(), object, mostNames))
                                  : QStringList();
    if (names != names_->stringList()) {
        names_->setStringList(names);
    }
}

void ValueQuestion::ask() {
    const std::string wanted = field_->text().trimmed().toStdString();
    const Serial object = selectedObject();
    if (wanted.empty() || object == noObject) {
        return;
    }
    if (const auto value = valueCalled(wanted, *context_.session.moment(), object)) {
        asked_ = *value;
        context_.session.askWrites(*value);
    } else {
        showMessage(value.error().message);
    }
}

void ValueQuestion::showMessage(const std::string& text) {
    message_->setText(toQString(text).left(400));
    message_->show();
}

} // namespace fw
