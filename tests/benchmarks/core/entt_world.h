#pragma once

#include <framewalk/scene.h>

#include <entt/entity/registry.hpp>

#include <unordered_map>

namespace fw::bench {

/// A scene of spinning objects in EnTT, updated in scene order. It is built for speed, in the fastest way found:
///
/// - Parents list their children. Along sibling links, each step would wait for the lookup before it.
/// - The storages are sorted into scene order now and then, and the update walks the tree. A storage fills a hole with
///   its last element, so a sort moves nearly all of them however few have changed, and is too dear for each frame.
/// - Transforms and spinners stand at the same indexes, so one lookup finds both.
/// - Being disabled is a flag, and not a tag that has to be added and removed.
class EnttWorld {
public:
    explicit EnttWorld(const Scene& scene) : root_(create()) {
        std::unordered_map<ObjectId, entt::entity> byId{{"", root_}};
        for (const SceneObject& object : scene.objects) {
            loaded_.push_back(byId[object.id] = spawn(byId.at(object.parent)));
        }
    }

    [[nodiscard]] const std::vector<entt::entity>& loaded() const { return loaded_; }

    entt::entity spawn(entt::entity parent) {
        const entt::entity entity = create();
        parents_.emplace(entity, parent);
        const bool wasParent = std::exchange(spinners_.get(parent).isParent, true);
        (wasParent ? children_.get(parent) : children_.emplace(parent)).list.push_back(entity);
        return entity;
    }

    void removeLeaf(entt::entity entity) {
        std::vector<entt::entity>& siblings = children_.get(parents_.get(entity).entity).list;
        siblings.erase(std::ranges::find(siblings, entity));
        registry_.destroy(entity);
    }

    /// Sets the whole subtree, so that each object knows its state, as ours do.
    void setEnabled(entt::entity top, bool enabled) {
        spinners_.get(top).enabled = enabled;
        walkBelow(top, [=](entt::entity, std::ptrdiff_t, Spinner& spinner) { spinner.enabled = enabled; });
    }

    void sort() {
        order_.clear();
        walkBelow(root_, [this](entt::entity entity, std::ptrdiff_t, Spinner&) { order_.push_back(entity); });
        // A storage counts from its back, and this puts scene order at rising addresses.
        transforms_.sort_as(order_.rbegin(), order_.rend());
        spinners_.sort_as(order_.rbegin(), order_.rend());
        children_.sort_as(order_.rbegin(), order_.rend());
    }

    void update() {
        walkBelow(root_, [this](entt::entity, std::ptrdiff_t index, Spinner& spinner) {
            if (spinner.enabled) {
                transforms_.rbegin()[index].rotation.y += spinner.speed * (1.0F / 60);
            }
        });
    }

    /// How many objects an update turns, each looked up by its own entity.
    [[nodiscard]] std::size_t countTurnedByUpdate() {
        for (Transform& transform : transforms_) {
            transform.rotation.y = 0;
        }
        update();
        std::size_t count = 0;
        walkBelow(root_, [&](entt::entity entity, std::ptrdiff_t, Spinner&) {
            count += transforms_.get(entity).rotation.y != 0 ? 1 : 0;
        });
        return count;
    }

private:
    struct Spinner {
        float speed = 90;
        bool enabled = true;
        bool isParent = false; ///< It has `Children`.
    };
    struct Children {
        std::vector<entt::entity> list;
    };
    struct Parent {
        entt::entity entity;
    };

    entt::entity create() {
        const entt::entity entity = registry_.create();
        transforms_.emplace(entity);
        spinners_.emplace(entity);
        return entity;
    }

    template <class Visit>
    void walkBelow(entt::entity parent, const Visit& visit) {
        for (const entt::entity entity : children_.get(parent).list) {
            const auto index = static_cast<std::ptrdiff_t>(spinners_.index(entity));
            Spinner& spinner = spinners_.rbegin()[index];
            visit(entity, index, spinner);
            if (spinner.isParent) {
                walkBelow(entity, visit);
            }
        }
    }

    entt::registry registry_;
    entt::storage_for_t<Transform>& transforms_ = registry_.storage<Transform>();
    entt::storage_for_t<Spinner>& spinners_ = registry_.storage<Spinner>();
    entt::storage_for_t<Children>& children_ = registry_.storage<Children>();
    entt::storage_for_t<Parent>& parents_ = registry_.storage<Parent>();
    entt::entity root_;
    std::vector<entt::entity> loaded_;
    std::vector<entt::entity> order_;
};

} // namespace fw::bench
