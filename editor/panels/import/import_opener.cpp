#include "editor/panels/import/import_opener.h"

#include "editor/panels/import/scene_chooser.h"
#include "editor/shell/dialogs.h"
#include "editor/shell/workspace.h"
#include "editor/widgets/plain_text.h"

#include <QMainWindow>

namespace fw {

namespace {

void showImportReport(Workspace& workspace, const ImportedScene& imported) {
    const QString summary = toQString(imported.summary) + '.';
    QStringList details;
    for (const Diagnostic& warning : imported.warnings) {
        details.append(toQString(warning.text()));
    }
    for (const std::string& line : imported.report) {
        details.append(toQString(line));
    }
    if (details.isEmpty()) {
        workspace.showStatus(summary);
        return;
    }
    const QString caveat = imported.warnings.empty() ? QObject::tr("Not everything carried over as it was.")
                                                     : QObject::tr("Some of its assets are missing or broken.");
    workspace.showNotice(summary + ' ' + caveat, details.join('\n'));
}

/// Runs `read` with progress, and shows its error if it has one.
template <class Value, class Read>
std::optional<Value> readForImport(Workspace& workspace, const std::filesystem::path& file, const Read& read) {
    Result<Value> result = Diagnostic();
    workspace.runWithProgress(QObject::tr("Importing %1…").arg(pathText(file.filename())), [&] { result = read(); });
    if (!result) {
        workspace.showError(QObject::tr("The file could not be imported"), result.error());
        return std::nullopt;
    }
    return std::move(*result);
}

bool openImportedScene(Workspace& workspace, const std::filesystem::path& file) {
    std::error_code error;
    const auto folder = std::filesystem::weakly_canonical(std::filesystem::absolute(file, error).parent_path(), error);
    auto imported = readForImport<ImportedScene>(workspace, file, [&] { return importScene(file, folder); });
    if (!imported || !workspace.mayDiscardDocument()) {
        return false;
    }
    // Save As suggests this name, and it must never be the source's.
    const bool clashes = file.filename() == pathOf(toQString(imported->name) + ".json");
    workspace.document().replace(std::move(imported->scene), {},
                                 toQString(imported->name) + (clashes ? "-imported" : ""));
    showImportReport(workspace, *imported);
    return true;
}

bool openImportedProject(Workspace& workspace, const std::filesystem::path& file) {
    const auto scenes =
        readForImport<std::vector<ProjectScene>>(workspace, file, [&] { return listProjectScenes(file); });
    if (!scenes) {
        return false;
    }
    const ProjectScene* chosen = scenes->size() == 1
                                     ? &scenes->front()
                                     : chooseProjectScene(workspace.window(), pathText(file.filename()), *scenes);
    return chosen != nullptr && openImportedScene(workspace, chosen->file);
}

} // namespace

void installImport(Workspace& workspace) {
    workspace.addOpener({.description = QObject::tr("Pyrite64, GameMaker and glTF files"),
                         .patterns = {"*.p64proj", "scene.json", "*.yyp", "*.yy", "*.gltf", "*.glb"},
                         .accepts = [](const std::filesystem::path& file) { return recogniseImport(file).has_value(); },
                         .open =
                             [&workspace](const std::filesystem::path& file) {
                                 const auto format = recogniseImport(file);
                                 return format && isProject(*format) ? openImportedProject(workspace, file)
                                                                     : openImportedScene(workspace, file);
                             }});
}

} // namespace fw
