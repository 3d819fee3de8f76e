#include "editor/model/base/qt_text.h"
#include "editor/model/edits/drag_and_drop.h"
#include "editor/model/session/play_session.h"
#include "editor/panels/project/file_commands.h"
#include "editor/panels/project/file_tree.h"

#include <QDrag>
#include <QDropEvent>
#include <QMimeData>
#include <QTimer>

namespace fw {

QStringList FileTree::mimeTypes() const {
    return {"text/uri-list", objectIdMimeType};
}

QMimeData* FileTree::mimeData(const QList<QTreeWidgetItem*>& items) const {
    QList<QUrl> urls;
    for (const QTreeWidgetItem* item : items) {
        if (const QModelIndex index = indexFromItem(item); entryOf(index) != nullptr) {
            urls << QUrl::fromLocalFile(pathText(fileOf(index)));
        }
    }
    if (urls.empty()) {
        return nullptr;
    }
    auto* dragged = new QMimeData;
    dragged->setUrls(urls);
    return dragged;
}

void FileTree::startDrag(Qt::DropActions /*supported*/) {
    QMimeData* dragged = mimeData(selectedItems());
    if (dragged == nullptr) {
        return;
    }
    auto* drag = new QDrag(this);
    drag->setMimeData(dragged);
    // Beside the pointer, since it would hide the folder or the field that it is dragged onto.
    const QRect row = visualRect(currentIndex());
    drag->setPixmap(viewport()->grab({row.topLeft(), QSize(sizeHintForIndex(currentIndex()).width(), row.height())}));
    drag->setHotSpot({-14, -14});
    // Only a copy is offered, since a file manager that moved the file would not update its users.
    drag->exec(Qt::CopyAction);
}

bool FileTree::takes(const QDropEvent& event) const {
    if (event.mimeData()->hasFormat(objectIdMimeType)) {
        return !context_.session.isActive();
    }
    const QList<QUrl> urls = event.mimeData()->urls();
    return !urls.empty() && std::ranges::all_of(urls, &QUrl::isLocalFile);
}

void FileTree::dragEnterEvent(QDragEnterEvent* event) {
    QTreeWidget::dragEnterEvent(event);
    event->setAccepted(takes(*event));
}

void FileTree::dragMoveEvent(QDragMoveEvent* event) {
    QTreeWidget::dragMoveEvent(event); // It scrolls, and opens the folder under the pointer.
    // In a flat list, a slip of the mouse would move a file to a folder that is not even shown.
    const bool accepted = takes(*event) && !(isFlat() && event->source() == this);
    dropTarget_ = accepted ? folderOf(indexAt(event->position().toPoint())) : std::filesystem::path();
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(accepted);
    viewport()->update();
}

void FileTree::dragLeaveEvent(QDragLeaveEvent* event) {
    dropTarget_.clear();
    QTreeWidget::dragLeaveEvent(event);
}

void FileTree::dropEvent(QDropEvent* event) {
    const std::filesystem::path target = dropTarget_;
    QDragLeaveEvent leave;
    dragLeaveEvent(&leave);
    if (target.empty()) {
        return;
    }
    const ObjectId object = event->mimeData()->data(objectIdMimeType).toStdString();
    std::vector<std::filesystem::path> files;
    for (const QUrl& url : event->mimeData()->urls()) {
        files.push_back(pathOf(url.toLocalFile()));
    }
    event->setDropAction(Qt::CopyAction);
    event->accept();
    // It may show a dialog, and the program that was dragged from waits until we return.
    QTimer::singleShot(0, this, [this, object, files, target] {
        object.empty() ? commands_.drop(files, target) : commands_.newPrefab(object, target);
    });
}

} // namespace fw
