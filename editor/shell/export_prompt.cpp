#include "editor/shell/export_prompt.h"

#include "editor/model/base/paths.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/document/scene_document.h"
#include "editor/model/session/play_session.h"
#include "editor/shell/dialogs.h"
#include "editor/shell/notices.h"

#include <QFileDialog>
#include <QSettings>

namespace fw {

std::optional<std::filesystem::path> ExportPrompt::askWhereToSave(const QString& title, const QString& tag,
                                                                  const std::vector<FileKind>& kinds) {
    constexpr auto folderKey = "play/exportFolder";
    const std::filesystem::path& scene = document_.path();
    const QString sceneFolder = scene.empty() ? QDir::homePath() : pathText(scene.parent_path());
    QFileDialog dialog(&window_, title, settings_.value(folderKey, sceneFolder).toString());
    QStringList filters;
    for (const FileKind& kind : kinds) {
        filters << kind.description + " (*" + kind.ending + ')';
    }
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    dialog.setDefaultSuffix(kinds.front().ending);
    dialog.selectFile(pathText(sceneStem(pathOf(document_.name()))) + tag + kinds.front().ending);
    QObject::connect(&dialog, &QFileDialog::filterSelected, [&](const QString& filter) {
        dialog.setDefaultSuffix(
            kinds.at(static_cast<std::size_t>(std::max<qsizetype>(filters.indexOf(filter), 0))).ending);
    });
    if (dialog.exec() != QDialog::Accepted || dialog.selectedFiles().empty()) {
        return std::nullopt;
    }
    const std::filesystem::path path = pathOf(dialog.selectedFiles().constFirst());
    settings_.setValue(folderKey, pathText(path.parent_path()));
    const auto named = std::ranges::find(kinds, pathText(path.extension()).toLower(), &FileKind::ending);
    const OutputKind kind = (named != kinds.end() ? *named : kinds.front()).holds;
    // Of all that is exported, only a picture is of the same kind as an input.
    const bool mayBeInput = kind == OutputKind::Png && session_.canAct();
    const InputFiles inputs =
        mayBeInput ? inputFilesOf(session_.player()->setup(), document_.registry()) : InputFiles();
    if (const auto free = checkOutput(path, kind, inputs); !free) {
        reportSaved(free, path);
        return std::nullopt;
    }
    return path;
}

bool ExportPrompt::reportSaved(const Result<void>& result, const std::filesystem::path& path) {
    if (result) {
        notices_.showStatus(QObject::tr("Saved %1").arg(pathText(path)));
    } else {
        showError(window_, QObject::tr("Could not save"), result.error());
    }
    return static_cast<bool>(result);
}

} // namespace fw
