#include "serialization/scene/list_reader.h"

#include "core/base/text.h"
#include "core/scene/hierarchy.h"
#include "serialization/scene/object_reader.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace fw {

const JsonNode& ListOrigin::reread(std::size_t index, JsonDocument& scratch) const {
    static_cast<void>(scratch.parseValueAt(*source, offsets[index])); // It was read once, so it cannot fail.
    return scratch.root();
}

ListReader::ListReader(const ValueReader& in, const Registry& registry, ObjectList& objects, ListOrigin& origin)
    : in_(in), registry_(registry), objects_(objects), origin_(origin) {
    origin_.source = &in.source();
}

void ListReader::reserve(std::size_t count) {
    objects_.reserve(count);
    origin_.offsets.reserve(count);
}

void ListReader::add(const JsonNode& node) {
    if (in_.expectObject(node, R"(an object, such as {"id": "door"})")) {
        SceneObject& object = objects_.emplace_back();
        readObject(in_, node, registry_, object);
        object.spellings = spellings_.collect(node);
        origin_.offsets.push_back(static_cast<std::uint32_t>(node.offset));
    }
}

void ListReader::finish() {
    constexpr int mostAttempts = 10; // Each costs a pass over the list.
    generateMissingIds();
    for (int attempt = 0; attempt < mostAttempts; ++attempt) {
        auto built = buildHierarchy(objects_);
        if (auto* hierarchy = std::get_if<Hierarchy>(&built)) {
            reorder(std::move(hierarchy->order));
            return;
        }
        const HierarchyFault& fault = std::get<HierarchyFault>(built);
        if (fault.kind == HierarchyFault::Kind::DuplicateId || fault.kind == HierarchyFault::Kind::MissingParent) {
            reportIdFaults();
            continue;
        }
        in_.fail(offsetOf(fault.index, "parent"), fault.message);
        if (fault.kind == HierarchyFault::Kind::TooDeep) {
            return;
        }
        objects_[fault.index].parent.clear();
    }
}

void ListReader::finishPrefab(std::size_t offset) {
    generateMissingIds();
    const auto isRoot = [](const SceneObject& object) { return object.parent.empty(); };
    const auto root = std::find_if(objects_.begin(), objects_.end(), isRoot);
    if (objects_.empty()) {
        in_.fail(offset, "it is empty, but a prefab has one root");
    } else if (root != objects_.end()) { // With none, `finish` finds a cycle or a missing parent.
        if (const auto second = std::find_if(root + 1, objects_.end(), isRoot); second != objects_.end()) {
            in_.fail(origin_.offsets[static_cast<std::size_t>(second - objects_.begin())],
                     "a prefab has one root, but both " + inQuotes(root->id) + " and " + inQuotes(second->id) +
                         " have no parent");
        }
    }
    finish();
}

void ListReader::generateMissingIds() {
    if (std::none_of(objects_.begin(), objects_.end(), [](const SceneObject& object) { return object.id.empty(); })) {
        return;
    }
    // Parents count as taken, so that a new id cannot hide a missing parent.
    std::unordered_set<std::string> taken;
    for (const SceneObject& object : objects_) {
        taken.insert(object.id);
        taken.insert(object.parent);
    }
    std::size_t number = 0;
    for (SceneObject& object : objects_) {
        if (object.id.empty()) {
            do {
                object.id = "object" + std::to_string(++number);
            } while (taken.contains(object.id));
        }
    }
}

void ListReader::reportIdFaults() {
    std::unordered_map<std::string_view, std::size_t> firstWithId;
    std::vector<std::string_view> ids;
    for (std::size_t index = 0; index < objects_.size(); ++index) {
        ObjectId& id = objects_[index].id;
        if (const auto [first, isNew] = firstWithId.emplace(id, index); isNew) {
            ids.emplace_back(id);
        } else {
            const int line = in_.source().at(offsetOf(first->second, "id"), {}).line;
            in_.fail(offsetOf(index, "id"),
                     "duplicate id " + inQuotes(id) + ", first used on line " + std::to_string(line));
            id += '#' + std::to_string(index);
        }
    }
    int hintsLeft = 10; // Each costs a pass over the ids.
    for (std::size_t index = 0; index < objects_.size(); ++index) {
        SceneObject& object = objects_[index];
        if (!object.parent.empty() && !firstWithId.contains(object.parent)) {
            std::string hint = hintsLeft-- > 0 ? didYouMean(object.parent, ids) : "";
            if (hint.find(inQuotes(object.id)) != std::string::npos) {
                hint.clear();
            }
            in_.aboutObject(object.id).fail(offsetOf(index, "parent"),
                                            "its parent " + inQuotes(object.parent) + " is missing" + hint);
            object.parent.clear();
        }
    }
}

void ListReader::reorder(std::vector<std::uint32_t> order) {
    // In place, cycle by cycle: a second list would double the memory that a load needs.
    for (std::uint32_t start = 0; start < order.size(); ++start) {
        std::uint32_t at = start;
        while (order[at] != start) {
            std::swap(objects_[at], objects_[order[at]]);
            std::swap(origin_.offsets[at], origin_.offsets[order[at]]);
            at = std::exchange(order[at], at);
        }
        order[at] = at;
    }
}

std::size_t ListReader::offsetOf(std::size_t index, std::string_view field) {
    const JsonNode& node = origin_.reread(index, scratch_)[field];
    return node ? node.offset : origin_.offsets[index];
}

} // namespace fw
