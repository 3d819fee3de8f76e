#include "core/world/id_table.h"

#include "core/scene/prefab_root.h"

namespace fw::runtime {
namespace {

/// Of the prefab, and then of the prefab that its root is an instance of, and so on.
std::vector<ObjectId> rootIdsOf(const Scene& scene, const std::string& name) {
    std::vector<ObjectId> ids;
    for (const Prefab* prefab = scene.findPrefab(name); prefab != nullptr && ids.size() <= scene.prefabs.size();) {
        const SceneObject* root = rootOf(*prefab);
        if (root == nullptr) {
            break;
        }
        ids.push_back(root->id);
        prefab = scene.findPrefab(root->prefab);
    }
    return ids;
}

} // namespace

IdTable::IdTable(const ObjectList& objects, std::span<const std::uint32_t> order, const Scene& scene)
    : index_(order.size()) {
    std::unordered_map<std::string_view, RootIds> rootIds;
    entries_.reserve(order.size());
    for (const std::uint32_t listed : order) {
        const SceneObject& object = objects[listed];
        const std::uint32_t index = size();
        entries_.push_back({static_cast<std::uint32_t>(text_.size()), static_cast<std::uint32_t>(object.id.size()),
                            static_cast<std::uint32_t>(object.name.size())});
        text_.append(object.id).append(object.name);
        index_.add(index, [this](std::uint32_t at) { return id(at); });
        for (std::size_t part = 0; part < object.components.size(); ++part) {
            if (!object.components[part].id.empty()) {
                componentIds_[index].emplace_back(object.components[part].id, static_cast<std::uint16_t>(part));
            }
        }
        if (!object.prefab.empty()) {
            RootIds& ids = rootIds[object.prefab];
            if (!ids) {
                ids = std::make_shared<const std::vector<ObjectId>>(rootIdsOf(scene, object.prefab));
            }
            instanceRoots_.emplace(index, ids);
        }
    }
    text_.shrink_to_fit();
}

std::string_view IdTable::id(std::uint32_t index) const {
    return {text_.data() + entries_[index].offset, entries_[index].idLength};
}

std::string_view IdTable::name(std::uint32_t index) const {
    const Entry& entry = entries_[index];
    return {text_.data() + entry.offset + entry.idLength, entry.nameLength};
}

std::optional<std::uint16_t> IdTable::componentWithId(std::uint32_t index, std::string_view id) const {
    if (const auto found = componentIds_.find(index); found != componentIds_.end()) {
        for (const auto& [componentId, part] : found->second) {
            if (componentId == id) {
                return part;
            }
        }
    }
    return std::nullopt;
}

std::optional<std::uint32_t> IdTable::find(std::string_view id) const {
    return index_.find(id, [this](std::uint32_t at) { return this->id(at); });
}

/// A variant's root is also that of its base prefab, whose members stand one level further down: `x/gold/glow`.
std::optional<std::uint32_t> IdTable::findInInstance(std::string_view id, std::uint32_t root,
                                                     std::uint32_t from) const {
    std::optional<std::uint32_t> innermost;
    std::string scope = std::string(this->id(root)) + '/';
    for (const ObjectId& rootId : *instanceRoots_.at(root)) {
        if (from != root && !this->id(from).starts_with(scope)) {
            break;
        }
        if (const auto found = rootId == id ? root : find(scope + std::string(id))) {
            innermost = found;
        }
        scope += rootId + '/';
    }
    return innermost;
}

std::optional<std::uint32_t> IdTable::resolve(std::string_view id, std::uint32_t from, IdSource source) const {
    if (source == IdSource::Scene) {
        return find(id);
    }
    for (std::string_view scope = instanceRoots_.empty() ? "" : this->id(from); !scope.empty();) {
        const auto root = find(scope);
        if (const auto found =
                root && instanceRoots_.contains(*root) ? findInInstance(id, *root, from) : std::nullopt) {
            return found;
        }
        const std::size_t slash = scope.rfind('/');
        scope = scope.substr(0, slash == std::string_view::npos ? 0 : slash);
    }
    return find(id);
}

} // namespace fw::runtime
