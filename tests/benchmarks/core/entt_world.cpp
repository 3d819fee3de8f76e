#if __has_include(<entt/entity/registry.hpp>)
#include "tests/benchmarks/core/entt_world.h"

#include <algorithm>
#include <unordered_map>

namespace fw::bench {

EnttWorld::EnttWorld(const Scene& scene) : root_(create()) {
    std::unordered_map<ObjectId, entt::entity> byId{{"", root_}};
    for (const SceneObject& object : scene.objects) {
        loaded_.push_back(byId[object.id] = spawn(byId.at(object.parent)));
    }
}

template <class Visit>
void EnttWorld::walkBelow(entt::entity parent, const Visit& visit) {
    for (const entt::entity entity : children_.get(parent).list) {
        const auto index = static_cast<std::ptrdiff_t>(spinners_.index(entity));
        Spinner& spinner = spinners_.rbegin()[index];
        visit(entity, index, spinner);
        if (spinner.isParent) {
            walkBelow(entity, visit);
        }
    }
}

entt::entity EnttWorld::create() {
    const entt::entity entity = registry_.create();
    transforms_.emplace(entity);
    spinners_.emplace(entity);
    return entity;
}

entt::entity EnttWorld::spawn(entt::entity parent) {
    const entt::entity entity = create();
    parents_.emplace(entity, parent);
    const bool wasParent = std::exchange(spinners_.get(parent).isParent, true);
    (wasParent ? children_.get(parent) : children_.emplace(parent)).list.push_back(entity);
    return entity;
}

void EnttWorld::removeLeaf(entt::entity entity) {
    std::vector<entt::entity>& siblings = children_.get(parents_.get(entity).entity).list;
    siblings.erase(std::ranges::find(siblings, entity));
    registry_.destroy(entity);
}

void EnttWorld::setEnabled(entt::entity top, bool enabled) {
    spinners_.get(top).enabled = enabled;
    walkBelow(top, [=](entt::entity, std::ptrdiff_t, Spinner& spinner) { spinner.enabled = enabled; });
}

void EnttWorld::sort() {
    order_.clear();
    walkBelow(root_, [this](entt::entity entity, std::ptrdiff_t, Spinner&) { order_.push_back(entity); });
    // A storage counts from its back, and this puts scene order at rising addresses.
    transforms_.sort_as(order_.rbegin(), order_.rend());
    spinners_.sort_as(order_.rbegin(), order_.rend());
    children_.sort_as(order_.rbegin(), order_.rend());
}

void EnttWorld::update() {
    walkBelow(root_, [this](entt::entity, std::ptrdiff_t index, Spinner& spinner) {
        if (spinner.enabled) {
            transforms_.rbegin()[index].rotation.y += spinner.speed * (1.0F / 60);
        }
    });
}

std::size_t EnttWorld::countTurnedByUpdate() {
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

} // namespace fw::bench

#endif
