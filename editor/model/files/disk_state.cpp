#include "editor/model/files/disk_state.h"

#include "core/base/limits.h"
#include "core/scene/scene_folder.h"
#include "editor/model/base/qt_text.h"

#include <QCryptographicHash>
#include <QFileInfo>

namespace fw {
namespace {

QString digestOf(const QString& path) {
    // Reading a pipe or a device could take for ever.
    const QFileInfo info(path);
    if (!info.isFile() || static_cast<std::size_t>(info.size()) > limits::sceneFileBytes) {
        return {};
    }
    QFile file(path);
    QCryptographicHash hash(QCryptographicHash::Md5);
    return file.open(QIODevice::ReadOnly) && hash.addData(&file) ? hash.result().toHex() : QString();
}

} // namespace

DiskState readDiskState(const QStringList& files) {
    DiskState state;
    for (const QString& file : files) {
        state.insert(file, digestOf(file));
    }
    return state;
}

QString prefabFileOf(const Prefab& prefab, const Scene& scene) {
    const FilePath& file = prefab.file.path.empty() ? prefab.broughtBy : prefab.file;
    if (file.path.empty()) {
        return {};
    }
    const auto path = SceneFolder(scene).locate(file);
    return path ? pathText(path->lexically_normal()) : QString();
}

QStringList prefabFilesOf(const Scene& scene) {
    QStringList files;
    for (const Prefab& prefab : scene.prefabs) {
        files.append(prefabFileOf(prefab, scene));
    }
    files.removeAll(QString());
    return files;
}

QStringList rewrittenFiles(const DiskState& before, const DiskState& now) {
    QStringList files;
    for (auto file = now.begin(); file != now.end(); ++file) {
        if (!file->isEmpty() && *file != before.value(file.key())) {
            files.append(file.key());
        }
    }
    return files;
}

} // namespace fw
