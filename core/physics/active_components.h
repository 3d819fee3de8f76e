#pragma once

#include "core/world/world_services.h"

#include <algorithm>
#include <unordered_map>

namespace fw {

/// A component that is in the physics world. The pointers last until the phase ends.
template <class Component>
struct LiveComponent {
    Object* object = nullptr;
    Component* component = nullptr;
    ComponentHandle handle;
    std::uint64_t lastRefresh = 0; ///< The number of the last `refresh` that found it.
};

/// The object's components of that type that are not removed, to be read only.
template <class Component>
[[nodiscard]] std::vector<LiveComponent<Component>> componentsOf(const Object& object) {
    std::vector<LiveComponent<Component>> found;
    for (std::uint16_t index = 0; index < object.componentCount(); ++index) {
        if (*object.componentType(index).ops.identity != typeid(Component)) {
            continue;
        }
        const detail::ListEntry entry{const_cast<Object*>(&object), 0, index, 0};
        if (auto* component = WorldServices::get<Component>(entry)) {
            found.push_back({entry.object, component, {object.handle(), index}});
        }
    }
    return found;
}

/// Null unless the object is enabled and has one.
template <class Component>
[[nodiscard]] const Component* enabledComponent(const Object& object) {
    return object.isEnabled() ? object.find<Component>() : nullptr;
}

/// Keeps one `Item`, derived from `LiveComponent`, for each `Component` of an enabled object.
template <class Component, class Item>
class ActiveComponents {
public:
    /// Makes and destroys items in the order of `present`, so that nothing depends on the hash map's.
    void refresh(WorldServices& services) {
        ++refreshCount_;
        previous_.swap(present_);
        present_.clear();
        for (const detail::ListEntry& entry : services.members(typeid(Component))) {
            if (auto* component = entry.object->isEnabled() ? WorldServices::get<Component>(entry) : nullptr) {
                const ComponentHandle handle{entry.object->handle(), entry.index};
                Item& item = itemFor(handle);
                static_cast<LiveComponent<Component>&>(item) = {entry.object, component, handle, refreshCount_};
                present_.push_back(&item);
            }
        }
        if (services.options().physicsOrder) {
            sortByGivenOrder(services);
        }
        if (items_.size() == present_.size()) {
            return;
        }
        for (const Item* item : previous_) {
            if (item->lastRefresh != refreshCount_) {
                items_.erase(keyOf(item->handle));
            }
        }
    }

    /// In scene order, or in that of `WorldOptions::physicsOrder`. Either way parents come first.
    [[nodiscard]] const std::vector<Item*>& present() const { return present_; }

private:
    static std::uint64_t keyOf(ComponentHandle handle) {
        return std::uint64_t{handle.object.generation} << 16U | handle.index;
    }

    /// See `WorldOptions::physicsOrder`. Bullet's results depend on the order in which it gets its bodies.
    void sortByGivenOrder(const WorldServices& services) {
        std::vector<std::pair<std::tuple<int, std::uint64_t, std::uint16_t>, Item*>> keyed;
        for (Item* item : present_) {
            int depth = 0;
            for (const Object* at = item->object; at != nullptr; at = services.parentOf(*at)) {
                ++depth;
            }
            keyed.push_back({{depth, services.options().physicsOrder(item->handle.object), item->handle.index}, item});
        }
        std::ranges::stable_sort(keyed, {}, [](const auto& entry) { return entry.first; });
        std::ranges::transform(keyed, present_.begin(), [](const auto& entry) { return entry.second; });
    }

    Item& itemFor(ComponentHandle handle) {
        const std::size_t at = present_.size();
        return at < previous_.size() && previous_[at]->handle == handle ? *previous_[at] : items_[keyOf(handle)];
    }

    std::unordered_map<std::uint64_t, Item> items_;
    std::vector<Item*> present_;
    std::vector<Item*> previous_;
    std::uint64_t refreshCount_ = 0;
};

} // namespace fw
