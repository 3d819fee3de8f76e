#pragma once

#include "editor/model/document/object_node.h"

#include <unordered_map>

namespace fw {

/// Where an object stands: `row` is its index once all of a batch are in place.
struct Slot {
    ObjectId id;
    ObjectId parent;
    std::size_t row = 0;

    bool operator==(const Slot&) const = default;
};

/// One list of objects as a tree with an index by id. Changes come in batches, so that many cost one pass over
/// each parent's children. It checks nothing: see `SceneDocument`.
class ObjectTree {
public:
    explicit ObjectTree(ObjectList objects);
    ObjectTree(const ObjectTree&) = delete;
    ObjectTree& operator=(const ObjectTree&) = delete;

    [[nodiscard]] const ObjectNode& root() const { return root_; }
    [[nodiscard]] const ObjectNode* find(std::string_view id) const;
    [[nodiscard]] ObjectNode* find(std::string_view id);
    [[nodiscard]] std::size_t size() const { return nodes_.size(); }
    [[nodiscard]] ObjectList toList() const;
    [[nodiscard]] std::vector<ObjectNode*> instances(); ///< Members that are instances themselves are left out.

    /// Links each object to its parent if that is among them. The others wait for `attach`.
    std::vector<ObjectNode*> create(ObjectList objects);
    void attach(const std::vector<Slot>& places); ///< Rows must ascend under each parent.
    void detach(const std::vector<ObjectNode*>& nodes);
    void destroy(ObjectNode& detached, ObjectList& saved); ///< Appends the subtree to `saved`.
    /// Takes the members in scene order. False if they are the same objects in the same places as before.
    bool setMembers(ObjectNode& instance, ObjectList members);

    template <class Visit>
    void forEachNode(Visit visit) {
        for (auto& entry : nodes_) {
            visit(entry.second);
        }
    }

private:
    struct IdHash {
        using is_transparent = void;
        std::size_t operator()(std::string_view id) const { return std::hash<std::string_view>{}(id); }
    };

    ObjectNode& add(SceneObject object, bool member);

    ObjectNode root_;
    std::unordered_map<ObjectId, ObjectNode, IdHash, std::equal_to<>> nodes_;
};

/// Stores `object` as what is saved of `node`. An instance must be resolved afterwards.
void setAuthored(ObjectNode& node, SceneObject object);

/// Those of `nodes` that have no ancestor among them, in scene order.
[[nodiscard]] std::vector<const ObjectNode*> topmostNodes(const std::vector<const ObjectNode*>& nodes);

} // namespace fw
