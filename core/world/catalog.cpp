#include "core/world/catalog.h"

#include "core/base/text.h"

#include <algorithm>
#include <charconv>

namespace fw::runtime {
namespace {

constexpr std::size_t destroyedObjectsKept = std::size_t{1} << 15U;

std::uint64_t keyOf(Identity identity) {
    return std::uint64_t{identity.spawnNumber} << 32U | identity.origin;
}

} // namespace

Result<void> Catalog::read(const Scene& scene, const Hierarchy& hierarchy, const TypeTable& types) {
    loaded_ = IdTable(scene.objects, hierarchy.order, scene);
    for (const Prefab& prefab : scene.prefabs) {
        if (const auto read = readPrefab(prefab, scene, types); !read) {
            return failure("prefab " + inQuotes(prefab.name) + ": " + read.error().message);
        }
    }
    return {};
}

Result<void> Catalog::readPrefab(const Prefab& prefab, const Scene& scene, const TypeTable& types) {
    const auto built = buildHierarchy(prefab.objects);
    if (const auto* fault = std::get_if<HierarchyFault>(&built)) {
        return failure(fault->message);
    }
    const auto& hierarchy = std::get<Hierarchy>(built);
    if (std::ranges::count(hierarchy.parent, Hierarchy::none) != 1) {
        return failure("it must have exactly one root");
    }
    const auto [entry, isNew] = prefabs_.try_emplace(prefab.name);
    if (!isNew) {
        return failure("that name is given twice");
    }
    PrefabPlan& plan = entry->second;
    plan.name = prefab.name;
    plan.source = &prefab;
    plan.firstOrigin = static_cast<std::uint32_t>(prefabByOrigin_.size());
    plan.ids = IdTable(prefab.objects, hierarchy.order, scene);
    for (const std::uint32_t listed : hierarchy.order) {
        const SceneObject& object = prefab.objects[listed];
        Layout layout;
        if (auto laid = types.layOut(object, layout); !laid) {
            return laid;
        }
        plan.members.emplace_back(object, std::move(layout), plan.ids.find(object.parent).value_or(0));
        prefabByOrigin_.push_back(&plan);
    }
    return {};
}

const PrefabPlan* Catalog::findPrefab(std::string_view name) const {
    const auto found = prefabs_.find(name);
    return found == prefabs_.end() ? nullptr : &found->second;
}

std::vector<std::string_view> Catalog::prefabNames() const {
    std::vector<std::string_view> names;
    for (const auto& entry : prefabs_) {
        names.emplace_back(entry.first);
    }
    return names;
}

std::pair<const IdTable&, std::uint32_t> Catalog::entryOf(Identity identity) const {
    if (identity.spawnNumber == 0) {
        return {loaded_, identity.origin};
    }
    const PrefabPlan& prefab = prefabOf(identity);
    return {prefab.ids, identity.origin - prefab.firstOrigin};
}

ObjectId Catalog::idOf(Identity identity) const {
    const auto [table, index] = entryOf(identity);
    if (identity.spawnNumber == 0) {
        return ObjectId(table.id(index));
    }
    ObjectId id = prefabOf(identity).name + '#' + std::to_string(identity.spawnNumber);
    if (index > 0) {
        id.append("/").append(table.id(index));
    }
    return id;
}

std::string Catalog::nameOf(Identity identity) const {
    const auto [table, index] = entryOf(identity);
    return table.name(index).empty() ? idOf(identity) : std::string(table.name(index));
}

std::string Catalog::quote(Identity identity) const {
    const ObjectId id = idOf(identity);
    const std::string name = nameOf(identity);
    const bool idTellsName = lowerCased(id).starts_with(lowerCased(name));
    return idTellsName ? inQuotes(id) : inQuotes(name) + " (" + id + ")";
}

ObjectId Catalog::idOf(ObjectHandle handle) const {
    const std::optional<Identity> identity = identify(handle);
    return identity ? idOf(*identity) : ObjectId();
}

std::string Catalog::quote(ObjectHandle handle) const {
    const std::optional<Identity> identity = identify(handle);
    return identity ? quote(*identity) : "an object that is gone";
}

std::optional<std::uint16_t> Catalog::componentWithId(Identity identity, std::string_view id) const {
    const auto [table, index] = entryOf(identity);
    return table.componentWithId(index, id);
}

ObjectHandle Catalog::lookUp(std::string_view id, ObjectHandle from, IdSource source) const {
    if (id == "$self") {
        return from;
    }
    const std::optional<Identity> requester = from ? identify(from) : std::nullopt;
    if (requester && requester->spawnNumber != 0) {
        const auto [table, index] = entryOf(*requester);
        if (const auto member = table.resolve(id, index, source)) {
            return findSpawned({requester->origin - index + *member, requester->spawnNumber});
        }
    }
    if (const auto loaded = requester && requester->spawnNumber == 0 ? loaded_.resolve(id, requester->origin, source)
                                                                     : loaded_.find(id)) {
        return {*loaded + 1, *loaded + 1};
    }
    return findSpawned(id);
}

ObjectHandle Catalog::resolve(std::string_view id, ObjectHandle from, IdSource source) const {
    const ObjectHandle found = lookUp(id, from, source);
    return tree_.existence(found) != Existence::Gone ? found : ObjectHandle{};
}

ObjectHandle Catalog::findSpawned(std::string_view id) const {
    const std::size_t hash = id.find('#');
    const PrefabPlan* prefab = hash == std::string_view::npos ? nullptr : findPrefab(id.substr(0, hash));
    if (prefab == nullptr) {
        return {};
    }
    Identity identity{prefab->firstOrigin, 0};
    std::from_chars(id.data() + hash + 1, id.data() + id.size(), identity.spawnNumber);
    if (const std::size_t slash = id.find('/', hash); slash != std::string_view::npos) {
        identity.origin += prefab->ids.find(id.substr(slash + 1)).value_or(0);
    }
    return identity.spawnNumber != 0 && idOf(identity) == id ? findSpawned(identity) : ObjectHandle{};
}

ObjectHandle Catalog::findSpawned(Identity identity) const {
    if (!spawned_) {
        spawned_.emplace();
        for (Slot slot = 1; slot < tree_.slotCount(); ++slot) {
            if (tree_[slot].existence >= Existence::Pending && tree_[slot].identity.spawnNumber != 0) {
                spawned_->emplace(keyOf(tree_[slot].identity), slot);
            }
        }
    }
    const auto found = spawned_->find(keyOf(identity));
    return found == spawned_->end() ? ObjectHandle{} : tree_.handle(found->second);
}

void Catalog::remember(Slot slot) {
    if (spawned_) {
        spawned_->emplace(keyOf(tree_[slot].identity), slot);
    }
}

void Catalog::forget(Slot slot) {
    if (spawned_) {
        spawned_->erase(keyOf(tree_[slot].identity));
    }
}

void Catalog::recordRemoval(Slot slot) {
    const ObjectHandle caller = stack_.running().object;
    const auto remover = caller ? std::optional(tree_[caller.slot].identity) : std::nullopt;
    const Node& node = tree_[slot];
    const std::size_t index = node.serial % destroyedObjectsKept;
    if (index >= destroyed_.size()) {
        destroyed_.resize(std::bit_ceil(index + 1));
    }
    destroyed_[index] = {node.serial, node.identity, remover, position_.frame};
}

const Catalog::DestroyedObject* Catalog::findDestroyed(ObjectHandle handle) const {
    const std::size_t index = handle.generation % destroyedObjectsKept;
    return handle && index < destroyed_.size() && destroyed_[index].serial == handle.generation ? &destroyed_[index]
                                                                                                : nullptr;
}

std::optional<Identity> Catalog::identify(ObjectHandle handle) const {
    if (tree_.existence(handle) >= Existence::Pending) {
        return tree_[handle.slot].identity;
    }
    if (handle && handle.generation <= loaded_.size()) {
        return Identity{handle.generation - 1, 0};
    }
    const DestroyedObject* destroyed = findDestroyed(handle);
    return destroyed != nullptr ? std::optional(destroyed->identity) : std::nullopt;
}

std::string Catalog::describeDestroyed(ObjectHandle handle) const {
    const std::optional<Identity> identity = identify(handle);
    const std::string subject = identity ? quote(*identity) : "an object";
    const DestroyedObject* destroyed = findDestroyed(handle);
    if (destroyed == nullptr) {
        return subject + (identity ? ", which is gone" : " that is gone");
    }
    const std::string how = destroyed->remover ? quote(*destroyed->remover) + " removed" : "was removed";
    return subject + ", which " + how + " in frame " + std::to_string(destroyed->frame);
}

} // namespace fw::runtime
