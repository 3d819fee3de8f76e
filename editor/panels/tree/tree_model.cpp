#include "editor/panels/tree/tree_model.h"

#include "editor/model/base/qt_text.h"
#include "editor/model/edits/prefab_edits.h"
#include "editor/panels/tree/object_commands.h"
#include "editor/widgets/plain_text.h"

namespace fw {
namespace {

QString rowHelp(const RowLook& look, const TreeEntry& entry, const ObjectId& id, const PlaySession& session) {
    QStringList lines{look.name};
    if (look.state != ShownState::Alive) {
        const StateLook state = lookOf(look.state, session.profile());
        lines.append(QString("%1: %2").arg(state.label, state.help));
    }
    if (look.object != nullptr && !look.object->prefab.empty()) {
        lines.append(TreeModel::tr("Instance of the prefab %1").arg(toQString(look.object->prefab)));
    }
    if (!look.variantOf.empty()) {
        lines.append(TreeModel::tr("Variant of %1").arg(toQString(look.variantOf)));
    }
    if (look.object != nullptr && look.object->persistent) {
        lines.append(TreeModel::tr("Persistent: it outlasts a change of scene"));
    }
    if (look.object != nullptr && !look.object->tags.empty()) {
        lines.append(TreeModel::tr("Tags: %1").arg(toQStringList(look.object->tags).join(", ")));
    }
    if (look.object != nullptr && !look.object->components.empty()) {
        constexpr std::size_t mostListed = 12;
        QStringList types;
        for (const ComponentData& component :
             std::span(look.object->components).first(std::min(mostListed, look.object->components.size()))) {
            types.append(toQString(component.type));
        }
        lines.append(types.join(", "));
    }
    if (entry.order > 0) {
        const QString text = session.isTrace() ? TreeModel::tr("Number %L1 in the tree; id %2")
                                               : TreeModel::tr("Number %L1 in the call order; id %2");
        lines.append(text.arg(entry.order).arg(toQString(id)));
    }
    return lines.join('\n');
}

} // namespace

TreeModel::TreeModel(const TreeContext& context, QObject* parent)
    : QAbstractListModel(parent), context_(context), scene_(makeSceneSource(context.document, context.visibility)),
      source_(scene_.get()) {
    connect(&context.document, &SceneDocument::changed, this, [this](const DocumentChange& change) {
        if (!moment_) {
            refresh(change.structure);
        }
    });
    connect(&context.folding, &Folding::changed, this, [this] { resetRows(false); });
    connect(&context.visibility, &Visibility::changed, this, [this] { refresh(false); });
    const PlaySession& session = context.session;
    connect(&session, &PlaySession::historyReplaced, this, &TreeModel::showSession);
    for (const auto signal : {&PlaySession::momentChanged, &PlaySession::modeChanged, &PlaySession::queueChanged}) {
        connect(&session, signal, this, [this] { refresh(moment_ && moment_->update()); });
    }
    refresh(true);
}

void TreeModel::showSession() {
    moment_.reset();
    source_ = scene_.get();
    if (context_.session.isActive()) {
        source_ = &moment_.emplace(context_.session);
        moment_->update();
    }
    refresh(true);
}

void TreeModel::refresh(bool structure) {
    if (structure) {
        resetRows(true);
    } else if (auto rows = isSearching() ? matchingRows() : std::vector<Row>(); isSearching() && rows != rows_) {
        beginResetModel();
        rows_ = std::move(rows);
        endResetModel();
    }
    emit looksChanged();
}

void TreeModel::resetRows(bool readEntries) {
    beginResetModel();
    if (readEntries) {
        entries_ = source_->entries();
    }
    rows_ = isSearching() ? matchingRows() : unfoldedRows();
    endResetModel();
}

void TreeModel::setSearch(const QString& text) {
    query_ = TreeQuery(text);
    resetRows(false);
}

bool TreeModel::isParent(std::size_t entry) const {
    return entry + 1 < entries_.size() && entries_[entry + 1].depth > entries_[entry].depth;
}

std::vector<TreeModel::Row> TreeModel::unfoldedRows() const {
    const Folding& folding = context_.folding;
    std::vector<Row> rows;
    rows.reserve(entries_.size());
    int deepestShown = std::numeric_limits<int>::max();
    for (std::uint32_t index = 0; index < entries_.size(); ++index) {
        if (entries_[index].depth > deepestShown) {
            continue;
        }
        Row& row = rows.emplace_back(Row{.entry = index, .hasChildren = isParent(index)});
        row.folded = row.hasChildren && !folding.folded().empty() && folding.isFolded(source_->idOf(entries_[index]));
        deepestShown = row.folded ? entries_[index].depth : std::numeric_limits<int>::max();
    }
    return rows;
}

std::vector<TreeModel::Row> TreeModel::matchingRows() {
    const std::vector<bool> found = source_->search(entries_, query_);
    matchCount_ = static_cast<std::size_t>(std::ranges::count(found, true));
    // Backwards, the next entry that is shallower than the last one shown is its parent.
    std::vector<Row> rows;
    int lastDepth = 0;
    for (auto index = static_cast<std::uint32_t>(entries_.size()); index-- > 0;) {
        if (found[index] || entries_[index].depth < lastDepth) {
            rows.push_back({.entry = index, .matches = found[index]});
            lastDepth = entries_[index].depth;
        }
    }
    std::ranges::reverse(rows);
    return rows;
}

std::optional<std::size_t> TreeModel::entryOf(const ObjectId& id) const {
    const TreeEntry key = source_->keyOf(id);
    if (key.node == nullptr && key.serial == noObject) {
        return std::nullopt;
    }
    const auto found = std::ranges::find_if(
        entries_, [&](const TreeEntry& entry) { return entry.node == key.node && entry.serial == key.serial; });
    return found == entries_.end() ? std::nullopt : std::optional<std::size_t>(found - entries_.begin());
}

int TreeModel::rowOf(const ObjectId& id) const {
    const auto entry = entryOf(id);
    if (!entry) {
        return -1;
    }
    const auto found = std::ranges::partition_point(rows_, [&](const Row& row) { return row.entry < *entry; });
    return found != rows_.end() && found->entry == *entry ? static_cast<int>(found - rows_.begin()) : -1;
}

RowLook TreeModel::lookAt(int row) const {
    const TreeEntry& entry = entryAt(row);
    RowLook look = source_->rowLook(entry);
    const Scene* scene = moment_ ? context_.session.moment()->scene() : &context_.document.header();
    if (scene != nullptr && look.object != nullptr && !look.object->prefab.empty()) {
        const bool isPrefabRoot = !moment_ && entry.depth == 0 && !context_.document.scope().empty();
        look.variantOf = isPrefabRoot ? look.object->prefab : variantBase(*scene, look.object->prefab);
    }
    return look;
}

std::optional<bool> TreeModel::flagOf(const ObjectId& id) const {
    const auto entry = entryOf(id);
    return entry ? source_->rowLook(entries_[*entry]).checked : std::nullopt;
}

int TreeModel::parentRow(int row) const {
    const int depth = entryAt(row).depth;
    while (row >= 0 && entryAt(row).depth >= depth) {
        --row;
    }
    return row;
}

std::vector<ObjectId> TreeModel::matchingIds() const {
    std::vector<ObjectId> ids;
    if (isSearching()) {
        for (const Row& row : rows_) {
            if (row.matches) {
                ids.push_back(source_->idOf(entries_[row.entry]));
            }
        }
    } else {
        for (const TreeEntry& entry : entries_) {
            ids.push_back(source_->idOf(entry));
        }
    }
    return ids;
}

std::set<std::string> TreeModel::tags() const {
    std::set<std::string> all;
    for (const TreeEntry& entry : entries_) {
        if (const SceneObject* object = entry.node != nullptr ? &entry.node->object : source_->rowLook(entry).object) {
            all.insert(object->tags.begin(), object->tags.end());
        }
    }
    return all;
}

void TreeModel::unfoldTo(const ObjectId& id) {
    const auto entry = rowOf(id) < 0 ? entryOf(id) : std::nullopt;
    if (!entry || isSearching()) {
        return;
    }
    auto folded = context_.folding.folded();
    for (std::size_t index = *entry, child = index; entries_[child].depth > 0; --index) {
        if (entries_[index].depth < entries_[child].depth) {
            folded.erase(source_->idOf(entries_[index]));
            child = index;
        }
    }
    context_.folding.replace(std::move(folded));
}

void TreeModel::foldBelow(int row, bool folded) {
    auto ids = context_.folding.folded();
    const std::size_t first = row < 0 ? 0 : rowAt(row).entry;
    for (std::size_t index = first; index < entries_.size(); ++index) {
        if (row >= 0 && index > first && entries_[index].depth <= entries_[first].depth) {
            break;
        }
        if (!folded) {
            ids.erase(source_->idOf(entries_[index]));
        } else if (isParent(index)) {
            ids.insert(source_->idOf(entries_[index]));
        }
    }
    context_.folding.replace(std::move(ids));
}

int TreeModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

Qt::ItemFlags TreeModel::flags(const QModelIndex& index) const {
    return QAbstractListModel::flags(index) | (moment_ ? Qt::NoItemFlags : Qt::ItemIsEditable);
}

QVariant TreeModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    const int row = index.row();
    switch (role) {
    case Qt::DisplayRole:
    case Qt::EditRole:
        return lookAt(row).name;
    case Qt::CheckStateRole: {
        const auto checked = lookAt(row).checked;
        return checked ? QVariant(*checked ? Qt::Checked : Qt::Unchecked) : QVariant();
    }
    case Qt::ToolTipRole:
        return plainToolTip(rowHelp(lookAt(row), entryAt(row), idAt(row), context_.session));
    case Qt::AccessibleDescriptionRole:
        return tr("Level %1. %2")
            .arg(entryAt(row).depth + 1)
            .arg(rowHelp(lookAt(row), entryAt(row), idAt(row), context_.session));
    default:
        return {};
    }
}

bool TreeModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    const ObjectId id = idAt(index.row());
    if (role == Qt::CheckStateRole) {
        const Selection& selection = context_.selection;
        setObjectsEnabled(context_, selection.contains(id) ? selection.ids() : std::vector{id}, value == Qt::Checked);
        return true;
    }
    const QString name = value.toString().trimmed();
    if (role != Qt::EditRole || moment_ || name.isEmpty() || name == lookAt(index.row()).name) {
        return false;
    }
    return context_.notices.report(
        context_.document.change(tr("Rename %1 to %2").arg(lookAt(index.row()).name, name), {id},
                                 [&](SceneObject& object) { object.name = name.toStdString(); }));
}

} // namespace fw
