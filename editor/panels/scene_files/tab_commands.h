#pragma once

#include "editor/panels/scene_files/scene_files.h"

namespace fw {

/// Closing, reopening and going through the tabs. It also notes which are open, for the next start.
void installTabCommands(const SceneFilesContext& context, SceneFiles& files);

struct RememberedTabs {
    QStringList files; ///< Those that are still there, in order.
    QString front;
};

[[nodiscard]] RememberedTabs rememberedTabs(const QSettings& settings);
void reopenTabs(const RememberedTabs& remembered, SceneTabs& tabs, SceneFiles& files);

} // namespace fw
