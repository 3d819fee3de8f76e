#pragma once

#include "editor/panels/tree/moment_source.h"
#include "editor/panels/tree/tree_context.h"
#include "editor/panels/tree/tree_source.h"

#include <QAbstractListModel>

namespace fw {

/// The tree's visible rows as one flat list: the document while editing, the moment while a run is shown.
///
/// A `QTreeView` lays out every expanded row again on each change, which takes seconds at 100,000 rows. Here a change
/// is one pass over an array, and a row's look is worked out only when it is painted.
class TreeModel final : public QAbstractListModel {
    Q_OBJECT

public:
    struct Row {
        std::uint32_t entry = 0;
        bool hasChildren = false;
        bool folded = false;
        bool matches = true; ///< False if it is shown only because a descendant matches the search.

        bool operator==(const Row&) const = default;
    };

    TreeModel(const TreeContext& context, QObject* parent);

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;

    [[nodiscard]] const Row& rowAt(int row) const { return rows_[static_cast<std::size_t>(row)]; }
    [[nodiscard]] const TreeEntry& entryAt(int row) const { return entries_[rowAt(row).entry]; }
    [[nodiscard]] const ObjectId& idAt(int row) const { return source_->idOf(entryAt(row)); }
    [[nodiscard]] RowLook lookAt(int row) const;
    [[nodiscard]] std::optional<bool> flagOf(const ObjectId& id) const; ///< As its check box shows it.
    [[nodiscard]] int rowOf(const ObjectId& id) const;                  ///< -1 if it is not visible.
    [[nodiscard]] int parentRow(int row) const;                         ///< -1 at the top level.
    [[nodiscard]] std::size_t objectCount() const { return entries_.size(); }
    /// Of all objects, folded away or not, or of those that match the search.
    [[nodiscard]] std::vector<ObjectId> matchingIds() const;

    [[nodiscard]] std::set<std::string> tags() const; ///< Of all objects.

    void setSearch(const QString& text);
    [[nodiscard]] bool isSearching() const { return !query_.empty(); }
    [[nodiscard]] std::size_t matchCount() const { return matchCount_; }

    void unfoldTo(const ObjectId& id);
    /// A row and all below it; with -1, the whole tree.
    void foldBelow(int row, bool folded);

signals:
    void looksChanged(); ///< The rows are the same, but may look different.

private:
    void showSession();
    void refresh(bool structure);
    void resetRows(bool readEntries);
    [[nodiscard]] std::optional<std::size_t> entryOf(const ObjectId& id) const;
    [[nodiscard]] std::vector<Row> unfoldedRows() const;
    [[nodiscard]] std::vector<Row> matchingRows();
    [[nodiscard]] bool isParent(std::size_t entry) const;

    const TreeContext context_;
    std::unique_ptr<TreeSource> scene_;
    std::optional<MomentSource> moment_; ///< None while editing.
    const TreeSource* source_;
    std::vector<TreeEntry> entries_;
    std::vector<Row> rows_;
    TreeQuery query_;
    std::size_t matchCount_ = 0;
};

} // namespace fw
