#include "core/debug/history/record_text.h"
#include "tests/core/debug/debug_scenes.h"

namespace fw::test {
namespace {

TEST(ComponentText, GivesTheIdElseTheScriptsFileElseItsIndex) {
    const Fields file{{"file", FilePath{"ai/npc.lua"}}};
    EXPECT_EQ(componentText({"Script", "brain", file}, 1), "Script brain");
    EXPECT_EQ(componentText({"Script", "", file}, 1), "Script npc.lua");
    EXPECT_EQ(componentText({"Script", "script2", file}, 1), "Script npc.lua");
    EXPECT_EQ(componentText({"Script", "", {}}, 1), "Script [1]");
    EXPECT_EQ(componentText({"Spin", "", {}}, 1), "Spin");
    EXPECT_EQ(componentText({"", "", {}}, 2), "component 2");
}

TEST(ComponentText, AddsTheIndexToTwoThatWouldReadAlike) {
    const auto player =
        playThrough(jsonScene(objectWith(
                        "top", "{`type`: `Spin`}, {`type`: `Mesh`}, {`type`: `Spin`}, {`type`: `Spin`, `id`: `fast`}")),
                    1);
    std::vector<std::string> texts(4);
    for (std::size_t index = 0; index < texts.size(); ++index) {
        texts[index] = componentText(player->history(), player->history().find("top"), index);
    }
    EXPECT_THAT(texts, testing::ElementsAre("Spin [0]", "Mesh", "Spin [2]", "Spin fast"));
}

} // namespace
} // namespace fw::test
