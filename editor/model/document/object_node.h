#pragma once

#include <framewalk/scene.h>

namespace fw {

/// An object's place in a document. A pointer to it is valid until the document next changes.
struct ObjectNode {
    /// As it will run: an instance has its prefab root's components ahead of its own, and overrides are applied.
    SceneObject object;
    std::unique_ptr<SceneObject> link; ///< Of a linked instance: what is saved.
    bool member = false;               ///< Derived from an instance's prefab, as `instance/member`. Never saved.

    ObjectNode* parent = nullptr;      ///< The nameless root for a top-level object; null for that root.
    std::vector<ObjectNode*> children; ///< An instance's members stand first.
    std::size_t row = 0;               ///< Its index among its parent's children.

    /// What is saved. Meaningless for a member.
    [[nodiscard]] const SceneObject& authored() const { return link ? *link : object; }
};

/// Calls `visit(node, depth)` on the descendants of `top` in scene order; its children have depth 0.
template <class Visit>
void forEachBelow(const ObjectNode& top, Visit visit) {
    std::vector<std::pair<const ObjectNode*, std::size_t>> path{{&top, 0}};
    while (!path.empty()) {
        auto& [node, next] = path.back();
        if (next == node->children.size()) {
            path.pop_back();
            continue;
        }
        const ObjectNode* child = node->children[next++];
        visit(*child, path.size() - 1);
        if (!child->children.empty()) {
            path.emplace_back(child, 0);
        }
    }
}

} // namespace fw
