#include "editor/shell/trace_view.h"

#include "core/debug/history/moment.h"
#include "editor/model/document/scene_tabs.h"
#include "editor/shell/layouts.h"

namespace fw {

void makeRoomForTrace(const Moment& moment, const QString& name, SceneTabs& tabs, Docks& docks) {
    Scene blank;
    blank.settings.flat = moment.scene() != nullptr && moment.scene()->settings.flat;
    tabs.open(std::move(blank), name);
    docks.layouts().setRunning(true);
    for (const char* dock : {"timeline", "calls", "why"}) {
        docks.show(dock);
    }
}

} // namespace fw
