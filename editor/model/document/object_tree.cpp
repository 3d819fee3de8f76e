#include "editor/model/document/object_tree.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace fw {
namespace {

void renumberChildren(ObjectNode& parent) {
    for (std::size_t row = 0; row < parent.children.size(); ++row) {
        parent.children[row]->row = row;
    }
}

void appendChild(ObjectNode& parent, ObjectNode& child) {
    child.parent = &parent;
    child.row = parent.children.size();
    parent.children.push_back(&child);
}

std::vector<ObjectNode*> membersOf(const ObjectNode& instance) {
    std::vector<ObjectNode*> members;
    for (ObjectNode* child : instance.children) {
        if (!child->member) {
            break;
        }
        members.push_back(child);
        forEachBelow(*child,
                     [&](const ObjectNode& node, std::size_t) { members.push_back(node.parent->children[node.row]); });
    }
    return members;
}

} // namespace

ObjectTree::ObjectTree(ObjectList objects) {
    nodes_.reserve(objects.size());
    for (ObjectNode* node : create(std::move(objects))) {
        if (node->parent == nullptr) {
            appendChild(root_, *node);
        }
    }
}

const ObjectNode* ObjectTree::find(std::string_view id) const {
    const auto found = nodes_.find(id);
    return found == nodes_.end() ? nullptr : &found->second;
}

ObjectNode* ObjectTree::find(std::string_view id) {
    const auto found = nodes_.find(id);
    return found == nodes_.end() ? nullptr : &found->second;
}

ObjectList ObjectTree::toList() const {
    ObjectList list;
    list.reserve(nodes_.size());
    forEachBelow(root_, [&](const ObjectNode& node, std::size_t) {
        if (!node.member) {
            list.push_back(node.authored());
        }
    });
    return list;
}

std::vector<ObjectNode*> ObjectTree::instances() {
    std::vector<ObjectNode*> found;
    forEachNode([&](ObjectNode& node) {
        if (node.link) {
            found.push_back(&node);
        }
    });
    return found;
}

ObjectNode& ObjectTree::add(SceneObject object, bool member) {
    ObjectNode& node = nodes_[object.id];
    node.member = member;
    if (member) {
        node.object = std::move(object);
    } else {
        setAuthored(node, std::move(object));
    }
    return node;
}

std::vector<ObjectNode*> ObjectTree::create(ObjectList objects) {
    std::vector<ObjectNode*> created;
    created.reserve(objects.size());
    for (SceneObject& object : objects) {
        created.push_back(&add(std::move(object), false));
    }
    // Only new nodes have no parent yet. Look all up before linking any.
    std::vector<ObjectNode*> parents;
    parents.reserve(created.size());
    for (const ObjectNode* node : created) {
        ObjectNode* parent = find(node->object.parent);
        parents.push_back(parent != nullptr && parent->parent == nullptr ? parent : nullptr);
    }
    for (std::size_t index = 0; index < created.size(); ++index) {
        if (parents[index] != nullptr) {
            appendChild(*parents[index], *created[index]);
        }
    }
    return created;
}

void ObjectTree::attach(const std::vector<Slot>& places) {
    std::unordered_map<ObjectNode*, std::vector<ObjectNode*>> arrivals;
    for (const Slot& slot : places) {
        ObjectNode* node = find(slot.id);
        node->parent = slot.parent.empty() ? &root_ : find(slot.parent);
        node->row = slot.row;
        node->object.parent = slot.parent;
        if (node->link) {
            node->link->parent = slot.parent;
        }
        arrivals[node->parent].push_back(node);
    }
    for (const auto& [parent, nodes] : arrivals) {
        std::vector<ObjectNode*> merged;
        merged.reserve(parent->children.size() + nodes.size());
        auto staying = parent->children.begin();
        for (ObjectNode* node : nodes) {
            while (merged.size() < node->row && staying != parent->children.end()) {
                merged.push_back(*staying++);
            }
            merged.push_back(node);
        }
        merged.insert(merged.end(), staying, parent->children.end());
        parent->children = std::move(merged);
        renumberChildren(*parent);
    }
}

void ObjectTree::detach(const std::vector<ObjectNode*>& nodes) {
    std::unordered_set<ObjectNode*> parents;
    for (ObjectNode* node : nodes) {
        node->parent->children[node->row] = nullptr;
        parents.insert(node->parent);
    }
    for (ObjectNode* parent : parents) {
        std::erase(parent->children, nullptr);
        renumberChildren(*parent);
    }
}

void ObjectTree::destroy(ObjectNode& detached, ObjectList& saved) {
    std::vector<ObjectNode*> waiting{&detached};
    while (!waiting.empty()) {
        ObjectNode* node = waiting.back();
        waiting.pop_back();
        waiting.insert(waiting.end(), node->children.rbegin(), node->children.rend());
        const auto entry = nodes_.find(node->object.id);
        if (!node->member) {
            saved.push_back(std::move(node->link ? *node->link : node->object));
        }
        nodes_.erase(entry);
    }
}

bool ObjectTree::setMembers(ObjectNode& instance, ObjectList members) {
    const std::vector<ObjectNode*> old = membersOf(instance);
    const auto samePlace = [](const ObjectNode* node, const SceneObject& object) {
        return node->object.id == object.id && node->object.parent == object.parent;
    };
    if (std::equal(old.begin(), old.end(), members.begin(), members.end(), samePlace)) {
        for (std::size_t index = 0; index < old.size(); ++index) {
            old[index]->object = std::move(members[index]);
        }
        return false;
    }

    std::vector<ObjectNode*> ownChildren = std::exchange(instance.children, {});
    std::erase_if(ownChildren, [](const ObjectNode* child) { return child->member; });
    for (const ObjectNode* node : old) {
        nodes_.erase(nodes_.find(node->object.id));
    }
    for (SceneObject& object : members) {
        ObjectNode& node = add(std::move(object), true);
        appendChild(*find(node.object.parent), node);
    }
    for (ObjectNode* child : ownChildren) {
        appendChild(instance, *child);
    }
    return true;
}

void setAuthored(ObjectNode& node, SceneObject object) {
    node.link = object.prefab.empty() ? nullptr : std::make_unique<SceneObject>(object);
    node.object = std::move(object);
}

std::vector<const ObjectNode*> topmostNodes(const std::vector<const ObjectNode*>& nodes) {
    // Walks only the part of the tree that leads to the nodes.
    const std::unordered_set<const ObjectNode*> wanted(nodes.begin(), nodes.end());
    std::unordered_map<const ObjectNode*, std::vector<const ObjectNode*>> childrenToVisit;
    std::unordered_set<const ObjectNode*> seen;
    std::vector<const ObjectNode*> waiting;
    for (const ObjectNode* node : nodes) {
        for (; seen.insert(node).second; node = node->parent) {
            if (node->parent == nullptr) {
                waiting.push_back(node);
                break;
            }
            childrenToVisit[node->parent].push_back(node);
        }
    }
    std::vector<const ObjectNode*> found;
    while (!waiting.empty()) {
        const ObjectNode* node = waiting.back();
        waiting.pop_back();
        if (wanted.contains(node)) {
            found.push_back(node);
            continue;
        }
        auto& next = childrenToVisit[node];
        std::sort(next.begin(), next.end(), [](const auto* one, const auto* other) { return one->row > other->row; });
        waiting.insert(waiting.end(), next.begin(), next.end());
    }
    return found;
}

} // namespace fw
