// At ten times the size, time and memory may grow 14 times, whatever the shape.

#include "tests/benchmarks/core/running_world.h"
#include "tests/support/scenes.h"

namespace fw::bench {
namespace {

struct Shape {
    int size;
    std::function<Scene(int size)> scene;
    /// What is asked of the world before each frame.
    std::function<void(World&, const std::vector<ObjectHandle>& objects)> request = [](World&, const auto&) {};
};

Scene listOf(int count, const std::function<SceneObject(int index)>& make) {
    Scene scene = bigScene(0);
    for (int index = 0; index < count; ++index) {
        scene.objects.push_back(make(index));
        scene.objects.back().id = std::to_string(index);
    }
    return scene;
}

Shape wholeWorld() {
    return {1'000'000, [](int size) { return bigScene(size / 100); }};
}

/// Each frame one in a hundred moves to the end.
Shape siblings() {
    return {100'000,
            [](int size) { return listOf(size, [](int) { return test::object({}, {}, {test::part("Spin")}); }); },
            [](World& world, const std::vector<ObjectHandle>& objects) {
                for (auto index = static_cast<std::size_t>(world.frame() % 100); index < objects.size(); index += 100) {
                    world.setParent(objects[index], {});
                }
            }};
}

/// Every link needs its world position each frame, and the whole chain is placed anew.
Shape chain() {
    return {1'000,
            [](int size) {
                return listOf(size, [](int index) {
                    return test::object({}, index > 0 ? std::to_string(index - 1) : "",
                                        {test::part("Spin"), test::part("Mover")}, {1, 0, 0});
                });
            },
            [](World& world, const std::vector<ObjectHandle>& objects) { world.setParent(objects.front(), {}); }};
}

/// A grid in which every other box overlaps its neighbour.
Shape hitboxes() {
    return {10'000, [](int size) {
                const auto columns = static_cast<int>(std::sqrt(size));
                return listOf(size, [=](int index) {
                    const int pair = index / 2;
                    return test::object({}, {}, {test::part("Hitbox"), test::probe({Callback::OnCollision})},
                                        {pair % columns * 3 + index % 2 * 0.5, pair / columns * 2, 0});
                });
            }};
}

Shape eventToEach() {
    return {100'000, [](int size) { return bigScene(size / 100, test::probe({Callback::OnEvent})); },
            [](World& world, const std::vector<ObjectHandle>& objects) {
                for (const ObjectHandle object : objects) {
                    world.send(object, "ping");
                }
            }};
}

/// Each goes under the first or the second root, by turns.
Shape reparentEach() {
    return {100'000, [](int size) { return bigScene(size / 100); },
            [](World& world, const std::vector<ObjectHandle>& objects) {
                const std::array roots{objects[0], objects[100]};
                for (std::size_t index = 0; index < objects.size(); ++index) {
                    const bool isRoot = index == 0 || index == 100;
                    world.setParent(objects[index], isRoot ? ObjectHandle{} : roots[(index + world.frame()) % 2]);
                }
            }};
}

class Sized {
public:
    Sized(const Shape& shape, int size) : shape_(shape), world_(shape.scene(size)), objects_(world_->objects()) {}

    double timeFrame() {
        return timed([this] {
            shape_.request(*world_, objects_);
            world_->stepFrame();
        });
    }

private:
    const Shape& shape_;
    RunningWorld world_;
    std::vector<ObjectHandle> objects_;
};

void timeGrowth(benchmark::State& state, const Shape& shape) {
    Sized large(shape, shape.size);
    Sized small(shape, shape.size / 10);
    compare(
        state, [&] { return large.timeFrame(); }, "a tenth", [&] { return small.timeFrame(); }, atMost(14));
}

void memoryGrowth(benchmark::State& state, const Shape& shape) {
    const auto bytes = [&](int size) {
        const double before = heapBytes();
        Sized sized(shape, size);
        sized.timeFrame();
        sized.timeFrame();
        return heapBytes() - before;
    };
    compare(
        state, [&] { return bytes(shape.size); }, "a tenth", [&] { return bytes(shape.size / 10); },
        atMost(14).inBytes());
}

#define FRAMEWALK_GROWTH(shape)                                                                                        \
    BENCHMARK_CAPTURE(timeGrowth, shape, (shape)())->Iterations(40);                                                   \
    BENCHMARK_CAPTURE(memoryGrowth, shape, (shape)())->Iterations(1)

FRAMEWALK_GROWTH(wholeWorld);
FRAMEWALK_GROWTH(siblings);
FRAMEWALK_GROWTH(chain);
FRAMEWALK_GROWTH(hitboxes);
FRAMEWALK_GROWTH(eventToEach);
FRAMEWALK_GROWTH(reparentEach);

} // namespace
} // namespace fw::bench
