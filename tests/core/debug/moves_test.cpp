#include "core/debug/history/move_sum.h"
#include "tests/core/debug/debug_scenes.h"

#include <random>

namespace fw::test {
namespace {

using Transforms = std::map<Serial, Transform>;

/// A log of stretches with a pattern, which become runs, and the state after each instant.
struct RandomMoves {
    explicit RandomMoves(unsigned seed) {
        std::mt19937 random(seed);
        const auto below = [&](std::size_t end) { return static_cast<std::uint32_t>(random() % end); };
        Instant now;
        Transforms state;
        states[now] = state;
        for (int stretch = 0; stretch < 30; ++stretch) {
            const int objectStep = std::array{1, 1, 0, -1, 7}[below(5)];
            const std::uint32_t recordStep = std::array{1U, 1U, 0U, 3U, 70'000U}[below(5)];
            const std::uint32_t kind = below(3);
            now = {now.span + (below(4) == 0 ? 1 : 0), now.records + 1};
            for (int object = 240 + static_cast<int>(below(20)), left = static_cast<int>(below(12)); left > 0; --left) {
                Transform& known = state[static_cast<Serial>(object)];
                Transform moved = known;
                moved.rotation.y += kind == 2 ? 0 : 1.5F;
                moved.position += kind == 1 ? Vec3(0.25F, 0, 2) : Vec3(0);
                moved.scale.z += kind == 2 ? static_cast<float>(below(2)) : 0;
                log.add(now, static_cast<Serial>(object), known, moved, allParts, false);
                states[now] = state;
                object += objectStep;
                now.records += recordStep;
            }
        }
    }

    MoveLog log;
    std::map<Instant, Transforms> states;
};

Transforms withoutIdentities(Transforms transforms) {
    std::erase_if(transforms, [](const auto& it) { return it.second == Transform{}; });
    return transforms;
}

TEST(Moves, AnySliceAndItsSumLeadFromOneStateToTheOther) {
    for (unsigned seed = 0; seed < 4; ++seed) {
        const RandomMoves moves(seed);
        std::mt19937 random(seed);
        for (const auto& [from, before] : moves.states) {
            const auto later = moves.states.find(from);
            const auto room = static_cast<std::size_t>(std::distance(later, moves.states.end()));
            const auto& [to, after] = *std::next(later, static_cast<std::ptrdiff_t>(random() % room));
            const MoveLog::Slice slice = moves.log.between(from, to);

            Transforms forwards = before;
            slice.forEach([&, low = from, high = to](const Move& move) {
                EXPECT_TRUE(low < move.at && move.at <= high && moves.states.contains(move.at));
                move.applyTo(forwards[move.object]);
            });
            ASSERT_EQ(withoutIdentities(forwards), withoutIdentities(after));

            Transforms backwards = after;
            MoveSum sum;
            sum.add(slice);
            sum.forEach([&](const Move& move) { move.applyTo(backwards[move.object]); });
            ASSERT_EQ(withoutIdentities(backwards), withoutIdentities(before));
        }
    }
}

TEST(Moves, ThoseThatFollowAPatternTakeFourBytesEach) {
    MoveLog log;
    for (Serial object = 1; object <= 1000; ++object) {
        Transform known;
        log.add({0, 2 * object}, 3 * object, known, {.rotation = {0, 1, 0}}, allParts, false);
    }
    EXPECT_EQ(log.bytes(), 4000 + sizeof(MoveLog::Run));
}

std::vector<std::pair<Serial, Transform>> transformsAt(const Moment& moment) {
    std::vector<std::pair<Serial, Transform>> all;
    for (const Serial serial : moment.objects()) {
        all.emplace_back(serial, moment.transform(serial));
    }
    return all;
}

TEST(Moves, AFarSeekByShortcutsArrivesWhereSteppingDid) {
    Scene scene = jsonScene(
        objectWith("wheel", "{`type`: `Spin`}"),
        "`prefabs`: {`Spark`: [" +
            objectWith("spark", "{`type`: `Spin`}, {`type`: `Mover`, `gravityPerFrame`: [0.1, 0, 0]}") + "]}");
    scene.objects.front().components.push_back({"Script", "", {{"source", std::string(R"(
        function update(self)
          local slot = world.frame() % 50
          if slot % 5 == 0 then
            if self[slot] then self[slot]:remove() end
            self[slot] = world.spawn('Spark')
          end
        end)")}}});
    for (int number = 0; number < 600; ++number) { // Shortcuts pay only where the same objects keep moving.
        SceneObject& cog = scene.objects.emplace_back();
        cog.id = "cog" + std::to_string(number);
        cog.components = {{"Spin", "", {}}};
    }
    constexpr FrameNumber lastFrame = 1100;
    const auto player = playThrough(scene, 0);
    std::map<Position, std::vector<std::pair<Serial, Transform>>> seen;
    while (player->position().frame < lastFrame) {
        player->step(seen.size() % 3 == 0 ? Step::Frame : Step::Call);
        seen[player->position()] = transformsAt(player->moment());
    }
    ASSERT_EQ(player->history().frame(1023).shortcuts.size(), 3);

    std::mt19937 random(1);
    for (int jump = 0; jump < 200; ++jump) {
        if (jump == 100) {
            player->seekFrame(lastFrame);
            player->setBudget(player->history().bytes() * 2 / 3);
            ASSERT_GT(player->history().firstFrame(), 100);
            seen.erase(seen.begin(), seen.lower_bound(player->history().begin()));
        }
        const auto& [position, transforms] =
            *std::next(seen.begin(), static_cast<std::ptrdiff_t>(random() % seen.size()));
        player->seek(position);
        ASSERT_EQ(transformsAt(player->moment()), transforms) << "frame " << position.frame;
    }
}

} // namespace
} // namespace fw::test
