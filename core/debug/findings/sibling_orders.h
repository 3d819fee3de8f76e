#pragma once

#include <framewalk/scene.h>

#include "core/run/run_setup.h"
#include <memory>
#include <set>

namespace fw {

/// The orders in which the siblings of a scene, of its prefabs and of the scenes that follow it could stand.
class SiblingOrders {
public:
    /// For each group of siblings, their places in the authored order, as they now stand.
    using Order = std::vector<std::vector<std::uint32_t>>;

    /// Two siblings of one group, by their places in the authored order. `first` is the lower.
    struct Pair {
        std::size_t group = 0;
        std::uint32_t first = 0;
        std::uint32_t second = 0;

        auto operator<=>(const Pair&) const = default;
    };

    /// The scene must outlive it.
    explicit SiblingOrders(const Scene& scene);
    /// One that a run has changed to. Orders made before no longer fit.
    void addLater(const std::shared_ptr<const Scene>& scene);

    [[nodiscard]] Order authored() const;
    /// All the others if they are few. Else the reverse, which flips every pair, and some shuffles, always the same.
    [[nodiscard]] std::vector<Order> others() const;
    [[nodiscard]] bool areFew() const; ///< So that `others` gives them all.
    /// The order of just those of the scene's own objects, and of all in its prefabs.
    [[nodiscard]] Order only(Order order, const std::set<ObjectId>& ids) const;
    /// The nearest order in which each of these pairs stands as authored.
    [[nodiscard]] static Order keeping(Order order, const std::set<Pair>& pairs);

    /// How many swaps of neighbours lead from the authored order to that one.
    [[nodiscard]] static std::uint64_t distanceTo(const Order& order);
    /// Where the first `swaps` of them lead, and the pair that the last one swapped.
    [[nodiscard]] static std::pair<Order, Pair> partWayTo(const Order& order, std::uint64_t swaps);

    /// To a copy of the scene, and for the later ones to `mode`.
    void apply(const Order& order, Scene& scene, RaceMode& mode) const;
    [[nodiscard]] const ObjectId& idOf(std::size_t group, std::uint32_t place) const;
    [[nodiscard]] std::string prefabOf(std::size_t group) const; ///< Empty for the scene's own objects.

private:
    struct Group {
        std::optional<std::size_t> prefab;
        std::shared_ptr<const Scene> later;
        std::vector<std::size_t> members; ///< Indexes in the list.
    };

    void addGroups(const Group& like);
    [[nodiscard]] const Scene& sceneOf(const Group& group) const { return group.later ? *group.later : scene_; }
    [[nodiscard]] const ObjectList& listOf(const Group& group) const;

    const Scene& scene_;
    std::vector<Group> groups_;
    bool hasLater_ = false;
};

} // namespace fw
