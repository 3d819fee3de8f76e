#include "editor/model/files/recovery_slot.h"

#include "core/base/limits.h"
#include "core/base/read_file.h"
#include "core/base/replace_file.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/project/file_moves.h"
#include "serialization/scene/prefab_file.h"
#include "serialization/scene/scene_reader.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QUuid>

namespace fw {

RecoverySlot::RecoverySlot(const QString& stem) : stem_(stem), lock_(stem + ".lock") {
    lock_.setStaleLockTime(0); // A lock is stale only when its process has ended, however old it is.
    lock_.tryLock();
}

std::unique_ptr<RecoverySlot> RecoverySlot::make(const QString& folder) {
    QDir().mkpath(folder);
    return std::make_unique<RecoverySlot>(QDir(folder).filePath(QUuid::createUuid().toString(QUuid::Id128)));
}

std::vector<std::unique_ptr<RecoverySlot>> RecoverySlot::abandoned(const QString& folder) {
    std::vector<std::unique_ptr<RecoverySlot>> found;
    for (const QFileInfo& file : QDir(folder).entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
        auto slot = std::make_unique<RecoverySlot>(file.dir().filePath(file.completeBaseName()));
        if (slot->lock_.isLocked()) {
            found.push_back(std::move(slot));
        }
    }
    return found;
}

Result<void> RecoverySlot::write(const Scene& scene, const SceneOrigin& origin, const Registry& registry) const {
    QJsonObject digests;
    for (auto file = origin.baseline.begin(); file != origin.baseline.end(); ++file) {
        digests.insert(file.key(), *file);
    }
    const QJsonObject fields{
        {"name", origin.name},
        {"path", origin.path},
        {"folder", origin.folder},
        {"sandbox", origin.sandbox},
        {"pathInProject", origin.pathInProject},
        {"prefabFile", origin.prefabFile},
        {"digests", digests},
        {"editedPrefabs", origin.editedPrefabs ? QJsonArray::fromStringList(*origin.editedPrefabs) : QJsonValue()}};
    if (auto written = replaceAtomically(pathOf(originFile()), QJsonDocument(fields).toJson().toStdString());
        !written) {
        return written;
    }
    return replaceAtomically(pathOf(sceneFile()), sceneText(scene, registry));
}

void RecoverySlot::clear() const {
    QFile::remove(sceneFile());
    QFile::remove(originFile());
}

Result<void> RecoverySlot::followMoves(const FileMoves& moves, const Registry& registry) const {
    SceneOrigin from = origin();
    const FileMoves::InFile inFile = moves.inFile(pathOf(from.path), pathOf(from.folder));
    auto scene = from.sandbox.isEmpty() && moves.covers(inFile.folderAfter()) ? read(registry) : Diagnostic();
    if (!scene) {
        return {};
    }
    for (SceneObject& object : scene->objects) {
        inFile.update(object);
    }
    for (Prefab& prefab : scene->prefabs) {
        inFile.update(prefab);
    }
    if (std::string file = from.prefabFile.toStdString(); !file.empty()) {
        inFile.update(NameKind::Path, file);
        from.prefabFile = toQString(file);
    }
    scene->folder = inFile.folderAfter();
    from.folder = pathText(scene->folder);
    from.path = pathText(moves.after(pathOf(from.path)));
    // The digests stay, since nothing tells whether the move alone has changed a file.
    for (const QString& file : from.baseline.keys()) {
        from.baseline.insert(pathText(moves.after(pathOf(file))), from.baseline.take(file));
    }
    const QDateTime time = writtenAt();
    auto written = write(*scene, from, registry);
    if (QFile file(sceneFile()); file.open(QIODevice::ReadWrite | QIODevice::ExistingOnly)) {
        file.setFileTime(time, QFileDevice::FileModificationTime);
    }
    return written;
}

QDateTime RecoverySlot::writtenAt() const {
    return QFileInfo(sceneFile()).lastModified();
}

SceneOrigin RecoverySlot::origin() const {
    QFile file(originFile());
    const QJsonObject fields = QJsonDocument::fromJson(file.open(QIODevice::ReadOnly) ? file.readAll() : "").object();
    SceneOrigin origin{.name = fields["name"].toString(QObject::tr("Untitled")),
                       .path = fields["path"].toString(),
                       .folder = fields["folder"].toString(QDir::currentPath()),
                       .sandbox = fields["sandbox"].toString(),
                       .baseline = {},
                       .editedPrefabs = {},
                       .prefabFile = fields["prefabFile"].toString(),
                       .pathInProject = fields["pathInProject"].toString()};
    if (fields["editedPrefabs"].isArray()) {
        origin.editedPrefabs = fields["editedPrefabs"].toVariant().toStringList();
    }
    const QJsonObject digests = fields["digests"].toObject();
    for (auto digest = digests.begin(); digest != digests.end(); ++digest) {
        origin.baseline.insert(digest.key(), digest->toString());
    }
    return origin;
}

Result<Scene> RecoverySlot::read(const Registry& registry) const {
    const std::string name = sceneFile().toStdString();
    auto bytes = readRegularFile(pathOf(sceneFile()), name, limits::sceneFileBytes);
    if (!bytes) {
        return bytes.error();
    }
    const SceneOrigin from = origin();
    auto loaded = parseSceneInSandbox(std::move(*bytes), registry, name, pathOf(from.folder), pathOf(from.sandbox));
    if (!loaded) {
        return loaded.error();
    }
    if (!from.sandbox.isEmpty()) {
        loaded->scene.pathInProject = from.pathInProject.toStdString();
    }
    if (!from.editedPrefabs) {
        keepUnmatchedPrefabsInScene(loaded->scene, registry);
    }
    return std::move(loaded->scene);
}

} // namespace fw
