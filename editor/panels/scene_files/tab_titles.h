#pragma once

#include <QStringList>

namespace fw {

class SceneTabs;

/// For each tab, the shortest name that no other has: `level`, then `level.json`, then `caves/level.json`.
[[nodiscard]] QStringList tabTitles(const SceneTabs& tabs);

} // namespace fw
