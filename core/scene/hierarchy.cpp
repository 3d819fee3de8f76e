#include "core/scene/hierarchy.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/scene/id_index.h"

namespace fw {
namespace {

/// `start` cannot be reached from the top level, so its ancestors run into a cycle.
HierarchyFault cycleAbove(std::uint32_t start, const ObjectList& objects, const std::vector<std::uint32_t>& parent) {
    std::vector<bool> seen(objects.size());
    for (; !seen[start]; start = parent[start]) {
        seen[start] = true;
    }
    std::string path = inQuotes(objects[start].id);
    std::uint32_t at = parent[start];
    for (int shown = 1; at != start && shown < 8; ++shown, at = parent[at]) {
        path += " -> " + inQuotes(objects[at].id);
    }
    path += (at == start ? " -> " : " -> ... -> ") + inQuotes(objects[start].id);
    return {HierarchyFault::Kind::Cycle, start, "the parents form a cycle: " + path};
}

HierarchyFault missingParent(std::uint32_t index, const ObjectList& objects) {
    const SceneObject& object = objects[index];
    std::vector<std::string_view> ids;
    for (const SceneObject& other : objects) {
        if (&other != &object) {
            ids.emplace_back(other.id);
        }
    }
    return {HierarchyFault::Kind::MissingParent, index,
            "the parent " + inQuotes(object.parent) + " of " + inQuotes(object.id) + " is missing" +
                didYouMean(object.parent, ids)};
}

} // namespace

std::variant<Hierarchy, HierarchyFault> buildHierarchy(const ObjectList& objects) {
    constexpr std::uint32_t none = Hierarchy::none;
    const auto count = static_cast<std::uint32_t>(objects.size());
    const auto idAt = [&](std::uint32_t index) -> std::string_view { return objects[index].id; };
    IdIndex ids(count);
    for (std::uint32_t index = 0; index < count; ++index) {
        if (!ids.add(index, idAt)) {
            return HierarchyFault{HierarchyFault::Kind::DuplicateId, index, "duplicate id " + inQuotes(idAt(index))};
        }
    }

    Hierarchy tree{{}, std::vector(count, none)};
    for (std::uint32_t index = 0; index < count; ++index) {
        if (const ObjectId& parent = objects[index].parent; !parent.empty()) {
            tree.parent[index] = ids.find(parent, idAt).value_or(none);
            if (tree.parent[index] == none) {
                return missingParent(index, objects);
            }
        }
    }
    std::vector firstChild(count, none);
    std::vector nextSibling(count, none);
    std::uint32_t at = none;
    for (std::uint32_t index = count; index-- > 0;) {
        std::uint32_t& first = tree.parent[index] == none ? at : firstChild[tree.parent[index]];
        nextSibling[index] = std::exchange(first, index);
    }

    tree.order.reserve(count);
    std::vector<bool> reached(count);
    for (std::size_t depth = 1; at != none;) {
        if (depth > limits::hierarchyDepth) {
            return HierarchyFault{HierarchyFault::Kind::TooDeep, at,
                                  inQuotes(idAt(at)) + " is past the limit of a hierarchy " +
                                      countText(limits::hierarchyDepth) + " deep"};
        }
        tree.order.push_back(at);
        reached[at] = true;
        if (firstChild[at] != none) {
            at = firstChild[at];
            ++depth;
            continue;
        }
        for (; at != none && nextSibling[at] == none; --depth) {
            at = tree.parent[at];
        }
        at = at == none ? none : nextSibling[at];
    }
    for (std::uint32_t index = 0; index < count; ++index) {
        if (!reached[index]) {
            return cycleAbove(index, objects, tree.parent);
        }
    }
    return tree;
}

} // namespace fw
