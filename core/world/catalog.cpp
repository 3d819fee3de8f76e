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

ScenePlan& Catalog::add(std::unique_ptr<ScenePlan> scene) {
    scene->firstOrigin = scenes_.empty() ? 0 : scenes_.back()->firstOrigin + scenes_.back()->ids.size();
    for (PrefabPlan& prefab : scene->prefabs) {
        prefab.firstOrigin = static_cast<std::uint32_t>(prefabByOrigin_.size());
        prefabByOrigin_.insert(prefabByOrigin_.end(), prefab.members.size(), &prefab);
    }
    return *scenes_.emplace_back(std::move(scene));
}

void Catalog::enterScene(const ScenePlan& scene) {
    running_ = &scene;
    for (const PrefabPlan& prefab : scene.prefabs) {
        std::vector<const PrefabPlan*>& named = prefabs_[prefab.name];
        std::erase(named, &prefab);
        named.push_back(&prefab);
    }
    if (!std::exchange(changingScene_, false)) {
        return;
    }
    loaded_.assign(scene.ids.size(), {});
    survivors_.clear();
    for (Slot slot = tree_.following(topLevel); slot != 0; slot = tree_.following(slot)) {
        if (tree_[slot].identity.spawnNumber == 0) {
            const auto [table, index] = entryOf(tree_[slot].identity);
            survivors_.emplace(table.id(index), tree_.handle(slot));
        }
    }
    for (const auto& [id, handle] : survivors_) {
        if (const auto index = scene.ids.find(id)) {
            loaded_[*index] = handle;
        }
    }
}

ObjectHandle Catalog::survivorWithId(std::string_view id) const {
    const auto found = survivors_.empty() ? survivors_.end() : survivors_.find(id);
    return found == survivors_.end() ? ObjectHandle{} : found->second;
}

const ScenePlan& Catalog::sceneOf(Identity identity) const {
    if (identity.spawnNumber != 0) {
        return *prefabOf(identity).scene;
    }
    return **std::prev(std::ranges::upper_bound(scenes_, identity.origin, {}, &ScenePlan::firstOrigin));
}

const PrefabPlan* Catalog::findPrefab(std::string_view name) const {
    const auto found = prefabs_.find(name);
    return found == prefabs_.end() ? nullptr : found->second.back();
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
        const ScenePlan& scene = sceneOf(identity);
        return {scene.ids, identity.origin - scene.firstOrigin};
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

bool Catalog::isPersistent(Identity identity) const {
    const auto [table, index] = entryOf(identity);
    return table.isPersistent(index);
}

bool Catalog::isSwitchedOff(ComponentHandle handle) const {
    const auto [table, index] = entryOf(tree_[handle.object.slot].identity);
    return table.isSwitchedOff(index, handle.index);
}

ObjectHandle Catalog::lookUp(std::string_view id, ObjectHandle from, IdSource source) const {
    if (id == "$self") {
        return from;
    }
    if (const std::optional<Identity> requester = from ? identify(from) : std::nullopt) {
        const auto [table, index] = entryOf(*requester);
        if (const auto member = table.resolve(id, index, source)) {
            return findBeside(*requester, *member);
        }
    }
    const ObjectHandle loaded = findLoaded(id);
    return loaded ? loaded : findSpawned(id);
}

ObjectHandle Catalog::findNamedInInstance(std::string_view name, ObjectHandle from) const {
    const std::optional<Identity> requester = from ? identify(from) : std::nullopt;
    if (!requester) {
        return {};
    }
    ObjectHandle found;
    const IdTable::Accept isAlive = [&, identity = *requester](std::uint32_t member) {
        found = findBeside(identity, member);
        return tree_.find(found) != nullptr;
    };
    const auto [table, index] = entryOf(*requester);
    const bool isThere = table.offerNamedInInstances(name, index, isAlive) ||
                         (requester->spawnNumber != 0 && table.offerNamed(name, isAlive));
    return isThere ? found : ObjectHandle{};
}

ObjectHandle Catalog::findBeside(Identity identity, std::uint32_t member) const {
    const auto [table, index] = entryOf(identity);
    if (identity.spawnNumber != 0) {
        return findSpawned({identity.origin - index + member, identity.spawnNumber});
    }
    return &table == &running_->ids ? handleOfLoaded(member) : findLoaded(table.id(member));
}

ObjectHandle Catalog::findLoaded(std::string_view id) const {
    const auto index = running_->ids.find(id);
    return index ? handleOfLoaded(*index) : survivorWithId(id);
}

ObjectHandle Catalog::handleOfLoaded(std::uint32_t index) const {
    return loaded_.empty() ? ObjectHandle{index + 1, index + 1} : loaded_[index];
}

ObjectHandle Catalog::resolve(std::string_view id, ObjectHandle from, IdSource source) const {
    const ObjectHandle found = lookUp(id, from, source);
    return tree_.existence(found) != Existence::Gone ? found : ObjectHandle{};
}

ObjectHandle Catalog::findSpawned(std::string_view id) const {
    const std::size_t hash = id.find('#');
    const auto named = hash == std::string_view::npos ? prefabs_.end() : prefabs_.find(id.substr(0, hash));
    if (named == prefabs_.end()) {
        return {};
    }
    for (const PrefabPlan* prefab : named->second) {
        Identity identity{prefab->firstOrigin, 0};
        std::from_chars(id.data() + hash + 1, id.data() + id.size(), identity.spawnNumber);
        if (const std::size_t slash = id.find('/', hash); slash != std::string_view::npos) {
            identity.origin += prefab->ids.find(id.substr(slash + 1)).value_or(0);
        }
        const bool isItsId = identity.spawnNumber != 0 && idOf(identity) == id;
        if (const ObjectHandle found = isItsId ? findSpawned(identity) : ObjectHandle{}) {
            return found;
        }
    }
    return {};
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
    destroyed_[index] = {node.serial, node.identity, remover, changingScene_ && !remover,
                         static_cast<std::uint32_t>(position_.frame)};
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
    if (handle && handle.generation <= firstScene().ids.size()) {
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
    const std::string how = destroyed->remover         ? quote(*destroyed->remover) + " removed"
                            : destroyed->bySceneChange ? "the change of scene removed"
                                                       : "was removed";
    return subject + ", which " + how + " in frame " + std::to_string(destroyed->frame);
}

} // namespace fw::runtime
