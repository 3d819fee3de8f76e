#include "editor/shell/file_prompt.h"

#include "editor/model/base/paths.h"
#include "editor/model/session/play_session.h"
#include "editor/shell/dialogs.h"
#include "editor/shell/workspace.h"

#include <QFileDialog>
#include <QMainWindow>
#include <QSettings>

namespace fw {
namespace {

InputFiles inputsOf(Workspace& workspace, OutputKind kind) {
    // Of all that is exported, only a picture is of the same kind as an input.
    const PlaySession& session = workspace.session();
    return kind == OutputKind::Png && session.canAct() ? inputFilesOf(session.player()->setup(), workspace.registry())
                                                       : InputFiles();
}

} // namespace

std::optional<std::filesystem::path> askWhereToSave(Workspace& workspace, const QString& title, const QString& tag,
                                                    const std::vector<FileKind>& kinds) {
    constexpr auto folderKey = "play/exportFolder";
    const std::filesystem::path& scene = workspace.document().path();
    const QString sceneFolder = scene.empty() ? QDir::homePath() : pathText(scene.parent_path());
    QFileDialog dialog(&workspace.window(), title, workspace.settings().value(folderKey, sceneFolder).toString());
    QStringList filters;
    for (const FileKind& kind : kinds) {
        filters << kind.description + " (*" + kind.ending + ')';
    }
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    dialog.setDefaultSuffix(kinds.front().ending);
    dialog.selectFile(pathText(sceneStem(pathOf(workspace.document().name()))) + tag + kinds.front().ending);
    QObject::connect(&dialog, &QFileDialog::filterSelected, [&](const QString& filter) {
        dialog.setDefaultSuffix(
            kinds.at(static_cast<std::size_t>(std::max<qsizetype>(filters.indexOf(filter), 0))).ending);
    });
    if (dialog.exec() != QDialog::Accepted || dialog.selectedFiles().empty()) {
        return std::nullopt;
    }
    const std::filesystem::path path = pathOf(dialog.selectedFiles().constFirst());
    workspace.settings().setValue(folderKey, pathText(path.parent_path()));
    const auto named = std::ranges::find(kinds, pathText(path.extension()).toLower(), &FileKind::ending);
    const OutputKind kind = (named != kinds.end() ? *named : kinds.front()).holds;
    if (const auto free = checkOutput(path, kind, inputsOf(workspace, kind)); !free) {
        reportSaved(workspace, free, path);
        return std::nullopt;
    }
    return path;
}

bool reportSaved(Workspace& workspace, const Result<void>& result, const std::filesystem::path& path) {
    if (result) {
        workspace.showStatus(QObject::tr("Saved %1").arg(pathText(path)));
    } else {
        workspace.showError(QObject::tr("Could not save"), result.error());
    }
    return static_cast<bool>(result);
}

} // namespace fw
