#include "editor/panels/inspector/state_card.h"

#include "editor/model/base/qt_text.h"
#include "editor/panels/inspector/tuned_value.h"
#include "editor/widgets/card.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/record_look.h"
#include "editor/widgets/widgets.h"

namespace fw {
namespace {

StateLook lookAt(const Moment& moment, Serial serial) {
    const Status& status = moment.object(serial).status;
    const ShownState state = shownStateAt(moment, serial);
    StateLook look = lookOf(state, moment.profile());
    if (state == ShownState::JustDeleted) {
        const bool wasAlive = status.life == Life::Destroyed;
        look.label = wasAlive ? stateWord(moment.profile(), TransitionRole::Destroyed, QObject::tr("deleted"))
                              : QObject::tr("Never created");
        look.label = capitalized(look.label);
        look.help = wasAlive ? QObject::tr("Shown as it last was; its handles are stale")
                             : QObject::tr("Its spawn was cancelled or dropped");
    } else if (state == ShownState::AboutToChange) {
        look.label = status.combined ? QObject::tr("About to be disabled") : QObject::tr("About to be enabled");
        look.help = QObject::tr("It changes in the next state phase");
    }
    return look;
}

std::vector<ValueTable::Entry> detailsAt(const Moment& moment, Serial serial) {
    const ObjectState& state = moment.object(serial);
    std::vector<ValueTable::Entry> entries;
    if (state.parent != noObject) {
        entries.push_back({QObject::tr("Parent"), Opaque{moment.info(state.parent).name}});
    }
    if (const std::string& prefab = moment.info(serial).prefab; !prefab.empty()) {
        entries.push_back({QObject::tr("Prefab"), Opaque{prefab}});
    }
    for (const Alarm& alarm : state.alarms) {
        const QString left =
            alarm.framesLeft == 1 ? QObject::tr("1 frame left") : QObject::tr("%1 frames left").arg(alarm.framesLeft);
        entries.push_back({QObject::tr("Alarm %1").arg(alarm.slot), Opaque{left.toStdString()}});
    }
    return entries;
}

} // namespace

StateCard::StateCard(const InspectorContext& context)
    : context_(context), icon_(iconButton({}, {}, tr("State"), [] {})), state_(new ElidedLabel({}, "heading")),
      meaning_(noteLabel()),
      toggle_(iconButton({}, "requestToggle", tr("Ask for it in the coming frame"),
                         [this] { request(willBeOn_ ? ActionKind::Disable : ActionKind::Enable); })),
      remove_(iconButton(context.theme.icon("delete"), "requestRemove", tr("Remove it in the coming frame"),
                         [this] { request(ActionKind::Remove); })),
      details_(new ValueTable(context, {})) {
    setRole(*this, "card");
    icon_->setAttribute(Qt::WA_TransparentForMouseEvents);
    icon_->setFocusPolicy(Qt::NoFocus);
    state_->setObjectName("objectState");
    toggle_->setToolButtonStyle(Qt::ToolButtonTextOnly);

    layOutColumn(this, {layOutRow(nullptr, {icon_, {state_, 1}, toggle_, remove_}), meaning_, details_}, {0, 2, 2, 2});
    hide();
}

void StateCard::display(const Inspected& subject) {
    setVisible(subject.isLive());
    if (!subject.isLive()) {
        return;
    }
    const StateLook look = lookAt(*subject.moment, subject.serial);
    icon_->setIcon(context_.theme.icon(look.iconName, look.color));
    state_->setText(look.label);
    meaning_->setText(look.help);
    details_->display(detailsAt(*subject.moment, subject.serial));

    const Status& status = subject.moment->object(subject.serial).status;
    const bool requested = status.requested.value_or(status.ownFlag);
    willBeOn_ = queuedFlag(context_.session, subject.first().id, requested).value_or(requested);
    toggle_->setText(willBeOn_ ? tr("Disable") : tr("Enable"));
    toggle_->setAccessibleName(toggle_->text());
    for (QToolButton* button : {toggle_, remove_}) {
        button->setVisible(status.exists() && !status.marked && context_.session.canAct());
    }
}

void StateCard::request(ActionKind kind) {
    context_.session.request({.kind = kind, .target = context_.selection.current()});
}

} // namespace fw
