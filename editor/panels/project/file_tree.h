#pragma once

#include "editor/model/project/open_project.h"
#include "editor/panels/project/project_panel.h"

#include <QTreeWidget>
#include <map>

namespace fw {

class FileCommands;

/// The project's folders and files. While a search or a kind narrows them down, it is a flat list.
class FileTree final : public QTreeWidget {
    Q_OBJECT

public:
    FileTree(const ProjectContext& context, FileCommands& commands);

    void narrow(const QString& search, std::optional<ProjectFileKind> kind);
    /// Selects it as soon as it is listed.
    void reveal(const std::filesystem::path& file, bool rename = false);

    [[nodiscard]] QTreeWidgetItem* itemOf(const QString& path) const { return items_.value(path); }
    [[nodiscard]] const ProjectEntry* entryOf(const QModelIndex& index) const; ///< Null for the project's own row.
    [[nodiscard]] std::filesystem::path fileOf(const QModelIndex& index) const;
    /// That row's folder, or the one that holds its file. Without a row, the project's.
    [[nodiscard]] std::filesystem::path folderOf(const QModelIndex& index) const;
    [[nodiscard]] std::vector<std::filesystem::path> selectedFiles() const; ///< Never the project's folder.
    [[nodiscard]] bool isFlat() const { return !words_.empty() || kind_; }
    [[nodiscard]] bool isDropTarget(const QModelIndex& index) const { return dropTarget_ == fileOf(index); }

protected:
    [[nodiscard]] QStringList mimeTypes() const override;
    [[nodiscard]] QMimeData* mimeData(const QList<QTreeWidgetItem*>& items) const override;
    void startDrag(Qt::DropActions supported) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragMoveEvent(QDragMoveEvent* event) override;
    void dragLeaveEvent(QDragLeaveEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void closeEditor(QWidget* editor, QAbstractItemDelegate::EndEditHint hint) override;
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] std::vector<const ProjectEntry*> entriesToShow() const;
    void refill();
    void fill(const std::vector<const ProjectEntry*>& entries);
    void showRevealed();
    [[nodiscard]] bool takes(const QDropEvent& event) const;

    const ProjectContext context_;
    FileCommands& commands_;
    QStringList words_;
    std::optional<ProjectFileKind> kind_;
    std::filesystem::path shownFolder_;
    std::vector<std::string> shownPaths_;
    QHash<QString, QTreeWidgetItem*> items_; ///< By the path from the project's folder, which is empty for that itself.
    std::map<std::filesystem::path, bool> expanded_;
    std::optional<std::pair<std::filesystem::path, bool>> revealed_;
    std::filesystem::path dropTarget_;
};

} // namespace fw
