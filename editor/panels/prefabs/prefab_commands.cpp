#include "editor/panels/prefabs/prefab_commands.h"

#include "core/references/saved_references.h"
#include "core/scene/references.h"
#include "core/scene/scene_folder.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/document/document_references.h"
#include "editor/model/document/scopes.h"
#include "editor/model/edits/drag_and_drop.h"
#include "editor/model/edits/file_edits.h"
#include "editor/model/edits/prefab_edits.h"
#include "editor/shell/dialogs.h"
#include "editor/widgets/plain_text.h"

#include <QFileDialog>
#include <QInputDialog>
#include <set>

namespace fw {
namespace {

QString prefabFileFilter() {
    return QObject::tr("Prefabs (*.json)");
}

/// The project's `prefabs`, if there is such a folder.
QString prefabFolder(const SceneDocument& document) {
    const QString usual = pathText(SceneFolder(document.header()).projectFolder() / "prefabs");
    return QFileInfo(usual).isDir() ? usual : pathText(document.folder());
}

/// Visits each saved object that names the prefab.
void forEachUser(const SceneDocument& document, const std::string& name,
                 const std::function<void(const std::string& scope, const SceneObject&)>& visit) {
    ReferenceIndex index = referenceIndexOf(document);
    ScriptIdResolver resolver(document.header());
    forEachAuthored(document, [&](const std::string& scope, const SceneObject& object) {
        std::set<std::string> used;
        collectPrefabsUsed(index, resolver, object, used);
        if (used.contains(name)) {
            visit(scope, object);
        }
    });
}

/// Asks if a new name for that prefab would go into another prefab's file.
bool mayRewriteSharedFiles(QWidget& window, SceneDocument& document, const std::string& name) {
    QStringList files;
    forEachUser(document, name, [&](const std::string& scope, const SceneObject& /*object*/) {
        if (const Prefab* user = document.findPrefab(scope); user != nullptr && !user->file.path.empty()) {
            files.append(toQString(user->file.path));
        }
    });
    files.removeDuplicates();
    const Question question{
        .title = QObject::tr("Rename Prefab"),
        .text = QObject::tr("Saving will write the new name into these prefab files:\n\n%1\n\nAnother scene that "
                            "uses them will not open until its prefab has the new name too.")
                    .arg(files.join('\n')),
        .answers = {QObject::tr("Rename"), QObject::tr("Cancel")},
        .preferred = 1};
    return files.isEmpty() || ask(window, question) == 0;
}

/// The text of a script file with the prefab's new name. Nothing if it does not name the prefab, or cannot be read.
std::optional<std::string> withPrefabRenamed(const Result<std::string>& text, const std::string& oldName,
                                             const std::string& newName) {
    const std::vector<ScriptLiteral> literals = text ? findScriptNames(*text).literals : std::vector<ScriptLiteral>();
    std::map<std::size_t, std::string> newNames;
    for (std::size_t index = 0; index < literals.size(); ++index) {
        const std::string& name = literals[index].name;
        if ((kindOf(literals[index].call) == ReferenceKind::Prefab ? std::string_view(name)
                                                                   : prefabOfSpawnedId(name)) == oldName) {
            newNames.emplace(index, newName + name.substr(oldName.size()));
        }
    }
    return newNames.empty() ? std::nullopt : std::optional(withLiteralsReplaced(*text, literals, newNames));
}

void offerToRenameInScriptFiles(QWidget& window, SceneDocument& document, Notices& notices, ScriptLibrary& scripts,
                                const std::string& oldName, const std::string& newName) {
    std::set<std::string> files;
    forEachAuthored(document, [&](const std::string& /*scope*/, const SceneObject& object) {
        forEachReference(object, [&](const Reference& reference, const std::string& target) {
            if (reference.kind == ReferenceKind::File && target.ends_with(".lua")) {
                files.insert(target);
            }
        });
    });
    QStringList users;
    for (const std::string& path : files) {
        if (withPrefabRenamed(scripts.read(path), oldName, newName)) {
            users.append(toQString(path));
        }
    }
    const Question question{
        .title = QObject::tr("Rename Prefab"),
        .text = QObject::tr("These script files name the prefab too:\n\n%1\n\nUndo does not change them back, and "
                            "other scenes may use them. If you leave them, this scene takes the old name for the new.")
                    .arg(users.join('\n')),
        .answers = {QObject::tr("Update the Files"), QObject::tr("Leave Them")}};
    if (users.isEmpty() || ask(window, question) != 0) {
        return;
    }
    scripts.refresh();
    for (const QString& user : users) {
        const std::string path = user.toStdString();
        if (const auto text = withPrefabRenamed(scripts.read(path), oldName, newName)) {
            notices.report(scripts.write(path, *text));
        }
    }
}

} // namespace

void makePrefabOfSelection(const PrefabsContext& context) {
    SceneDocument& document = context.document;
    const std::vector<ObjectId> tops = document.topmost(context.selection.ids());
    if (tops.empty()) {
        context.notices.showStatus(QObject::tr("Select the objects to make a prefab of."));
        return;
    }
    QString name = toQString(unusedPrefabName(document, tops.size() == 1 ? document.find(tops[0])->displayName() : ""));
    QString prompt = QObject::tr("Name of the new prefab:");
    for (bool accepted = true; accepted;) {
        name = QInputDialog::getText(&context.window, QObject::tr("Make Prefab"), prompt, QLineEdit::Normal, name,
                                     &accepted)
                   .trimmed();
        const auto free = checkPrefabName(document, name.toStdString());
        if (accepted && free) {
            if (context.notices.report(makePrefab(document, tops, name.toStdString()))) {
                context.docks.show("prefabs");
            }
            return;
        }
        prompt = free ? prompt : plainToolTip(toQString(free.error().message));
    }
}

void placePrefabInView(const PrefabsContext& context, const std::string& name) {
    SceneDocument& document = context.document;
    if (context.session.isActive()) {
        context.session.request(
            Action{.kind = ActionKind::Spawn, .prefab = name, .position = context.navigator.insertionPoint()});
    } else {
        const DVec3 position = document.scope().empty() ? context.navigator.insertionPoint() : DVec3(0);
        context.notices.report(placeInstance(document, name, {}, position));
    }
}

void renamePrefabAndScripts(QWidget& window, SceneDocument& document, Notices& notices, ScriptLibrary& scripts,
                            const std::string& oldName, const std::string& newName) {
    if (oldName != newName && notices.report(checkPrefabName(document, newName)) &&
        mayRewriteSharedFiles(window, document, oldName)) {
        offerToRenameInScriptFiles(window, document, notices, scripts, oldName, newName);
        notices.report(renamePrefab(document, oldName, newName));
    }
}

void askToDeletePrefab(const PrefabsContext& context, const std::string& name) {
    int instances = 0;
    int others = 0;
    forEachUser(context.document, name, [&](const std::string& scope, const SceneObject& object) {
        instances += object.prefab == name ? 1 : 0;
        others += object.prefab != name && scope != name ? 1 : 0;
    });
    QStringList lines{QObject::tr("The prefab “%1” is in use.").arg(toQString(name))};
    if (instances > 0) {
        lines.append(QObject::tr("Instances that will become plain objects: %1").arg(instances));
    }
    if (others > 0) {
        lines.append(QObject::tr("Objects that will be left with a dangling reference: %1").arg(others));
    }
    if (lines.size() == 1 || ask(context.window, {.title = QObject::tr("Delete Prefab"),
                                                  .text = lines.join('\n'),
                                                  .answers = {QObject::tr("Delete"), QObject::tr("Cancel")}}) == 0) {
        context.notices.report(deletePrefab(context.document, name));
    }
}

void movePrefabToFile(const PrefabsContext& context, const std::string& name) {
    SceneDocument& document = context.document;
    QFileDialog dialog(&context.window, QObject::tr("Move Prefab to a File"), prefabFolder(document),
                       prefabFileFilter());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.selectFile(toQString(name) + ".json");
    dialog.setDefaultSuffix("json");
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    const QString file = dialog.selectedFiles().constFirst();
    if (!file.endsWith(".json") || QFileInfo(file) == QFileInfo(pathText(document.path()))) {
        showError(context.window, dialog.windowTitle(),
                  failure("A prefab needs a file of its own that ends in .json."));
    } else if (context.notices.report(setPrefabFile(document, name, pathInScene(document, file)))) {
        context.notices.showStatus(
            QObject::tr("%1 is written when you save this tab.").arg(QFileInfo(file).fileName()));
    }
}

void addPrefabFromFile(const PrefabsContext& context) {
    SceneDocument& document = context.document;
    const QString title = QObject::tr("Add Prefab from a File");
    const QString chosen =
        QFileDialog::getOpenFileName(&context.window, title, prefabFolder(document), prefabFileFilter());
    if (chosen.isEmpty()) {
        return;
    }
    if (const Prefab* known = prefabKeptIn(document, chosen)) {
        context.notices.showStatus(
            QObject::tr("The scene has the prefab in %1 already.").arg(toQString(known->file.path)));
        return;
    }
    if (const auto added = addPrefabFile(document, chosen); !added) {
        showError(context.window, QObject::tr("The prefab was not added"), added.error());
        return;
    }
    context.docks.show("prefabs");
}

} // namespace fw
