#include "tests/benchmarks/compare.h"

#include <framewalk/physics.h>

#include <btBulletDynamicsCommon.h>

namespace fw::bench {
namespace {

constexpr int pileSide = 10;
constexpr int pileRate = 50;

/// Loose columns, each box a little off the one below, so that the pile falls, lands and topples.
Vec3 placeInPile(int index) {
    const int level = index / (pileSide * pileSide);
    const Vec3 cell(index % pileSide, level, index / pileSide % pileSide);
    return cell * 1.3F + Vec3(level % 3, 5, level % 2) * 0.2F;
}

Scene pileScene() {
    Scene scene;
    scene.settings.frameRate = scene.settings.fixedRate = pileRate;
    SceneObject& floor = scene.objects.emplace_back();
    floor.id = "floor";
    floor.transform.position.y = -0.5;
    floor.components = {{"Collider", {}, {{"size", DVec3(200, 1, 200)}}}};
    for (int index = 0; index < pileSide * pileSide * pileSide; ++index) {
        SceneObject& box = scene.objects.emplace_back();
        box.id = std::to_string(index);
        box.transform.position = placeInPile(index);
        box.components = {{"Collider", {}, {}}, {"RigidBody", {}, {}}};
    }
    return scene;
}

/// The same pile, with the same friction, damping and thresholds for sleep. Nothing reads its results.
class BarePile {
public:
    BarePile() {
        world_.setGravity({0, -9.81F, 0});
        add(floor_, 0, {0, -0.5F, 0});
        for (int index = 0; index < pileSide * pileSide * pileSide; ++index) {
            add(box_, 1, placeInPile(index));
        }
    }

    void step() { world_.stepSimulation(1.0F / pileRate, 0); }

private:
    void add(btBoxShape& shape, float mass, Vec3 position) {
        btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, &shape);
        shape.calculateLocalInertia(mass, info.m_localInertia);
        info.m_startWorldTransform.setOrigin({position.x, position.y, position.z});
        info.m_friction = std::sqrt(0.5F);
        info.m_angularDamping = 0.05F;
        info.m_linearSleepingThreshold = 0.02F;
        info.m_angularSleepingThreshold = 0.04F;
        world_.addRigidBody(bodies_.emplace_back(std::make_unique<btRigidBody>(info)).get());
    }

    btBoxShape floor_{btVector3(100, 0.5F, 100)};
    btBoxShape box_{btVector3(0.5F, 0.5F, 0.5F)};
    std::vector<std::unique_ptr<btRigidBody>> bodies_;
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broadphase_;
    btSequentialImpulseConstraintSolver solver_;
    btDiscreteDynamicsWorld world_{&dispatcher_, &broadphase_, &solver_, &configuration_};
};

/// Each trial is the first four seconds, as whole frames.
void thousandRigidBodies(benchmark::State& state) {
    constexpr int steps = 4 * pileRate;
    const Registry registry = Registry::withBuiltIns();
    const Scene scene = pileScene();
    const auto ours = [&] {
        const auto world = std::move(*World::create(scene, registry));
        return timed([&] { world->runThrough(steps); }) / steps;
    };
    const auto bare = [] {
        BarePile pile;
        const auto run = [&] {
            for (int step = 0; step < steps; ++step) {
                pile.step();
            }
        };
        return timed(run) / steps;
    };
    compare(state, ours, "bare Bullet", bare, atMost(1.2));
}
BENCHMARK(thousandRigidBodies)->Iterations(5);

/// A square of boxes with gaps between them, and a body that an impulse can hit.
std::unique_ptr<World> worldOfWalls(const Registry& registry, int side) {
    Scene scene;
    for (int index = 0; index <= side * side; ++index) {
        SceneObject& wall = scene.objects.emplace_back();
        wall.id = std::to_string(index);
        wall.transform.position = DVec3(index % side, 0, index / side) * 2.0; // NOLINT(bugprone-integer-division)
        wall.components = {{"Collider", {}, {}}};
    }
    scene.objects.back().id = "body";
    scene.objects.back().components.push_back({"RigidBody", {}, {}});
    auto world = std::move(*World::create(scene, registry));
    world->runThrough(2);
    return world;
}

/// Each use follows a move, which it has to see.
void amongTenTimesTheColliders(benchmark::State& state, const std::function<void(World&, ObjectHandle, Vec3)>& use) {
    constexpr int uses = 10'000;
    const Registry registry = Registry::withBuiltIns();
    const auto trialAmong = [&](int side) -> Trial {
        return [&use, side, world = std::shared_ptr(worldOfWalls(registry, side))] {
            const ObjectHandle body = world->findById("body");
            const auto run = [&] {
                for (int index = 0; index < uses; ++index) {
                    const Vec3 place = Vec3(index % side, 0, index * 7 % (side - 1)) * 2.0F + Vec3(1, 0, 1);
                    world->find(body)->setPosition(place + Vec3(0, 2, 0));
                    use(*world, body, place);
                }
            };
            return timed(run) / uses;
        };
    };
    compare(state, trialAmong(100), "a tenth of the colliders", trialAmong(32), atMost(2));
}

void shortRay(benchmark::State& state) {
    amongTenTimesTheColliders(state, [](World& world, ObjectHandle /*body*/, Vec3 place) {
        benchmark::DoNotOptimize(castRay(world, place, {std::cos(place.x), 0, std::sin(place.x)}, 3));
    });
}
BENCHMARK(shortRay)->Iterations(9);

void impulseAtAPoint(benchmark::State& state) {
    amongTenTimesTheColliders(state, [](World& world, ObjectHandle body, Vec3 place) {
        applyImpulse(world, body, {1e-3F, 0, 0}, place);
    });
}
BENCHMARK(impulseAtAPoint)->Iterations(9);

} // namespace
} // namespace fw::bench
