#include "editor/model/scripts/script_store.h"

#include "core/base/real_path.h"
#include "core/scene/scene_folder.h"
#include "editor/model/base/paths.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/document/document_references.h"
#include "editor/model/document/scopes.h"
#include "editor/model/files/unpacked_files.h"
#include "editor/model/project/file_moves.h"
#include "editor/model/scripts/running_script.h"
#include "editor/model/scripts/script_library.h"
#include "editor/model/scripts/script_source.h"

#include <QDir>

namespace fw {

ScriptStore::ScriptStore(SceneDocument& document, const QSettings& settings, ScriptLibrary& scripts,
                         const PlaySession& session, const ScriptPlace& place)
    : document_(document), settings_(settings), scripts_(scripts), session_(session), tab_(document.tab()) {
    if (const auto script = InlineScript::fromName(place.file.path); script && !script->scene.empty()) {
        runningName_ = place.file.path;
        return;
    }
    if (!place.file.path.empty()) {
        const auto located = SceneFolder(document.header()).locate(place.file);
        file_ = QDir::cleanPath(QDir(pathText(document.folder()))
                                    .absoluteFilePath(located ? pathText(*located) : toQString(place.file.path)));
        tab_ = isUnpackedFile() ? tab_ : std::nullopt;
        return;
    }
    owner_ = whereSourceIsWritten(document, place.owner);
    const auto object = objectIn(document, owner_.prefab, owner_.object);
    if (object && owner_.component >= 0 && owner_.component < std::ssize(object->components)) {
        key_ = ComponentKey::of(*object, static_cast<std::size_t>(owner_.component));
    }
}

/// The object may have become an instance meanwhile, and its script the prefab's.
PropertyPlace ScriptStore::owner() const {
    PropertyPlace place = owner_;
    const auto object = isFile() ? std::nullopt : objectIn(document_, place.prefab, place.object);
    place.component = object ? key_.indexIn(*object) : -1;
    return place.component < 0 ? place : whereSourceIsWritten(document_, place);
}

bool ScriptStore::isYetToBeCreated() const {
    return isFile() && !QFileInfo::exists(file_) && SceneFolder(document_.header()).checkScriptName({relativePath()});
}

bool ScriptStore::liesInSceneFolder() const {
    return SceneFolder(document_.header()).holds({relativePath()});
}

bool ScriptStore::isSameAs(const ScriptStore& other) const {
    if (isFile() || other.isFile()) {
        return isFile() && other.isFile() && !isParked() && !other.isParked() &&
               (file_ == other.file_ || realPath(pathOf(file_)) == realPath(pathOf(other.file_)));
    }
    const PropertyPlace mine = owner();
    const PropertyPlace theirs = other.owner();
    return tab_ == other.tab_ && runningName_ == other.runningName_ && mine.prefab == theirs.prefab &&
           mine.object == theirs.object && key_ == other.key_;
}

std::string ScriptStore::name() const {
    if (isOnlyInRun()) {
        return runningName_;
    }
    return isFile() ? relativePath() : inlineScriptAt(document_, owner()).name();
}

QString ScriptStore::title() const {
    if (isFile()) {
        return QFileInfo(file_).fileName();
    }
    if (const auto script = InlineScript::fromName(runningName_)) {
        return QObject::tr("%1 in %2")
            .arg(runningOwnerName(session_, *script), toQString(script->scene).section('/', -1));
    }
    const PropertyPlace place = owner();
    const auto object = objectIn(document_, place.prefab, place.object);
    const QString name = toQString(object ? object->displayName() : place.object);
    return (place.prefab.empty() ? name : QObject::tr("%1 (prefab %2)").arg(name, toQString(place.prefab))) +
           (key_.occurrence > 0 ? QStringLiteral(" %1").arg(key_.occurrence + 1) : QString());
}

QString ScriptStore::tabTitle() const {
    if (!isFile()) {
        return QObject::tr("Script · %1").arg(title());
    }
    const FilePath file{relativePath()};
    const auto usesFile = [&](const ComponentData& component) {
        return scriptFileOf(component) != nullptr && *scriptFileOf(component) == file;
    };
    int users = 0;
    std::string user;
    forEachAuthored(document_, [&](const std::string& /*scope*/, const SceneObject& object) {
        if (std::ranges::any_of(object.components, usesFile) && ++users == 1) {
            user = object.displayName();
        }
    });
    return users == 0 ? title()
                      : QObject::tr("%1 · %2").arg(title(),
                                                   users == 1 ? toQString(user) : QObject::tr("%1 objects").arg(users));
}

void ScriptStore::followMove(const QString& from, const QString& to) {
    if (file_ == from && !isParked()) {
        file_ = to;
        tab_.reset();
    }
}

void ScriptStore::followMoves(const FileMoves& moves) {
    const std::filesystem::path before = isFile() ? fullPath(pathOf(file_)) : std::filesystem::path();
    if (isFile() && moves.after(before) != before) {
        file_ = pathText(moves.after(before));
    }
}

void ScriptStore::followId(const ChangedIds& ids) {
    if (!isParked()) {
        owner_.object = ids.inScope(owner_.prefab, owner_.object);
    }
}

bool ScriptStore::isUnpackedFile() const {
    return isFile() && document_.path().empty() && isUnpacked(pathOf(file_), settings_);
}

QString ScriptStore::description() const {
    if (isOnlyInRun()) {
        return QObject::tr("Read-only, as it is running. Open its scene to change it");
    }
    if (isUnpackedFile()) {
        return QObject::tr("Saving the scene puts a copy of this script beside it");
    }
    const SceneFolder folder(document_.header());
    return isFile() ? QObject::tr("Saved to %1 as you type").arg(toQString(folder.inProject({relativePath()})))
                    : QObject::tr("Kept in the scene, and saved with it");
}

std::string ScriptStore::relativePath() const {
    return pathInScene(document_, file_).path;
}

Result<std::string> ScriptStore::load() const {
    if (isParked()) {
        return failure("Its scene is not in front.");
    }
    if (isOnlyInRun()) {
        const auto text = runningTextOf(session_, document_, runningName_);
        return text ? Result<std::string>(text->toStdString())
                    : failure("The run has not come to that script's scene.");
    }
    if (isFile()) {
        return scripts_.read(relativePath());
    }
    const PropertyPlace place = owner();
    const auto object = objectIn(document_, place.prefab, place.object);
    const int index = object && key_.type == scriptType ? key_.indexIn(*object) : -1;
    if (!object || index < 0 || scriptFileOf(object->components[static_cast<std::size_t>(index)]) != nullptr) {
        return failure("The scene no longer has this script.");
    }
    const std::string* source = inlineSourceOf(object->components[static_cast<std::size_t>(index)]);
    return source != nullptr ? *source : std::string();
}

Result<void> ScriptStore::save(const std::string& source) const {
    if (isParked() || isOnlyInRun()) {
        return failure("Its scene is not in front.");
    }
    if (isFile()) {
        if (const auto named = SceneFolder(document_.header()).checkScriptName({relativePath()}); !named) {
            return named.error();
        }
        QDir().mkpath(QFileInfo(file_).path());
        if (isUnpackedFile()) {
            document_.undoStack().resetClean(); // The edit is lost unless the scene is saved.
        }
        return scripts_.write(relativePath(), source);
    }
    return changeOwner(QObject::tr("Edit the script of %1").arg(title()), [&](SceneObject& object) {
        PropertyAddress{key_, "source"}.write(object, source.empty() ? Value() : Value(source));
    });
}

Result<void> ScriptStore::useFile(const FilePath& file) const {
    return changeOwner(QObject::tr("Move the script of %1 to a file").arg(title()), [&](SceneObject& object) {
        PropertyAddress{key_, "source"}.write(object, {});
        PropertyAddress{key_, "file"}.write(object, file);
    });
}

Result<void> ScriptStore::changeOwner(const QString& text, const SceneDocument::Change& change) const {
    if (const auto present = load(); !present) {
        return present.error();
    }
    const PropertyPlace place = owner();
    return stepIn(document_, text, place.prefab, [&] { return document_.change(text, {place.object}, change); });
}

} // namespace fw
