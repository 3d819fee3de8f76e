// The world against EnTT with parent and sibling links, walked in tree order.

#include "tests/benchmarks/core/running_world.h"
#include "tests/support/scenes.h"

#if __has_include(<entt/entity/registry.hpp>)
#include <entt/entity/registry.hpp>

namespace fw::bench {
namespace {

class EnttWorld {
public:
    explicit EnttWorld(const Scene& scene) : root_(spawn(entt::null)) {
        std::unordered_map<ObjectId, entt::entity> byId{{"", root_}};
        for (const SceneObject& object : scene.objects) {
            loaded_.push_back(byId[object.id] = spawn(byId.at(object.parent)));
        }
    }

    [[nodiscard]] const std::vector<entt::entity>& loaded() const { return loaded_; }

    entt::entity spawn(entt::entity parent) {
        const entt::entity entity = registry_.create();
        transforms_.emplace(entity);
        spins_.emplace(entity);
        Links& links = links_.emplace(entity);
        links.parent = parent;
        if (parent != entt::null) {
            links.previous = std::exchange(links_.get(parent).last, entity);
            (links.previous != entt::null ? links_.get(links.previous).next : links_.get(parent).first) = entity;
        }
        return entity;
    }

    void removeLeaf(entt::entity entity) {
        const Links links = links_.get(entity);
        (links.previous != entt::null ? links_.get(links.previous).next : links_.get(links.parent).first) = links.next;
        (links.next != entt::null ? links_.get(links.next).previous : links_.get(links.parent).last) = links.previous;
        registry_.destroy(entity);
    }

    void update() {
        walk(root_, [this](entt::entity entity) {
            if (!disabled_.contains(entity)) {
                transforms_.get(entity).rotation.y += spins_.get(entity).speed / 60;
            }
        });
    }

    void setEnabled(entt::entity root, bool enabled) {
        walk(root, [=, this](entt::entity entity) { enabled ? disabled_.erase(entity) : disabled_.emplace(entity); });
    }

private:
    struct Links {
        entt::entity parent = entt::null;
        entt::entity first = entt::null;
        entt::entity last = entt::null;
        entt::entity previous = entt::null;
        entt::entity next = entt::null;
    };
    struct Spinning {
        float speed = 90;
    };
    struct Disabled {};

    template <class Visit>
    void walk(entt::entity root, const Visit& visit) {
        for (entt::entity at = root;;) {
            visit(at);
            const Links* links = &links_.get(at);
            if (links->first != entt::null) {
                at = links->first;
                continue;
            }
            for (; at != root && links->next == entt::null; links = &links_.get(at)) {
                at = links->parent;
            }
            if (at == root) {
                return;
            }
            at = links->next;
        }
    }

    entt::registry registry_;
    entt::storage_for_t<Links>& links_ = registry_.storage<Links>();
    entt::storage_for_t<Transform>& transforms_ = registry_.storage<Transform>();
    entt::storage_for_t<Spinning>& spins_ = registry_.storage<Spinning>();
    entt::storage_for_t<Disabled>& disabled_ = registry_.storage<Disabled>();
    entt::entity root_;
    std::vector<entt::entity> loaded_;
};

void updateAgedAgainstEntt(benchmark::State& state) {
    ChurningWorld world;
    EnttWorld peer(bigScene());
    Churn churn(peer.loaded());
    for (int frame = 0; frame < agingFrames; ++frame) {
        churn.frame([&](entt::entity parent) { return peer.spawn(parent); },
                    [&](entt::entity leaf) { peer.removeLeaf(leaf); });
    }
    compare(
        state,
        [&] {
            world.request();
            return world.timePhases(Phase::Update, Phase::Update);
        },
        "EnTT", [&] { return timed([&] { peer.update(); }); }, fasterBy(5));
}

// One trial is a disable and an enable. For the world that is all from `between` through `events`.
void toggleSubtree(benchmark::State& state) {
    Scene scene = bigScene();
    for (std::size_t index = 100; index < 10'000; index += 100) {
        scene.objects[index].parent = scene.objects[0].id;
    }
    RunningWorld world(scene);
    EnttWorld peer(scene);
    const auto toggle = [&] {
        world->toggle(world->findById(scene.objects[0].id));
        return world.timePhases(Phase::Between, Phase::Events);
    };
    const auto peerToggle = [&](bool enabled) {
        const double seconds = timed([&] { peer.setEnabled(peer.loaded()[0], enabled); });
        peer.update();
        return seconds;
    };
    compare(
        state, [&] { return toggle() + toggle(); }, "EnTT",
        [&] {
            const double off = peerToggle(false);
            return off + peerToggle(true);
        },
        atMost(1));
}

} // namespace
} // namespace fw::bench

#else

namespace fw::bench {
namespace {

void updateAgedAgainstEntt(benchmark::State& state) {
    skip(state, "EnTT is not installed");
}

void toggleSubtree(benchmark::State& state) {
    skip(state, "EnTT is not installed");
}

} // namespace
} // namespace fw::bench

#endif

namespace fw::bench {

BENCHMARK(updateAgedAgainstEntt)->Iterations(100);
BENCHMARK(toggleSubtree)->Iterations(100);

} // namespace fw::bench
