#pragma once

#include <framewalk/world.h>

#include <random>

namespace fw::test {

/// Gives the same numbers with every standard library.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : engine_(seed) {}

    int between(int least, int most) {
        return least + static_cast<int>(engine_() % static_cast<unsigned>(most - least + 1));
    }
    bool oneIn(int count) { return between(1, count) == 1; }
    DVec3 vector(int reach) {
        return DVec3{between(-reach * 4, reach * 4), between(-reach * 4, reach * 4), between(-2, 2)} / 4.0;
    }
    template <class Item>
    Item pick(const std::vector<Item>& items) {
        return items[engine_() % items.size()];
    }

private:
    std::mt19937_64 engine_;
};

/// The frames in which a random scene's rules and recording do most.
inline constexpr FrameNumber randomFrames = 8;

/// A tangle of up to 20 objects in scene order and two prefabs, with rules of every kind on every callback, and every
/// built-in component but scripts and physics. It stays small however long it runs.
[[nodiscard]] Scene randomScene(std::uint64_t seed);
[[nodiscard]] Recording randomRecording(std::uint64_t seed, const Scene& scene);

/// Runs a RapidCheck property over seeds, and fails the running test if it is falsified. Use `RC_ASSERT` inside.
void forRandomSeeds(const std::function<void(std::uint64_t seed)>& property,
                    int mostSeeds = std::numeric_limits<int>::max());

} // namespace fw::test
