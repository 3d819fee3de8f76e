#include "editor/panels/log/kept_log.h"

#include "editor/model/base/qt_text.h"
#include "editor/model/session/run_text.h"
#include "editor/widgets/record_look.h"

#include <algorithm>

namespace fw {

ListRow logRowOf(const Theme& theme, const History& history, const Record& record) {
    ListRow row = rowOf(theme, history, record);
    row.trailing = QObject::tr("frame %1 · %2").arg(record.frame).arg(toQString(history.phaseName(record)));
    if (objectOf(record) != noObject) {
        row.trailing.prepend(objectText(history, objectOf(record)) + " · ");
    }
    return row;
}

KeptLog keepLog(const Theme& theme, const Player& player) {
    const History& history = player.history();
    const std::deque<Seq>& all = history.messages();
    KeptLog log{{}, all.size() - std::min(all.size(), KeptLog::mostLines)};
    for (std::size_t index = log.leftOut; index < all.size(); ++index) {
        const auto record = history.record(all[index]);
        if (!record) {
            continue;
        }
        const auto& message = std::get<MessageRecord>(record->what);
        const auto call = history.recordAs<CallRecord>(message.by);
        const ObjectInfo& object = history.info(message.object);
        KeptLine& line = log.lines.emplace_back(
            KeptLine{logRowOf(theme, history, *record),
                     message.severity,
                     objectText(history, message.object),
                     {player.setup().scene.folder, sceneFileOf(player.setup(), object.scenePath()), object.id,
                      call ? call->site.component : -1, message.source}});
        line.row.icon = {};
    }
    return log;
}

} // namespace fw
