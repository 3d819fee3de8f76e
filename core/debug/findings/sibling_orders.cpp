#include "core/debug/findings/sibling_orders.h"
#include "core/scene/references.h"

#include <algorithm>
#include <numeric>
#include <random>
#include <unordered_map>
#include <utility>

namespace fw {
namespace {

constexpr std::size_t mostOtherOrders = 23;
constexpr std::size_t shuffledOrders = 11;

/// For each place of the authored order: how many earlier siblings now stand behind it.
std::vector<std::uint32_t> overtakenBy(const std::vector<std::uint32_t>& places) {
    std::vector<std::uint32_t> counts(places.size());
    std::vector<std::uint32_t> fenwick(places.size() + 1);
    for (std::size_t index = places.size(); index-- > 0;) {
        const std::uint32_t place = places[index];
        for (std::uint32_t at = place; at > 0; at &= at - 1) {
            counts[place] += fenwick[at];
        }
        for (std::size_t at = place + 1; at < fenwick.size(); at += at & (~at + 1)) {
            ++fenwick[at];
        }
    }
    return counts;
}

bool nextOrder(SiblingOrders::Order& order) {
    return std::ranges::any_of(order, [](auto& it) { return std::next_permutation(it.begin(), it.end()); });
}

} // namespace

SiblingOrders::SiblingOrders(const Scene& scene) : scene_(scene) {
    addGroups({});
    for (std::size_t index = 0; index < scene.prefabs.size(); ++index) {
        addGroups({index, {}, {}});
    }
}

void SiblingOrders::addLater(const std::shared_ptr<const Scene>& scene) {
    hasLater_ = true;
    addGroups({std::nullopt, scene, {}});
    for (std::size_t index = 0; index < scene->prefabs.size(); ++index) {
        // Scenes mostly share a prefab's file, so one order holds for all of that name.
        const auto isNamesake = [&](const Group& it) {
            return it.prefab && sceneOf(it).prefabs[*it.prefab].name == scene->prefabs[index].name;
        };
        if (std::ranges::none_of(groups_, isNamesake)) {
            addGroups({index, scene, {}});
        }
    }
}

void SiblingOrders::addGroups(const Group& like) {
    const ObjectList& objects = listOf(like);
    std::vector<Group> groups;
    std::unordered_map<std::string_view, std::size_t> byParent;
    for (std::size_t index = 0; index < objects.size(); ++index) {
        if (like.later && ownerOfId(objects[index].id) != objects[index].id) {
            continue; // A run lists the members of instances too, whose order is their prefab's.
        }
        const auto [known, isNew] = byParent.emplace(objects[index].parent, groups.size());
        (isNew ? groups.emplace_back(like) : groups[known->second]).members.push_back(index);
    }
    std::ranges::copy_if(groups, std::back_inserter(groups_), [](const Group& it) { return it.members.size() > 1; });
}

SiblingOrders::Order SiblingOrders::authored() const {
    Order order;
    for (const Group& group : groups_) {
        auto& places = order.emplace_back(group.members.size());
        std::iota(places.begin(), places.end(), 0U);
    }
    return order;
}

bool SiblingOrders::areFew() const {
    std::size_t count = 0;
    for (Order order = authored(); count <= mostOtherOrders && nextOrder(order);) {
        ++count;
    }
    return count <= mostOtherOrders;
}

SiblingOrders::Order SiblingOrders::only(Order order, const std::set<ObjectId>& ids) const {
    for (std::size_t group = 0; group < groups_.size(); ++group) {
        std::erase_if(order[group],
                      [&](std::uint32_t place) { return !groups_[group].prefab && !ids.contains(idOf(group, place)); });
    }
    return order;
}

std::vector<SiblingOrders::Order> SiblingOrders::others() const {
    std::vector<Order> orders;
    if (areFew()) {
        for (Order order = authored(); nextOrder(order);) {
            orders.insert(orders.begin(), order);
        }
        return orders;
    }
    Order reversed = authored();
    for (auto& places : reversed) {
        std::reverse(places.begin(), places.end());
    }
    orders.assign(1 + shuffledOrders, reversed);
    // The engine's numbers are the same everywhere; `std::shuffle`'s are not.
    std::mt19937_64 random;
    for (std::size_t index = 1; index < orders.size(); ++index) {
        for (auto& places : orders[index]) {
            for (std::size_t left = places.size(); left > 1; --left) {
                std::swap(places[left - 1], places[random() % left]);
            }
        }
    }
    return orders;
}

SiblingOrders::Order SiblingOrders::keeping(Order order, const std::set<Pair>& pairs) {
    // A sibling only ever moves back, behind one that was authored earlier, so this comes to an end.
    for (bool moved = true; moved;) {
        moved = false;
        for (const Pair& pair : pairs) {
            auto& places = order[pair.group];
            const auto first = std::find(places.begin(), places.end(), pair.first);
            if (const auto second = std::find(places.begin(), first, pair.second); second != first) {
                std::rotate(second, second + 1, first + 1);
                moved = true;
            }
        }
    }
    return order;
}

std::uint64_t SiblingOrders::distanceTo(const Order& order) {
    std::uint64_t swaps = 0;
    for (const auto& places : order) {
        const auto counts = overtakenBy(places);
        swaps = std::accumulate(counts.begin(), counts.end(), swaps);
    }
    return swaps;
}

// The way is an insertion sort run backwards: each sibling in turn moves forward past those that it overtakes.
std::pair<SiblingOrders::Order, SiblingOrders::Pair> SiblingOrders::partWayTo(const Order& order, std::uint64_t swaps) {
    Order partial(order.size());
    Pair last;
    for (std::size_t group = 0; group < order.size(); ++group) {
        const auto counts = overtakenBy(order[group]);
        std::uint32_t settled = 0;
        for (; settled < counts.size() && counts[settled] < swaps; ++settled) {
            swaps -= counts[settled];
        }
        auto& places = partial[group];
        std::copy_if(order[group].begin(), order[group].end(), std::back_inserter(places),
                     [settled](std::uint32_t place) { return place < settled; });
        if (settled < counts.size() && swaps > 0) {
            const auto overtaken = places.end() - static_cast<std::ptrdiff_t>(std::exchange(swaps, 0));
            last = {group, *overtaken, settled};
            places.insert(overtaken, settled++);
        }
        for (; settled < counts.size(); ++settled) {
            places.push_back(settled);
        }
    }
    return {std::move(partial), last};
}

const ObjectList& SiblingOrders::listOf(const Group& group) const {
    return group.prefab ? sceneOf(group).prefabs[*group.prefab].objects : sceneOf(group).objects;
}

void SiblingOrders::apply(const Order& order, Scene& scene, RaceMode& mode) const {
    for (std::size_t index = 0; index < groups_.size(); ++index) {
        const Group& group = groups_[index];
        if (std::ranges::is_sorted(order[index])) {
            continue;
        }
        if (group.later || (group.prefab && hasLater_)) {
            SiblingOrder& later = mode.laterOrders.emplace_back(
                SiblingOrder{group.prefab ? "" : sceneOf(group).pathInProject, prefabOf(index), {}});
            std::ranges::transform(order[index], std::back_inserter(later.ids),
                                   [&](std::uint32_t place) { return idOf(index, place); });
        }
        for (std::size_t place = 0; !group.later && place < group.members.size(); ++place) {
            if (order[index][place] != place) {
                ObjectList& list = group.prefab ? scene.prefabs[*group.prefab].objects : scene.objects;
                list[group.members[place]] = listOf(group)[group.members[order[index][place]]];
            }
        }
    }
}

const ObjectId& SiblingOrders::idOf(std::size_t group, std::uint32_t place) const {
    return listOf(groups_[group])[groups_[group].members[place]].id;
}

std::string SiblingOrders::prefabOf(std::size_t group) const {
    const auto& prefab = groups_[group].prefab;
    return prefab ? sceneOf(groups_[group]).prefabs[*prefab].name : std::string();
}

} // namespace fw
