// A small game with a planted bug: the hero's head and feet both touch the third coin in frame 91.

#include "tests/app/godot_game.h"

namespace fw::test {
namespace {

using testing::HasSubstr;

std::map<std::filesystem::path, std::string> filesOfGame(const GodotGame& game) {
    std::map<std::filesystem::path, std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(game.project())) {
        files[entry.path()] = entry.is_regular_file() ? readBytes(entry.path()) : "";
    }
    return files;
}

TEST(GodotCoins, WhyTellsHowOneCoinCountedTwice) {
    GodotGame game("coins");
    const auto before = filesOfGame(game);
    game.record(100);
    EXPECT_EQ(filesOfGame(game), before);

    const std::string coin = game.why("Coin3", 91);
    EXPECT_THAT(coin, HasSubstr("was destroyed in frame 91"));
    EXPECT_THAT(coin, HasSubstr("(coin.gd:9); it was due in physics_free of frame 91"));
    EXPECT_THAT(coin, HasSubstr("though it was marked for removal: a queued node gets its calls and signals"));
    const std::string count = game.why("Main", 91, "coins");
    EXPECT_THAT(count, HasSubstr("3 → 4: Main's Script main.gd, in _on_coin_collected of frame 91 (main.gd:7)"));
    EXPECT_THAT(count, HasSubstr("2 → 3: Main's Script main.gd, in _on_coin_collected of frame 91 (main.gd:7)"));
    EXPECT_THAT(game.why("Main/Score", 91, "Node.text"), HasSubstr("(main.gd:8)"));
    EXPECT_THAT(game.why("Main/Coins/Coin5/Sprite", 30, "Sprite.region"),
                HasSubstr("the animation \"spin\" of Main/Coins/Coin5/Animation"));

    const Outcome analysis = runProgram({"analyze", "trace.jsonl", "--format", "json"}, game.folder.path());
    const auto findings = nlohmann::json::parse(analysis.out)["findings"];
    ASSERT_EQ(findings.size(), 1U) << analysis.out;
    EXPECT_EQ(findings[0]["code"], "done-twice");
    EXPECT_EQ(findings[0]["frame"], 91);
    EXPECT_EQ(findings[0]["objects"][0], "Main/Coins/Coin3");
}

TEST(GodotCoins, DiffFindsTheFrameInWhichTheFixMatters) {
    GodotGame game("coins");
    game.record(100);
    std::string script = readBytes(game.project() / "coin.gd");
    const std::string emitting = "emit_signal(";
    game.folder.write("my game/coin.gd", script.replace(script.find(emitting), 0, "if not is_queued_for_deletion(): "));
    game.record(100, "fixed.jsonl");
    EXPECT_EQ(game.linesLike({{"call", "_on_coin_collected"}}).size(), 3U);

    const Outcome outcome = runProgram({"diff", "trace.jsonl", "fixed.jsonl"}, game.folder.path());
    EXPECT_EQ(outcome.status, 3);
    EXPECT_THAT(outcome.out + outcome.err, HasSubstr("differ in frame 91"));
}

TEST(GodotCoins, TheTraceHasItsSpritesTilesAndShapes) {
    GodotGame game("coins");
    game.record(1);
    const auto drawing = [&](const char* object) {
        return game.lineLike({{"kind", "object"}, {"object", object}})["components"].back()["values"];
    };
    const auto sprite = drawing("Main/Coins/Coin1/Sprite");
    EXPECT_EQ(sprite["texture"]["file"], "art/coin.png");
    EXPECT_EQ(sprite["rect"]["rect"], nlohmann::json({-4, -4, 8, 8}));
    EXPECT_EQ(sprite["region"]["rect"], nlohmann::json({0, 0, 8, 8}));
    EXPECT_EQ(drawing("Main/Hero/Head/Shape")["points"], nlohmann::json({-20, -15, 20, -15, 20, 15, -20, 15}));
    EXPECT_EQ(drawing("Main/Ground")["quads"].size(), 60U * 8);
    EXPECT_EQ(game.lineLike({{"kind", "scene"}})["flat"], true);
}

} // namespace
} // namespace fw::test
