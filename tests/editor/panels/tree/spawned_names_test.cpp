#include "tests/editor/support/tree_test.h"

namespace fw::test {
namespace {

using SpawnedNames = TreeTest;

TEST_F(SpawnedNames, HaveOneNumberWhateverThePrefabIsCalled) {
    openScene(sceneJson(R"({"id": "g", "components": [{"type": "Rules", "rules": [
                            {"on": "init", "do": "spawn", "prefab": "Level2"},
                            {"on": "init", "do": "spawn", "prefab": "Bare"}]}]})",
                        R"("prefabs": {"Level2": [{"id": "r", "name": "Level1"}], "Bare": [{"id": "r"}]},)"));
    for (int frame = 0; frame < 3; ++frame) {
        press(Qt::Key_F10);
    }
    EXPECT_EQ(outline(), "g Level1#1 Bare#2");
}

} // namespace
} // namespace fw::test
