#include "core/check/check_scene.h"
#include "core/scene/overrides.h"
#include "core/scene/unpack.h"
#include "tests/serialization/scene/scene_test.h"

namespace fw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

struct Trap {
    bool disabled = true;

    static auto describe() { return component("Trap", property("disabled", &Trap::disabled)); }
};

class TagsAndSwitches : public SceneFileTest {
protected:
    static std::string withBat(const std::string& instance) {
        return withObjects(instance, R"("prefabs": {"Bat": [
            {"id": "bat", "tags": ["enemy", "flying"], "persistent": true, "components": [{"type": "Spin"}]},
            {"id": "wing", "parent": "bat", "tags": ["part"], "components": [{"type": "Mesh", "disabled": true}]}]},)");
    }

    [[nodiscard]] std::vector<std::string> problemsOf(const std::string& text) const {
        std::vector<std::string> messages;
        for (const SceneProblem& problem : checkScene(parse(text).scene, registry)) {
            messages.push_back(problem.message);
        }
        return messages;
    }
};

TEST_F(TagsAndSwitches, AreReadAndSavedWithTheirComments) {
    const std::string text = withObjects(R"({"id": "a", "tags": ["x", /* why */ "é"], "persistent": true,
        "components": [{"type": "Spin", "disabled": true}, {"type": "Mesh", "disabled": false /* for now */}]})");

    const LoadedScene loaded = parse(text);

    const SceneObject& object = loaded.scene.objects[0];
    EXPECT_THAT(loaded.warnings, testing::IsEmpty());
    EXPECT_THAT(object.tags, ElementsAre("x", "é"));
    EXPECT_TRUE(object.persistent && object.components[0].disabled && !object.components[1].disabled);
    EXPECT_EQ(parse(formatted(text)).scene, loaded.scene);
    EXPECT_THAT(formatted(text),
                testing::AllOf(HasSubstr(R"(["x", /* why */ "é"])"), HasSubstr(R"("disabled": false /* for now */)")));
}

TEST_F(TagsAndSwitches, AValueOfAnotherTypeIsKeptUntilTheFieldIsSet) {
    const std::string text = withObjects(R"({"id": "a", "tags": "boss" /* old */, "persistent": 1,
        "components": [{"type": "Spin", "disabled": "no"}, {"type": "Foreign", "disabled": false}]})");

    Scene scene = parse(text).scene;

    EXPECT_THAT(textsOf(parse(text).warnings), testing::Contains(HasSubstr(R"("tags" is ignored: expected an array)")));
    for (const char* kept :
         {R"("tags": "boss")", R"("persistent": 1)", R"("disabled": "no")", R"("disabled": false)"}) {
        EXPECT_THAT(formatted(formatted(text)), HasSubstr(kept));
    }
    SceneObject& object = scene.objects[0];
    object.tags = {"boss"};
    object.persistent = object.components[0].disabled = object.components[1].disabled = true;
    const SceneObject again = parse(sceneText(scene, registry)).scene.objects[0];
    EXPECT_THAT(again.tags, ElementsAre("boss"));
    EXPECT_TRUE(again.persistent && again.components[0].disabled && again.components[1].disabled);
}

TEST_F(TagsAndSwitches, APluginKeepsItsOwnPropertyOfThatName) {
    ASSERT_TRUE(registry.add<Trap>());
    const std::string text = withObjects(
        R"({"id": "a", "prefab": "Pit",
            "overrides": [{"object": "p", "component": 0, "property": "disabled", "value": true}]})",
        R"("prefabs": {"Pit": [{"id": "p", "components": [{"type": "Trap", "disabled": false}]}]},)");

    const ComponentData trap = expandInstances(parse(formatted(text)).scene)->objects[0].components[0];

    EXPECT_FALSE(trap.disabled);
    EXPECT_EQ(trap.properties, (Fields{{"disabled", true}}));
}

TEST_F(TagsAndSwitches, AnInstanceAddsToItsRootAndOverridesItsMembers) {
    const std::string text = withBat(R"({"id": "b", "prefab": "Bat", "tags": ["boss", "enemy"], "overrides": [
        {"object": "wing", "property": "tags", "value": ["a", "b", "c"]},
        {"object": "wing", "component": 0, "property": "disabled", "value": false},
        {"object": "bat", "component": 0, "property": "disabled", "value": true}]})");
    const Scene scene = parse(formatted(text)).scene;

    const auto unpacked =
        unpackInstance(scene.objects[0], scene.prefabs, registry, [](std::string_view id) { return ObjectId(id); });

    for (const ObjectList& objects : {expandInstances(scene)->objects, unpacked->objects}) {
        EXPECT_THAT(objects[0].tags, ElementsAre("enemy", "flying", "boss"));
        EXPECT_THAT(objects[1].tags, ElementsAre("a", "b", "c"));
        EXPECT_TRUE(objects[0].persistent && objects[0].components[0].disabled && !objects[1].components[0].disabled);
    }
    EXPECT_THAT(problemsOf(text), testing::IsEmpty());
}

TEST_F(TagsAndSwitches, EditsOfAnInstanceBecomeOverrides) {
    Scene scene = parse(withBat(R"({"id": "b", "prefab": "Bat"})")).scene;
    InstanceExpander expander(scene.prefabs);
    ObjectList wanted = *expander.expand(scene.objects[0]);
    wanted[0].tags = {"flying", "friend"};
    wanted[1].tags = {};
    wanted[1].components[0].disabled = false;

    for (const SceneObject& member : wanted) {
        scene.objects[0] = *withEditedMember(scene.objects[0], member, expander, registry);
    }

    EXPECT_THAT(scene.objects[0].tags, ElementsAre("friend"));
    EXPECT_FALSE(scene.objects[0].persistent);
    EXPECT_EQ(expandInstances(parse(sceneText(scene, registry)).scene)->objects, wanted);
    wanted[0].persistent = false;
    EXPECT_THAT(withEditedMember(scene.objects[0], wanted[0], expander, registry).error().message,
                HasSubstr("persistent because the prefab"));
}

TEST_F(TagsAndSwitches, CheckFindsWhatWouldBeIgnored) {
    EXPECT_THAT(problemsOf(withObjects(R"({"id": "a", "tags": ["", "x ", "y", "y"]},
                                          {"id": "b", "parent": "a", "persistent": true})")),
                ElementsAre(HasSubstr("empty"), HasSubstr("space"), HasSubstr("twice"), HasSubstr("only a top-level")));
}

} // namespace
} // namespace fw::test
