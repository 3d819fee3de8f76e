#pragma once

#include "editor/panels/tree/tree_source.h"

namespace fw {

class SceneDocument;

/// The document's objects in scope.
class SceneSource final : public TreeSource {
public:
    explicit SceneSource(const SceneDocument& document) : document_(document) {}

    [[nodiscard]] std::vector<TreeEntry> entries() const override;
    [[nodiscard]] const ObjectId& idOf(const TreeEntry& entry) const override { return entry.node->object.id; }
    [[nodiscard]] TreeEntry keyOf(const ObjectId& id) const override;
    [[nodiscard]] RowLook rowLook(const TreeEntry& entry) const override;
    [[nodiscard]] std::vector<bool> search(const std::vector<TreeEntry>& entries,
                                           const TreeQuery& query) const override;

private:
    const SceneDocument& document_;
};

} // namespace fw
