#include "editor/widgets/record_look.h"

#include "editor/model/base/qt_text.h"
#include "editor/model/session/run_text.h"

namespace fw {

ShownState shownStateAt(const Moment& moment, Serial object) {
    const Status& status = moment.object(object).status;
    if (status.life != Life::Alive) {
        return status.life == Life::Pending ? ShownState::PendingSpawn : ShownState::JustDeleted;
    }
    return status.marked                    ? ShownState::Marked
           : moment.isAboutToChange(object) ? ShownState::AboutToChange
           : status.combined                ? ShownState::Alive
           : status.ownFlag                 ? ShownState::OffThroughParent
                                            : ShownState::Disabled;
}

QIcon transitionIcon(const Theme& theme, TransitionRole transition) {
    switch (transition) {
    case TransitionRole::Created:
    case TransitionRole::Enabled:
        return stateIcon(theme, ShownState::Alive);
    case TransitionRole::Disabled:
        return stateIcon(theme, ShownState::Disabled);
    case TransitionRole::Marked:
        return stateIcon(theme, ShownState::Marked);
    case TransitionRole::Destroyed:
        return stateIcon(theme, ShownState::JustDeleted);
    case TransitionRole::Kept:
        return theme.icon("scene", &ThemeColors::accent);
    default:
        return theme.icon(transition == TransitionRole::PutBack ? "undo" : "link", &ThemeColors::accent);
    }
}

RequestLook lookOf(RequestRole request) {
    const auto like = [](ShownState state) {
        const StateLook look = lookOf(state);
        return RequestLook{look.iconName, look.color};
    };
    switch (request) {
    case RequestRole::Spawn:
        return like(ShownState::PendingSpawn);
    case RequestRole::Enable:
    case RequestRole::Disable:
    case RequestRole::Toggle:
        return like(ShownState::AboutToChange);
    case RequestRole::Remove:
    case RequestRole::RemoveNow:
    case RequestRole::RemoveComponent:
        return like(ShownState::Marked);
    case RequestRole::Send:
        return {"event", &ThemeColors::special};
    case RequestRole::SetParent:
        return {"link"};
    case RequestRole::Move:
        return {"move"};
    case RequestRole::Set:
        return {"edit", &ThemeColors::accent};
    case RequestRole::LoadScene:
        return {"scene", &ThemeColors::accent};
    default:
        return {"clock"};
    }
}

QIcon requestIcon(const Theme& theme, RequestRole request) {
    const RequestLook look = lookOf(request);
    return theme.icon(look.iconName, look.color);
}

std::optional<Record> outcomeOf(const History& history, const Record& request) {
    for (const EnteredScene& entered : history.scenes()) {
        if (entered.request && entered.request->seq == request.seq) {
            return history.record(entered.record);
        }
    }
    // A removal marks its whole subtree first; what the user waits for comes after all the marks.
    const auto effects = history.effectsOf(request.seq);
    const auto afterMarks = std::ranges::partition_point(effects, [&](Seq seq) {
        const auto transition = history.recordAs<TransitionRecord>(seq);
        return transition && transition->transition == TransitionRole::Marked;
    });
    return effects.empty() ? std::nullopt : history.record(afterMarks == effects.end() ? effects.front() : *afterMarks);
}

ListRow rowOf(const Theme& theme, const History& history, const Record& record) {
    ListRow row{.text = recordText(history, record), .detail = recordDetail(history, record)};
    if (const auto* call = std::get_if<CallRecord>(&record.what)) {
        row.icon = componentIcon(theme, history.typeName(call->site.type));
    } else if (const auto* request = std::get_if<RequestRecord>(&record.what)) {
        const bool isImmediate = request->request == RequestRole::Other && !request->due;
        row.icon = isImmediate ? theme.icon("forward") : requestIcon(theme, request->request.role);
        if (const auto outcome = outcomeOf(history, record); outcome && outcome->frame != record.frame) {
            row.trailing = QObject::tr("→ frame %1").arg(outcome->frame);
        } else if (outcome && outcome->phase != record.phase) {
            row.trailing = "→ " + toQString(history.phaseName(*outcome));
        }
    } else if (const auto* transition = std::get_if<TransitionRecord>(&record.what)) {
        row.icon = transitionIcon(theme, transition->transition.role);
    } else {
        row.icon = severityIcon(theme, std::get<MessageRecord>(record.what).severity);
    }
    return row;
}

} // namespace fw
