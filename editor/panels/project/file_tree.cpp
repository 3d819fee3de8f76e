#include "editor/panels/project/file_tree.h"

#include "core/base/text.h"
#include "editor/model/base/qt_text.h"
#include "editor/panels/project/file_commands.h"
#include "editor/widgets/theme.h"

#include <QCollator>
#include <QPainter>
#include <QScrollBar>
#include <QTimer>

namespace fw {
namespace {

constexpr int filePathRole = Qt::UserRole;

} // namespace

FileTree::FileTree(const ProjectContext& context, FileCommands& commands) : context_(context), commands_(commands) {
    setObjectName("projectFiles");
    setAccessibleName(tr("The project's files"));
    setHeaderHidden(true);
    setFrameShape(QFrame::NoFrame);
    setRootIsDecorated(false);
    setIndentation(14);
    setUniformRowHeights(true);
    setSelectionMode(ExtendedSelection);
    setEditTriggers(NoEditTriggers);
    setDragDropMode(DragDrop);
    setDropIndicatorShown(false);
    setAutoExpandDelay(700);
    setContextMenuPolicy(Qt::CustomContextMenu);

    connect(&context.project, &OpenProject::filesChanged, this, &FileTree::refill);
    connect(&context.project, &OpenProject::projectChanged, this, &FileTree::refill);
    connect(&context.project, &OpenProject::filesMoved, this, [this](const FileMoves& moves) {
        for (const auto& [folder, isExpanded] : std::exchange(expanded_, {})) {
            expanded_[moves.after(folder)] = isExpanded;
        }
    });
    connect(this, &QTreeView::expanded, this, [this](const QModelIndex& index) { expanded_[fileOf(index)] = true; });
    connect(this, &QTreeView::collapsed, this, [this](const QModelIndex& index) {
        expanded_[fileOf(index)] = false;
        setExpanded(index, entryOf(index) == nullptr); // The project's row has no arrow to open it again.
    });
    connect(this, &QTreeView::activated, this, [this](const QModelIndex& index) {
        if (const ProjectEntry* entry = entryOf(index); entry != nullptr && !entry->isFolder) {
            // Opening may refill the tree, which must not happen inside its own mouse event.
            QTimer::singleShot(0, this, [this, file = fileOf(index)] { commands_.open(file); });
        }
    });
}

const ProjectEntry* FileTree::entryOf(const QModelIndex& index) const {
    return context_.project.listing().find(index.data(filePathRole).toString().toStdString());
}

std::filesystem::path FileTree::fileOf(const QModelIndex& index) const {
    const QString path = index.data(filePathRole).toString();
    return path.isEmpty() ? shownFolder_ : shownFolder_ / pathOf(path);
}

std::filesystem::path FileTree::folderOf(const QModelIndex& index) const {
    const ProjectEntry* entry = entryOf(index);
    return entry == nullptr ? shownFolder_ : entry->isFolder ? fileOf(index) : fileOf(index).parent_path();
}

std::vector<std::filesystem::path> FileTree::selectedFiles() const {
    std::vector<std::filesystem::path> files;
    for (const QModelIndex& index : selectedIndexes()) {
        if (entryOf(index) != nullptr) {
            files.push_back(fileOf(index));
        }
    }
    return files;
}

void FileTree::narrow(const QString& search, std::optional<ProjectFileKind> kind) {
    words_ = search.split(' ', Qt::SkipEmptyParts);
    kind_ = kind;
    refill();
    scrollToTop();
    if (currentItem() != nullptr && !isFlat()) {
        scrollToItem(currentItem());
    }
}

void FileTree::reveal(const std::filesystem::path& file, bool rename) {
    revealed_ = {file, rename};
    showRevealed();
}

void FileTree::showRevealed() {
    QTreeWidgetItem* item = revealed_ ? itemOf(pathText(revealed_->first.lexically_relative(shownFolder_))) : nullptr;
    if (item != nullptr && revealed_) {
        const bool rename = revealed_->second;
        revealed_.reset();
        setCurrentItem(item, 0, QItemSelectionModel::ClearAndSelect);
        scrollToItem(item);
        if (rename) {
            editItem(item);
        }
    }
}

std::vector<const ProjectEntry*> FileTree::entriesToShow() const {
    const auto matches = [this](const ProjectEntry& entry) {
        const QString path = toQString(entry.path);
        return !entry.isFolder && entry.kind == kind_.value_or(entry.kind) &&
               std::ranges::all_of(words_,
                                   [&](const QString& word) { return path.contains(word, Qt::CaseInsensitive); });
    };
    std::vector<const ProjectEntry*> entries;
    for (const ProjectEntry& entry : context_.project.listing().entries) {
        if (entry.path != projectFileName && (!isFlat() || matches(entry))) {
            entries.push_back(&entry);
        }
    }
    return entries;
}

void FileTree::refill() {
    viewport()->update();
    const bool isSameProject = shownFolder_ == context_.project.folder();
    if (state() == EditingState && isSameProject) {
        return; // The name that is being typed would be lost.
    }
    const auto entries = entriesToShow();
    std::vector<std::string> paths{isFlat() ? std::string() : context_.project.name().toStdString() + '/'};
    for (const ProjectEntry* entry : entries) {
        paths.push_back(entry->isFolder ? entry->path + '/' : entry->path);
    }
    if (!isSameProject || paths != shownPaths_) {
        shownFolder_ = context_.project.folder();
        shownPaths_ = std::move(paths);
        const int scrolled = verticalScrollBar()->value();
        const QString current = currentIndex().data(filePathRole).toString();
        QStringList selected;
        for (const QModelIndex& index : selectedIndexes()) {
            selected << index.data(filePathRole).toString();
        }
        fill(entries);
        setAutoScroll(false);
        setCurrentItem(itemOf(current), 0, QItemSelectionModel::NoUpdate);
        setAutoScroll(true);
        for (const QString& path : selected) {
            selectionModel()->select(indexFromItem(itemOf(path)), QItemSelectionModel::Select);
        }
        executeDelayedItemsLayout();
        verticalScrollBar()->setValue(scrolled);
    }
    showRevealed();
}

void FileTree::fill(const std::vector<const ProjectEntry*>& entries) {
    struct Row {
        bool isFile;
        QCollatorSortKey key;
        QString parent;
        QTreeWidgetItem* item;
    };
    clear();
    items_.clear();
    QCollator collator{QLocale(QLocale::English)}; // That of the C locale does not count: it has 10 before 2.
    collator.setNumericMode(true);
    std::vector<Row> rows;
    rows.reserve(entries.size());
    for (const ProjectEntry* entry : entries) {
        const QString path = toQString(entry->path);
        const qsizetype slash = path.lastIndexOf('/');
        auto* item = items_[path] = new QTreeWidgetItem({path.mid(slash + 1)});
        item->setData(0, filePathRole, path);
        item->setFlags(item->flags() | Qt::ItemIsEditable);
        rows.push_back(
            {!entry->isFolder, collator.sortKey(item->text(0)), path.left(std::max<qsizetype>(slash, 0)), item});
    }
    std::stable_sort(rows.begin(), rows.end(), [](const Row& one, const Row& other) {
        return one.isFile != other.isFile ? other.isFile : one.key < other.key;
    });
    auto top = std::make_unique<QTreeWidgetItem>(QStringList{context_.project.name()});
    for (const Row& row : rows) {
        (isFlat() ? top.get() : items_.value(row.parent, top.get()))->addChild(row.item);
    }
    if (isFlat()) {
        addTopLevelItems(top->takeChildren());
        return;
    }
    addTopLevelItem(items_[""] = top.release());
    constexpr std::size_t fewEnoughToShowAll = 40;
    scheduleDelayedItemsLayout(); // Else each folder that is opened lays the rows out again.
    const QSignalBlocker byUs(this);
    itemOf("")->setExpanded(true);
    for (const ProjectEntry* entry : entries) {
        if (entry->isFolder) {
            const std::filesystem::path folder = shownFolder_ / pathFromUtf8(entry->path);
            const bool isOpen = expanded_.try_emplace(folder, entries.size() <= fewEnoughToShowAll).first->second;
            itemOf(toQString(entry->path))->setExpanded(isOpen);
        }
    }
}

void FileTree::closeEditor(QWidget* editor, QAbstractItemDelegate::EndEditHint /*hint*/) {
    QTreeWidget::closeEditor(editor, QAbstractItemDelegate::NoHint);
    QTimer::singleShot(0, this, &FileTree::refill);
}

void FileTree::paintEvent(QPaintEvent* event) {
    QTreeWidget::paintEvent(event);
    if (topLevelItemCount() == 0 && isFlat()) {
        QPainter painter(viewport());
        painter.setPen(context_.theme.colors().dimText);
        painter.drawText(viewport()->rect(), Qt::AlignCenter, tr("No file matches."));
    }
}

} // namespace fw
