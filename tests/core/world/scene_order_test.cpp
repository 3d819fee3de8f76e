#include "tests/core/world/hook.h"

#include <gmock/gmock.h>

#include <random>

namespace fw::test {
namespace {

/// So that the types in `update` change irregularly, from single entries to long stretches.
std::vector<ComponentData> hookAmongSpins(std::size_t index) {
    std::vector<ComponentData> components(index / 100 % 2 == 0 ? index * index % 7 : 0, part("Spin"));
    components.push_back(part("Hook"));
    return components;
}

TEST(SceneOrder, HoldsThroughHundredsOfChangesAFrameAmongMixedTypes) {
    constexpr std::size_t size = 2000;
    constexpr std::size_t changes = 300;
    ObjectList objects;
    for (std::size_t index = 0; index < size; ++index) {
        objects.push_back(object("o" + std::to_string(index), "", hookAmongSpins(index)));
    }
    const Registry registry = Hook::registry();
    const Scene scene = sceneOf(objects, {{"Leaf", {object("leaf", "", hookAmongSpins(1))}, {}}});
    const auto world = std::move(*World::create(scene, registry));
    world->runThrough(1);
    std::map<Callback, std::vector<ObjectHandle>> called;
    Hook::set(*world, [&](Object& self, const Call& call) { called[call.callback].push_back(self.handle()); });
    std::minstd_rand random;
    for (int frame = 0; frame < 5; ++frame) {
        const std::vector<ObjectHandle> before = world->objects();
        std::vector<ObjectHandle> shuffled = before;
        std::ranges::shuffle(shuffled, random);
        std::vector<ObjectHandle> spawned;
        for (std::size_t index = 0; index < changes; ++index) {
            spawned.push_back(world->spawn("Leaf", {shuffled[index], {}, {}}));
        }
        called.clear();
        world->stepFrame();
        const std::vector<ObjectHandle> grown = world->objects();
        const auto inSceneOrder = [&](const std::vector<ObjectHandle>& some) {
            std::vector<ObjectHandle> ordered = grown;
            std::erase_if(ordered, [&](ObjectHandle handle) { return std::ranges::find(some, handle) == some.end(); });
            return ordered;
        };
        ASSERT_EQ(grown.size(), before.size() + changes);
        EXPECT_EQ(called[Callback::Init], inSceneOrder(spawned));
        EXPECT_EQ(called[Callback::Update], grown);

        spawned.resize(changes / 2);
        for (const ObjectHandle handle : spawned) {
            world->remove(handle);
        }
        world->stepFrame();
        EXPECT_EQ(called[Callback::Destroy], inSceneOrder(spawned));
    }
    Hook::set(*world, [](Object&, const Call&) {});
}

} // namespace
} // namespace fw::test
