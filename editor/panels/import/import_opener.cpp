#include "editor/panels/import/import_opener.h"

#include "editor/model/base/qt_text.h"
#include "editor/panels/import/scene_chooser.h"
#include "editor/shell/dialogs.h"

#include <QWidget>

namespace fw {

namespace {

void showImportReport(Notices& notices, const ImportedScene& imported) {
    const QString summary = toQString(imported.summary) + '.';
    QStringList details;
    for (const Diagnostic& warning : imported.warnings) {
        details.append(toQString(warning.text()));
    }
    for (const std::string& line : imported.report) {
        details.append(toQString(line));
    }
    if (details.isEmpty()) {
        notices.showStatus(summary);
        return;
    }
    const QString caveat = imported.warnings.empty() ? QObject::tr("Not everything carried over as it was.")
                                                     : QObject::tr("Some of its assets are missing or broken.");
    notices.showNotice(summary + ' ' + caveat, details.join('\n'));
}

/// Runs `read` with progress, and shows its error if it has one.
template <class Value, class Read>
std::optional<Value> readForImport(QWidget& window, const std::filesystem::path& file, const Read& read) {
    Result<Value> result = Diagnostic();
    runWithProgress(window, QObject::tr("Importing %1…").arg(pathText(file.filename())), [&] { result = read(); });
    if (!result) {
        showError(window, QObject::tr("The file could not be imported"), result.error());
        return std::nullopt;
    }
    return std::move(*result);
}

bool openImportedScene(const ImportContext& context, const std::filesystem::path& file) {
    std::error_code error;
    const auto folder = std::filesystem::weakly_canonical(std::filesystem::absolute(file, error).parent_path(), error);
    auto imported = readForImport<ImportedScene>(context.window, file, [&] { return importScene(file, folder); });
    if (!imported || !context.unsavedWork.mayDiscardDocument()) {
        return false;
    }
    // Save As suggests this name, and it must never be the source's.
    const bool clashes = file.filename() == pathOf(toQString(imported->name) + ".json");
    context.document.replace(std::move(imported->scene), {}, toQString(imported->name) + (clashes ? "-imported" : ""));
    showImportReport(context.notices, *imported);
    return true;
}

bool openImportedProject(const ImportContext& context, const std::filesystem::path& file) {
    const auto scenes =
        readForImport<std::vector<ProjectScene>>(context.window, file, [&] { return listProjectScenes(file); });
    if (!scenes) {
        return false;
    }
    const ProjectScene* chosen =
        scenes->size() == 1 ? &scenes->front() : chooseProjectScene(context.window, pathText(file.filename()), *scenes);
    return chosen != nullptr && openImportedScene(context, chosen->file);
}

} // namespace

void installImport(const ImportContext& context) {
    context.openers.add({.description = QObject::tr("Pyrite64, GameMaker and glTF files"),
                         .patterns = {"*.p64proj", "scene.json", "*.yyp", "*.yy", "*.gltf", "*.glb"},
                         .accepts = [](const std::filesystem::path& file) { return recogniseImport(file).has_value(); },
                         .open =
                             [context](const std::filesystem::path& file) {
                                 const auto format = recogniseImport(file);
                                 return format && isProject(*format) ? openImportedProject(context, file)
                                                                     : openImportedScene(context, file);
                             }});
}

} // namespace fw
