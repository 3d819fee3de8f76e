#include "editor/panels/import/scene_chooser.h"

#include "editor/model/base/qt_text.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/widgets.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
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

} // namespace

const ProjectScene* chooseProjectScene(QWidget& parent, const QString& project,
                                       const std::vector<ProjectScene>& scenes) {
    QDialog dialog(&parent);
    dialog.setObjectName("sceneChooser");
    dialog.setWindowTitle(QObject::tr("Import a scene"));
    auto* question = plainLabel(QObject::tr("Which scene of %1 do you want to import?").arg(project));
    question->setWordWrap(true);
    auto* filter = new QLineEdit;
    filter->setPlaceholderText(QObject::tr("Filter"));
    filter->setClearButtonEnabled(true);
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

} // namespace fw
