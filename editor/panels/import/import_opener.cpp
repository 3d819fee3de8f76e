#include "editor/panels/import/import_opener.h"

#include "editor/model/base/qt_text.h"
#include "editor/shell/dialogs.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/widgets.h"
#include "serialization/import/import.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QPushButton>
#include <QString>
#include <QVBoxLayout>

namespace fw {
namespace {

/// Keeps a visible row current, if there is one.
void filterSceneRows(QListWidget& list, const QString& text) {
    QListWidgetItem* first = nullptr;
    for (int row = 0; row < list.count(); ++row) {
        QListWidgetItem* item = list.item(row);
        item->setHidden(!item->text().contains(text, Qt::CaseInsensitive));
        first = first == nullptr && !item->isHidden() ? item : first;
    }
    if (list.currentItem() == nullptr || list.currentItem()->isHidden()) {
        list.setCurrentItem(first);
    }
}

QString labelOfScene(const ProjectScene& scene) {
    const QString name = toQString(scene.name);
    const QString folder = pathText(scene.file.parent_path().filename());
    return folder.compare(name, Qt::CaseInsensitive) == 0 ? name : QObject::tr("%1 (scene %2)").arg(name, folder);
}

/// Asks which of a project's scenes to import. Null if the user cancels.
const ProjectScene* chooseProjectScene(QWidget& parent, const QString& project,
                                       const std::vector<ProjectScene>& scenes) {
    QDialog dialog(&parent);
    dialog.setObjectName("sceneChooser");
    dialog.setWindowTitle(QObject::tr("Import a scene"));
    QLabel* question = wrappedLabel(QObject::tr("Which scene of %1 do you want to import?").arg(project));
    QLineEdit* filter = filterField({}, QObject::tr("Filter"), {});
    auto* list = new QListWidget;
    for (const ProjectScene& scene : scenes) {
        list->addItem(labelOfScene(scene));
    }
    list->setSpacing(3);
    list->setCurrentRow(0);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* accept = buttons->addButton(QObject::tr("&Import"), QDialogButtonBox::AcceptRole);
    accept->setDefault(true);

    auto* layout = new QVBoxLayout(&dialog);
    for (QWidget* widget : std::initializer_list<QWidget*>{question, filter, list, buttons}) {
        layout->addWidget(widget);
    }
    QObject::connect(filter, &QLineEdit::textChanged, list, [=](const QString& text) { filterSceneRows(*list, text); });
    QObject::connect(list, &QListWidget::currentRowChanged, accept, [=](int row) { accept->setEnabled(row >= 0); });
    QObject::connect(list, &QListWidget::itemDoubleClicked, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    dialog.resize(420, 380);
    chooseRowsFrom(*filter, *list);
    filter->setFocus();
    return dialog.exec() == QDialog::Accepted && list->currentRow() >= 0 ? &scenes[list->currentRow()] : nullptr;
}

void showImportReport(Notices& notices, const ImportedScene& imported) {
    const QString summary = toQString(imported.summary) + '.';
    QStringList details;
    for (const Diagnostic& warning : imported.warnings) {
        details.append(toQString(warning.text()));
    }
    details.append(toQStringList(imported.report));
    if (details.isEmpty()) {
        notices.showStatus(summary);
        return;
    }
    const QString caveat = imported.warnings.empty() ? QObject::tr("Not everything carried over as it was.")
                                                     : QObject::tr("Some of its assets are missing or broken.");
    notices.showNotice(summary + ' ' + caveat, details.join('\n'));
}

template <class T>
std::optional<T> readForImport(QWidget& window, const std::filesystem::path& file,
                               const std::function<Result<T>()>& read) {
    return readWithProgress(window, QObject::tr("Importing %1…").arg(pathText(file.filename())),
                            QObject::tr("The file could not be imported"), read);
}

bool openImportedScene(const ImportContext& context, const std::filesystem::path& file) {
    std::error_code error;
    const auto folder = std::filesystem::weakly_canonical(std::filesystem::absolute(file, error).parent_path(), error);
    auto imported = readForImport<ImportedScene>(context.window, file, [&] { return importScene(file, folder); });
    if (!imported || !context.unsavedWork.mayLeaveTab()) {
        return false;
    }
    // Save As suggests this name, and it must never be the source's.
    const bool clashes = file.filename() == pathOf(toQString(imported->name) + ".json");
    context.tabs.open(std::move(imported->scene), toQString(imported->name) + (clashes ? "-imported" : ""));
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
