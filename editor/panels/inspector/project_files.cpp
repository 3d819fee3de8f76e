#include "editor/panels/inspector/project_files.h"

#include "core/base/text.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/document/document_references.h"
#include "editor/model/project/open_project.h"
#include "editor/panels/inspector/pickers.h"
#include "editor/shell/dialogs.h"

#include <QDropEvent>
#include <QFileDialog>
#include <QRegularExpression>

namespace fw {
namespace {

QString unusedScriptName(const QDir& folder, const QString& objectName) {
    static const QRegularExpression gap(R"([^\p{L}\p{M}\p{N}]+)");
    const QString words = objectName.left(60).toLower().split(gap, Qt::SkipEmptyParts).join('_');
    const QString stem = words.isEmpty() ? QStringLiteral("script") : words;
    QString name = stem + ".lua";
    for (int number = 2; folder.exists(name); ++number) {
        name = stem + QStringLiteral("_%1.lua").arg(number);
    }
    return name;
}

} // namespace

std::vector<SearchEntry>
searchProjectFiles(const InspectorContext& context, const QString& typed,
                   const std::function<bool(const std::filesystem::path&, ProjectFileKind)>& accepts) {
    std::vector<SearchEntry> entries;
    for (const ProjectEntry& entry : context.project.listing().entries) {
        const QString path = toQString(entry.path);
        if (entry.isFolder || !path.contains(typed, Qt::CaseInsensitive) || entries.size() == mostSearchEntries) {
            continue;
        }
        if (const auto file = context.project.folder() / pathFromUtf8(entry.path); accepts(file, entry.kind)) {
            entries.push_back({.text = path.section('/', -1),
                               .detail = path.section('/', 0, -2),
                               .icon = context.theme.icon("file"),
                               .toolTip = path,
                               .key = pathToUtf8(file)});
        }
    }
    putBestFirst(entries, typed);
    return entries;
}

std::optional<FilePath> askForNewScript(const InspectorContext& context, QWidget& parent, const std::string& source) {
    const bool inProject = context.project.hasProjectFile();
    const QDir folder(pathText(inProject ? context.project.folder() / "scripts" : context.document.folder()));
    const bool madeFolder = inProject && !folder.exists() && folder.mkpath(".");
    QFileDialog dialog(&parent, QObject::tr("New Script"), folder.path(), QObject::tr("Lua scripts (*.lua)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("lua");
    dialog.selectFile(unusedScriptName(folder, referredName(context.document, context.selection.current())));
    std::optional<FilePath> file;
    if (dialog.exec() == QDialog::Accepted) {
        file = pathInScene(context.document, dialog.selectedFiles().constFirst());
        if (const auto written = context.scripts.write(file->path, source); !written) {
            showError(parent, QObject::tr("Cannot Create the Script"), written.error());
            file.reset();
        }
    }
    if (madeFolder) {
        folder.rmdir(folder.absolutePath()); // It stays if the script went into it.
    }
    return file;
}

void acceptAsCopy(QDropEvent& event) {
    event.setDropAction(Qt::CopyAction);
    event.accept();
}

} // namespace fw
