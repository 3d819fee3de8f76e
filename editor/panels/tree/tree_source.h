#pragma once

#include "core/run/records.h"
#include "editor/model/document/object_node.h"
#include "editor/panels/tree/tree_query.h"
#include "editor/widgets/looks.h"

namespace fw {

class SceneDocument;
class Visibility;

/// One object of the tree: a node of the document, an object of a run, or a spawn that the user has queued.
struct TreeEntry {
    const ObjectNode* node = nullptr;
    Serial serial = noObject;
    int queued = -1; ///< Index in the session's queue.
    int depth = 0;
    int order = 0; ///< Its place in scene order, from 1; 0 if it has none.

    bool operator==(const TreeEntry&) const = default;
};

/// How an object has a flag of `Visibility`.
enum class Flagged : std::uint8_t { No, ThroughParent, Itself };

struct RowLook {
    QString name;
    QString note{};                      ///< A few words on what has just happened, or is about to.
    const SceneObject* object = nullptr; ///< For its icon and components.
    ShownState state = ShownState::Alive;
    std::optional<bool> checked{}; ///< None if it has no flag to change.
    bool fromPrefab = false;
    bool justChanged = false;
    bool calledNext = false;
    std::string variantOf{};         ///< If it is an instance of a variant, or a variant's root: that variant's base.
    std::optional<Flagged> hidden{}; ///< None in a run, like `locked`.
    std::optional<Flagged> locked{};
};

/// What the tree shows. Entries are valid until the source's subject changes its structure.
class TreeSource {
public:
    TreeSource() = default;
    TreeSource(const TreeSource&) = delete;
    TreeSource& operator=(const TreeSource&) = delete;
    virtual ~TreeSource() = default;

    /// Every object, depth first.
    [[nodiscard]] virtual std::vector<TreeEntry> entries() const = 0;
    [[nodiscard]] virtual const ObjectId& idOf(const TreeEntry& entry) const = 0; ///< Empty for a queued spawn.
    /// An entry with just the `node` or `serial` of that id; with neither if there is no such object.
    [[nodiscard]] virtual TreeEntry keyOf(const ObjectId& id) const = 0;
    [[nodiscard]] virtual RowLook rowLook(const TreeEntry& entry) const = 0;
    [[nodiscard]] virtual std::vector<bool> search(const std::vector<TreeEntry>& entries,
                                                   const TreeQuery& query) const = 0;
};

/// The document's objects in scope.
[[nodiscard]] std::unique_ptr<TreeSource> makeSceneSource(const SceneDocument& document, const Visibility& visibility);

} // namespace fw
