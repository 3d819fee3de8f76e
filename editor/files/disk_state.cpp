#include "editor/files/disk_state.h"

#include "core/scene/text.h"
#include "core/world/limits.h"
#include "editor/window/dialogs.h"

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

QStringList prefabFiles(const std::vector<Prefab>& prefabs, const std::filesystem::path& folder) {
    QStringList files;
    for (const Prefab& prefab : prefabs) {
        if (!prefab.file.path.empty()) {
            files.append(pathText((folder / pathFromUtf8(prefab.file.path)).lexically_normal()));
        }
    }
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
