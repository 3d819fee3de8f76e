#include "core/world/id_table.h"

#include "core/scene/prefab_root.h"

#include <algorithm>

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
        addDetails(object, index);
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

void IdTable::addDetails(const SceneObject& object, std::uint32_t index) {
    for (std::size_t part = 0; part < object.components.size(); ++part) {
        if (!object.components[part].id.empty()) {
            componentIds_[index].emplace_back(object.components[part].id, static_cast<std::uint16_t>(part));
        }
        if (object.components[part].disabled) {
            switchedOff_.emplace(index, static_cast<std::uint16_t>(part));
        }
    }
    for (const std::string& tag : object.tags) {
        if (std::vector<std::string>& tags = tags_[index]; std::ranges::count(tags, tag) == 0) {
            tags.push_back(tag);
        }
    }
    if (object.persistent) {
        persistent_.insert(index);
    }
}

std::string_view IdTable::id(std::uint32_t index) const {
    return {text_.data() + entries_[index].offset, entries_[index].idLength};
}

std::string_view IdTable::name(std::uint32_t index) const {
    const Entry& entry = entries_[index];
    return {text_.data() + entry.offset + entry.idLength, entry.nameLength};
}

std::string_view IdTable::listedName(std::uint32_t index) const {
    return name(index).empty() ? id(index).substr(id(index).rfind('/') + 1) : name(index);
}

std::span<const std::string> IdTable::tags(std::uint32_t index) const {
    const auto found = tags_.find(index);
    return found == tags_.end() ? std::span<const std::string>() : found->second;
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

template <class Visit>
bool IdTable::anyInstanceAround(std::uint32_t index, const Visit& visit) const {
    for (std::string_view scope = instanceRoots_.empty() ? "" : id(index); !scope.empty();) {
        if (const auto root = find(scope); root && instanceRoots_.contains(*root) && visit(*root)) {
            return true;
        }
        const std::size_t slash = scope.rfind('/');
        scope = scope.substr(0, slash == std::string_view::npos ? 0 : slash);
    }
    return false;
}

std::optional<std::uint32_t> IdTable::resolve(std::string_view id, std::uint32_t from, IdSource source) const {
    std::optional<std::uint32_t> found;
    const auto holdsIt = [&](std::uint32_t root) {
        found = findInInstance(id, root, from);
        return found.has_value();
    };
    return source == IdSource::Code && anyInstanceAround(from, holdsIt) ? found : find(id);
}

const IdTable::Names& IdTable::names() const {
    if (!names_) {
        names_ = std::make_unique<Names>();
        for (std::uint32_t index = 0; index < size(); ++index) {
            names_->indexes[listedName(index)].push_back(index);
            anyInstanceAround(index, [&](std::uint32_t root) {
                names_->lastMembers[root] = index;
                return false;
            });
        }
    }
    return *names_;
}

bool IdTable::offerNamed(std::string_view name, const Accept& accept) const {
    const auto named = names().indexes.find(name);
    return named != names().indexes.end() && std::ranges::any_of(named->second, accept);
}

bool IdTable::offerNamedInInstances(std::string_view name, std::uint32_t from, const Accept& accept) const {
    return anyInstanceAround(from, [&](std::uint32_t root) {
        const auto named = names().indexes.find(name);
        if (named == names().indexes.end()) {
            return false;
        }
        // The instance's own children may stand among its members.
        const std::string scope = std::string(id(root)) + '/';
        return std::any_of(std::ranges::lower_bound(named->second, root),
                           std::ranges::upper_bound(named->second, names().lastMembers.at(root)),
                           [&](std::uint32_t at) { return (at == root || id(at).starts_with(scope)) && accept(at); });
    });
}

} // namespace fw::runtime
