#include "editor/model/edits/file_edits.h"

#include "core/base/real_path.h"
#include "core/base/text.h"
#include "core/base/transform_math.h"
#include "core/scene/script_data.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/document/document_references.h"
#include "editor/model/document/fresh_ids.h"
#include "editor/model/edits/component_edits.h"
#include "editor/model/edits/copied_scene.h"
#include "editor/model/edits/drag_and_drop.h"
#include "editor/model/edits/object_edits.h"
#include "editor/model/edits/prefab_edits.h"
#include "serialization/project/lone_prefab.h"
#include "serialization/scene/prefab_file.h"

#include <QFileInfo>
#include <QImageReader>
#include <QMimeData>
#include <QUrl>

namespace fw {
namespace {

/// `coin` for `coin.png` and for `coin.prefab.json`.
std::string nameAfterFile(const QString& file) {
    const std::filesystem::path stem = pathOf(file).stem();
    return pathToUtf8(stem.extension() == ".prefab" ? stem.stem() : stem);
}

/// It is 1 high.
ComponentData spriteOf(const SceneDocument& document, const QString& image) {
    ComponentData mesh{"Mesh", {}, {{"shape", "quad"}, {"texture", pathInScene(document, image)}}};
    QImageReader reader(image);
    reader.setDecideFormatFromContent(true);
    if (const QSize pixels = reader.size(); !pixels.isEmpty() && pixels.width() != pixels.height()) {
        const double aspect = static_cast<double>(pixels.width()) / pixels.height();
        setField(mesh.properties, "size", roundedTo(DVec3(aspect, 1, 1), 10'000));
    }
    return mesh;
}

ComponentData meshOfFile(const SceneDocument& document, const QString& file, ProjectFileKind kind) {
    return kind == ProjectFileKind::Image ? spriteOf(document, file)
                                          : ComponentData{"Mesh", {}, {{"file", pathInScene(document, file)}}};
}

Result<void> placeFile(SceneDocument& document, const QString& file, const Place& place) {
    const ProjectFileKind kind = kindOfFile(pathOf(file));
    if (kind == ProjectFileKind::Prefab) {
        const auto name = addPrefabFile(document, file);
        return name ? placeInstance(document, *name, place) : name.error();
    }
    if (kind != ProjectFileKind::Model && kind != ProjectFileKind::Image) {
        return failure(inQuotes(QFileInfo(file).fileName().toStdString()) + " is no prefab, model or image.");
    }
    SceneObject object;
    object.name = nameAfterFile(file);
    object.id = freshId(document, object.name);
    object.components.push_back(meshOfFile(document, file, kind));
    return insertNamed(document, {}, {std::move(object)}, place);
}

Result<void> assignToMesh(SceneDocument& document, const ObjectId& id, const QString& file, ProjectFileKind kind) {
    const SceneObject* object = document.find(id);
    if (object == nullptr || ComponentKey{"Mesh"}.indexIn(*object) < 0) {
        return addComponent(document, {id}, meshOfFile(document, file, kind));
    }
    return document.change({}, {id}, [&](SceneObject& it) {
        const bool isModel = kind == ProjectFileKind::Model;
        PropertyAddress{{"Mesh"}, isModel ? "file" : "texture"}.write(it, pathInScene(document, file));
        if (isModel) {
            PropertyAddress{{"Mesh"}, "part"}.write(it, {}); // It was a part of the old model.
        }
    });
}

/// The files of the prefabs that it nests wait until the scene is saved, unless they are missing.
Result<void> writeNewPrefabFile(const SceneDocument& document, const Prefab& prefab, const QString& file) {
    Scene holder = document.header();
    std::vector<Prefab> others = prefabsUsedBy(prefab.objects, document);
    std::erase(others, prefab); // It may spawn itself.
    holder.prefabs = others;
    holder.prefabs.insert(holder.prefabs.begin(), prefab);
    return savePrefabFile(holder, prefab.name, pathOf(file), document.registry(), others);
}

} // namespace

QStringList draggedFiles(const QMimeData& data, std::initializer_list<ProjectFileKind> kinds) {
    QStringList files;
    for (const QUrl& url : data.urls()) {
        if (!url.isLocalFile() || std::ranges::count(kinds, kindOfFile(pathOf(url.toLocalFile()))) == 0) {
            return {};
        }
        files.append(url.toLocalFile());
    }
    return files;
}

const Prefab* prefabKeptIn(const SceneDocument& document, const QString& file) {
    const SceneFolder folder(document.header());
    const auto wanted = realPath(pathOf(file));
    const auto found = std::ranges::find_if(document.prefabs(), [&](const Prefab& prefab) {
        const auto located = prefab.file.path.empty() ? failure({}) : folder.locate(prefab.file);
        return located && realPath(*located) == wanted;
    });
    return found != document.prefabs().end() ? &*found : nullptr;
}

Result<std::string> addPrefabFile(SceneDocument& document, const QString& file) {
    if (const Prefab* known = prefabKeptIn(document, file)) {
        return known->name;
    }
    auto added = loadPrefabFile(document.header(), pathInScene(document, file), document.registry());
    if (!added) {
        return added.error();
    }
    std::vector<Prefab> prefabs = document.prefabs();
    std::ranges::move(added->prefabs, std::back_inserter(prefabs));
    document.setPrefabs(QObject::tr("Add prefab %1").arg(toQString(added->name)), std::move(prefabs));
    return added->name;
}

Result<void> placeFiles(SceneDocument& document, const QStringList& files, const Place& place) {
    const QString text = files.size() == 1 ? QObject::tr("Place %1").arg(QFileInfo(files.front()).fileName())
                                           : QObject::tr("Place %L1 files").arg(files.size());
    return document.step(text, [&]() -> Result<void> {
        std::vector<ObjectId> added;
        for (const QString& file : files) {
            if (auto placed = placeFile(document, file, place); !placed) {
                return placed;
            }
            added.push_back(document.selection().current());
        }
        document.selection().set(std::move(added));
        return {};
    });
}

Result<void> assignFile(SceneDocument& document, const std::vector<ObjectId>& ids, const QString& file) {
    const ProjectFileKind kind = kindOfFile(pathOf(file));
    const QString name = QFileInfo(file).fileName();
    if (kind == ProjectFileKind::Script) {
        return addComponent(document, ids,
                            ComponentData{std::string(scriptType), {}, {{"file", pathInScene(document, file)}}});
    }
    if (kind != ProjectFileKind::Model && kind != ProjectFileKind::Image) {
        return failure(inQuotes(name.toStdString()) + " is no script, model or image.");
    }
    return document.step(QObject::tr("Assign %1 to %2").arg(name, objectsText(document, ids)), [&]() -> Result<void> {
        for (const ObjectId& id : ids) {
            if (auto assigned = assignToMesh(document, id, file, kind); !assigned) {
                return assigned;
            }
        }
        return {};
    });
}

Result<void> assignFiles(SceneDocument& document, const std::vector<ObjectId>& ids, const QStringList& files) {
    if (files.size() == 1) {
        return assignFile(document, ids, files.front());
    }
    const QString text = QObject::tr("Assign %L1 files to %2").arg(files.size()).arg(objectsText(document, ids));
    return document.step(text, [&]() -> Result<void> {
        for (const QString& file : files) {
            if (auto assigned = assignFile(document, ids, file); !assigned) {
                return assigned;
            }
        }
        return {};
    });
}

Result<void> makePrefabFile(SceneDocument& document, const std::vector<ObjectId>& ids, const QString& file) {
    if (QFileInfo::exists(file)) {
        return failure("There is a file " + inQuotes(QFileInfo(file).fileName().toStdString()) + " already.");
    }
    const std::string name = unusedPrefabName(document, nameAfterFile(file));
    return document.step(QObject::tr("Make prefab %1").arg(toQString(name)), [&] {
        auto result = makePrefab(document, ids, name);
        result = result ? setPrefabFile(document, name, pathInScene(document, file)) : result;
        return result ? writeNewPrefabFile(document, *document.findPrefab(name), file) : result;
    });
}

} // namespace fw
