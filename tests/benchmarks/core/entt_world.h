#pragma once

#include <framewalk/scene.h>

#include <entt/entity/registry.hpp>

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
    explicit EnttWorld(const Scene& scene);

    [[nodiscard]] const std::vector<entt::entity>& loaded() const { return loaded_; }

    entt::entity spawn(entt::entity parent);
    void removeLeaf(entt::entity entity);
    /// Sets the whole subtree, so that each object knows its state, as ours do.
    void setEnabled(entt::entity top, bool enabled);
    void sort();
    void update();
    /// How many objects an update turns, each looked up by its own entity.
    [[nodiscard]] std::size_t countTurnedByUpdate();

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

    entt::entity create();
    template <class Visit>
    void walkBelow(entt::entity parent, const Visit& visit);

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
