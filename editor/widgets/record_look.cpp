#include "editor/widgets/record_look.h"

#include "editor/model/base/qt_text.h"
#include "editor/model/session/run_text.h"

namespace fw {

std::optional<ShownState> stateAfter(TransitionRole transition) {
    switch (transition) {
    case TransitionRole::Created:
    case TransitionRole::Enabled:
        return ShownState::Alive;
    case TransitionRole::Disabled:
        return ShownState::Disabled;
    case TransitionRole::Marked:
        return ShownState::Marked;
    case TransitionRole::Destroyed:
        return ShownState::JustDeleted;
    default:
        return std::nullopt;
    }
}

QIcon transitionIcon(const Theme& theme, TransitionRole transition) {
    if (const auto state = stateAfter(transition)) {
        return stateIcon(theme, *state);
    }
    return theme.icon(transition == TransitionRole::PutBack ? "undo" : "link", &ThemeColors::accent);
}

ThemeColor requestColor(RequestRole request) {
    switch (request) {
    case RequestRole::Spawn:
        return lookOf(ShownState::PendingSpawn).color;
    case RequestRole::Enable:
    case RequestRole::Disable:
    case RequestRole::Toggle:
        return lookOf(ShownState::AboutToChange).color;
    case RequestRole::Remove:
    case RequestRole::RemoveNow:
    case RequestRole::RemoveComponent:
        return lookOf(ShownState::Marked).color;
    case RequestRole::Send:
        return &ThemeColors::special;
    default:
        return &ThemeColors::dimText;
    }
}

QIcon requestIcon(const Theme& theme, RequestRole request) {
    const auto name = [&]() -> QString {
        switch (request) {
        case RequestRole::Spawn:
            return lookOf(ShownState::PendingSpawn).iconName;
        case RequestRole::Enable:
        case RequestRole::Disable:
        case RequestRole::Toggle:
            return lookOf(ShownState::AboutToChange).iconName;
        case RequestRole::Send:
            return "event";
        case RequestRole::SetParent:
            return "link";
        case RequestRole::SetAlarm:
        case RequestRole::Other:
            return "clock";
        case RequestRole::Move:
            return "move";
        default:
            return lookOf(ShownState::Marked).iconName;
        }
    };
    return theme.icon(name(), requestColor(request));
}

std::optional<Record> outcomeOf(const History& history, const Record& request) {
    // A removal marks its whole subtree first; what the user waits for comes after all the marks.
    const auto effects = history.effectsOf(request.seq);
    const auto afterMarks = std::partition_point(effects.begin(), effects.end(), [&](Seq seq) {
        const auto effect = history.record(seq);
        const auto* transition = effect ? std::get_if<TransitionRecord>(&effect->what) : nullptr;
        return transition != nullptr && transition->transition == TransitionRole::Marked;
    });
    return effects.empty() ? std::nullopt : history.record(afterMarks == effects.end() ? effects.front() : *afterMarks);
}

ListRow rowOf(const Theme& theme, const History& history, const Record& record) {
    ListRow row{.text = recordText(history, record), .detail = recordDetail(history, record)};
    if (const auto* call = std::get_if<CallRecord>(&record.what)) {
        row.icon = componentIcon(theme, history.typeName(call->site.type));
    } else if (const auto* request = std::get_if<RequestRecord>(&record.what)) {
        row.icon = requestIcon(theme, request->request.role);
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
