#include "core/components/box_tree.h"
#include "core/components/spin.h"
#include "core/world/world_matrices.h"
#include "tests/support/random_scene.h"
#include "tests/support/test_world.h"

#include <gmock/gmock.h>
#include <rapidcheck.h>

namespace fw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(BoxTree, FindsWhatTryingEveryPairFinds) {
    forRandomSeeds([](std::uint64_t seed) {
        Dice dice(seed);
        std::vector<Bounds> boxes(static_cast<std::size_t>(dice.between(0, 150)));
        BoxTree tree;
        for (std::uint32_t key = 0; key < boxes.size(); ++key) {
            const Vec3 corner = dice.vector(6);
            boxes[key] = {corner, corner + Vec3(dice.oneIn(20) ? 9 : 1, dice.between(0, 2), 1)};
            tree.add({boxes[key], key});
        }
        tree.build();
        for (const Bounds& box : boxes) {
            std::vector<std::uint32_t> expected;
            for (std::uint32_t key = 0; key < boxes.size(); ++key) {
                if (box.overlaps(boxes[key])) {
                    expected.push_back(key);
                }
            }
            std::vector<std::uint32_t> found;
            tree.query(box, found);
            std::ranges::sort(found);
            RC_ASSERT(found == expected);
        }
    });
}

TEST(Hitbox, ThatOnlyTouchesAfterAQuarterTurnDoesNotOverlap) {
    for (const double degrees : {90, 45}) {
        Scene scene = sceneOf({object("a", "", {part("Hitbox"), probe({Callback::OnCollision})}),
                               object("b", "", {part("Hitbox")}, {1, 0, 0})});
        scene.objects[0].transform.rotation.z = degrees;
        TestWorld world(scene);
        world->runThrough(1);
        EXPECT_EQ(world.calls(), degrees == 45 ? Lines{"1 onCollision a:1 b"} : Lines{});
    }
}

TEST(Culling, SkipsLaterComponentsInThePassesThatCannotSeeTheObject) {
    const ComponentData draws = probe({Callback::Draw});
    Scene scene = sceneOf({object("front", "", {part("Camera")}), object("back", "", {part("Camera")}),
                           object("a", "", {draws, part("Culling"), draws, part("Mesh")}, {0, 0, -5}),
                           object("unasked", "a", {draws}), object("huge", "", {part("Culling"), draws}, {0, 0, -5})});
    scene.objects[1].transform.rotation.y = 180;
    scene.objects[4].transform.scale = DVec3(6);
    TestWorld world(scene);
    world->runThrough(1);
    EXPECT_THAT(world.calls(),
                ElementsAre("1 draw a front", "1 draw a:2 front", "1 draw unasked front", "1 draw huge:1 front",
                            "1 draw a back", "1 draw unasked back", "1 draw huge:1 back"));
    ASSERT_EQ(world->drawPasses().size(), 2);
    EXPECT_THAT(world->drawPasses()[0].meshes, ElementsAre(ComponentHandle{world["a"], 3}));
    EXPECT_TRUE(world->drawPasses()[1].meshes.empty());
}

TEST(WorldMatrices, AgreeExactlyWithEachObjectsOwnInAnyOrder) {
    forRandomSeeds([](std::uint64_t seed) {
        TestWorld world(randomScene(seed));
        Dice dice(seed);
        WorldMatrices matrices(WorldServices::of(*world));
        for (int count = 0; count < 40; ++count) {
            const Object& picked = *world->find(dice.pick(world->objects()));
            RC_ASSERT(matrices.of(picked) == picked.worldMatrix());
        }
    });
}

TEST(Transform, SurvivesDecomposing) {
    forRandomSeeds([](std::uint64_t seed) {
        Dice dice(seed);
        const DVec3 scale{dice.between(-2, 2), dice.between(-2, 2), dice.between(-2, 2)};
        const DMat4 matrix = toMatrix(SceneTransform{
            dice.vector(9), {dice.between(-8, 8) * 45, dice.between(-400, 400), dice.between(-400, 400)}, scale});
        const DMat4 again = toMatrix(decompose(matrix));
        for (int cell = 0; cell < 16; ++cell) {
            RC_ASSERT(std::abs(again[cell / 4][cell % 4] - matrix[cell / 4][cell % 4]) < 1e-6);
        }
    });
}

TEST(Transform, TurnsAboutZThenXThenY) {
    EXPECT_EQ(toMatrix(Transform{{1, 0, 0}, {90, 90, 90}, Vec3(2)}) * Vec4(1, 0, 0, 1), Vec4(3, 0, 0, 1));
    EXPECT_EQ(toMatrix(Transform{Vec3(0), {90, 90, 0}, Vec3(1)}) * Vec4(0, 1, 0, 1), Vec4(1, 0, 0, 1));
}

TEST(Registry, RefusesANameThatIsTaken) {
    Registry registry = Registry::withBuiltIns();
    EXPECT_THAT(registry.add<Spin>().error().message, HasSubstr("\"Spin\" is already registered"));

    ComponentType clash = component("Clash", property("type", &Spin::speed)).type();
    clash.ops = detail::opsOf<Spin>();
    EXPECT_THAT(registry.add(clash).error().message, HasSubstr("cannot have the property \"type\""));
}

TEST(Registry, RefusesAPropertyThatGoesWithNothing) {
    const auto errorOf = [](const std::string& other, const std::string& choice) {
        ComponentType type = component("Odd", property("speed", &Spin::speed).onlyWith(other, choice)).type();
        type.ops = detail::opsOf<Spin>();
        return Registry::withBuiltIns().add(type).error().message;
    };
    EXPECT_THAT(errorOf("kind", ""), HasSubstr("\"kind\", which is none of its properties"));
    EXPECT_THAT(errorOf("speed", "fast"), HasSubstr("cannot be \"fast\""));
}

TEST(Registry, DescribesEveryBuiltInWithValidDefaults) {
    const Registry registry = Registry::withBuiltIns();
    for (const ComponentType& type : registry.types()) {
        EXPECT_FALSE(type.help.empty()) << type.name;
        for (const PropertyInfo& info : type.properties) {
            EXPECT_FALSE(info.help.empty()) << type.name << "." << info.name;
            EXPECT_TRUE(info.validate(info.defaultValue)) << type.name << "." << info.name;
            EXPECT_FALSE(info.validate(Value())) << type.name << "." << info.name;
        }
    }
}

} // namespace
} // namespace fw::test
