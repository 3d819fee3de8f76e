// What signals and tweens do to a node without a line of any script.

#include "tests/app/godot_game.h"

namespace fw::test {
namespace {

class GodotWiring : public testing::Test {
protected:
    GodotGame game{"wired"};
};

TEST_F(GodotWiring, ASignalThatCallsASetterIsTheWriter) {
    game.record(40);
    const auto writerOf = [&](const char* object, const nlohmann::json& values) {
        return game.lineLike({{"kind", "values"}, {"object", object}, {"values", values}}).value("byEngine", "");
    };
    EXPECT_EQ(writerOf("Main/Lamp", {{"visible", false}}), "the signal \"timeout\" of Main/Timer");
    EXPECT_EQ(writerOf("Main/Lamp", {{"visible", true}}), "the signal \"timeout\" of SceneTreeTimer");
    EXPECT_EQ(writerOf("Main/Sign", {{"text", "open"}}), "the signal \"said\" of Main");
    EXPECT_THAT(game.playPlainly(), testing::StartsWith(game.prints()));
    EXPECT_THAT(game.prints(), testing::EndsWith("open False\n"));
}

TEST_F(GodotWiring, ATweenIsTheCauseOfItsCallbacks) {
    game.record(40);
    EXPECT_EQ(game.lineLike({{"call", "flicker"}})["byEngine"], "the Tween Main/Tween");
    EXPECT_EQ(game.lineLike({{"request", "queue_free"}, {"object", "Main/Lamp"}})["byEngine"], "the Tween Main/Tween");
}

TEST_F(GodotWiring, NoLineIsBlamedForWhatAnotherDid) {
    game.record(40);
    EXPECT_EQ(game.lineLike({{"object", "Main/Door"}, {"values", {{"opacity", 0.5}}}})["source"], "main.gd:24");
    EXPECT_EQ(game.lineLike({{"request", "remove_child"}, {"object", "Main/Sign"}})["source"], "main.gd:30");
    EXPECT_EQ(game.lineLike({{"request", "add_child"}})["source"], "main.gd:30");
    for (const nlohmann::json& unseen :
         {game.lineLike({{"object", "Main/Door"}, {"type", "Node"}, {"values", {{"visible", false}}}}),
          game.lineLike({{"object", "Main/Door"}, {"request", "queue_free"}})}) {
        EXPECT_FALSE(unseen.contains("by") || unseen.contains("byEngine")) << unseen;
    }
}

TEST_F(GodotWiring, TheErrorOfACoroutineThatOutlivesItsNodeHasItsLine) {
    game.record(40);
    EXPECT_EQ(game.lineLike({{"kind", "error"}})["source"], "lamp.gd:13");
}

TEST_F(GodotWiring, TheHooksAreNotBlamedForASyntaxError) {
    game.folder.write("my game/broken.gd", "extends Node\nfunc _ready():\n\tname += = 1\n");
    game.record(1);
    EXPECT_EQ(game.lineLike({{"code", "not-recorded"}})["message"], "broken.gd is not recorded: it does not compile");
}

} // namespace
} // namespace fw::test
