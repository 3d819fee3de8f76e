#include "tests/core/script/script_run.h"

namespace fw::test {
namespace {

constexpr const char* keepsGold = "function init(self) self.gold = 3 self.object:remove() end";
constexpr const char* readsGold = R"(
    function init(self) self.bank = world.find("bank"):component("keeper") self.object:remove() end
    function destroy(self) print(self.bank.gold) end)";

SceneObject bankWithoutDestroy() {
    SceneObject bank = scripted("bank", keepsGold);
    bank.components[0].id = "keeper";
    return bank;
}

TEST(AfterDestroy, AScriptWithoutDestroyIsAHazardOnceItsTurnHasPassed) {
    ScriptRun after(sceneOf({bankWithoutDestroy(), scripted("reader", readsGold)}));
    EXPECT_EQ(after.through(1).problems, Lines{"reader[0]:3 after-destroy"});
    EXPECT_EQ(after.logs, Lines{"3"});

    EXPECT_EQ(ScriptRun(sceneOf({scripted("reader", readsGold), bankWithoutDestroy()})).through(1).problems, Lines{});
}

TEST(AfterDestroy, WithinOneObjectTheOrderOfComponentsCounts) {
    SceneObject bank = bankWithoutDestroy();
    bank.components.push_back(scripted("", readsGold).components[0]);
    EXPECT_EQ(ScriptRun(sceneOf({bank})).through(1).problems, Lines{"bank[1]:3 after-destroy"});

    std::swap(bank.components[0], bank.components[1]);
    EXPECT_EQ(ScriptRun(sceneOf({bank})).through(1).problems, Lines{});
}

TEST(AfterDestroy, AComponentThatCannotHaveDestroyIsNone) {
    SceneObject lamp = scripted("lamp", R"(function init(self) self.object:remove() end
                                           function destroy(self) print(self.object:component("Light").range) end)");
    lamp.components.insert(lamp.components.begin(), {"Light", "", {}});
    ScriptRun run(sceneOf({lamp}));
    EXPECT_EQ(run.through(1).problems, Lines{});
    EXPECT_EQ(run.logs, Lines{"10.0"});
}

} // namespace
} // namespace fw::test
