#pragma once

#include <framewalk/scene.h>

#include <QMap>
#include <QString>

namespace fw {

/// A digest of each of a scene's files, by full path; empty for one that cannot be read. Content is compared, and
/// not times, since a git checkout touches files that it leaves the same.
using DiskState = QMap<QString, QString>;

[[nodiscard]] DiskState readDiskState(const QStringList& files);

/// The full path of the file that holds its objects, which may be another prefab's. Empty for a prefab that is kept in
/// the scene.
[[nodiscard]] QString prefabFileOf(const Prefab& prefab, const Scene& scene);
[[nodiscard]] QStringList prefabFilesOf(const Scene& scene);

/// The files that are there now, and are not as they were `before`.
[[nodiscard]] QStringList rewrittenFiles(const DiskState& before, const DiskState& now);

} // namespace fw
