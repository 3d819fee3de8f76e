#include "core/scene/instances.h"
#include "core/scene/overrides.h"
#include "core/scene/references.h"
#include "core/scene/unpack.h"

#include "core/references/reference_tracker.h"
#include <framewalk/scene_file.h>

#include <gmock/gmock.h>

namespace fw {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr std::string_view lampAndRoom = R"("prefabs": {
    "Lamp": [{"id": "lamp", "components": [{"type": "Rules", "rules": [
                 {"on": "init", "do": "enable", "target": "bulb"}, {"on": "init", "do": "enable", "target": "mains"}]}]},
             {"id": "bulb", "parent": "lamp", "components": [{"type": "Spin", "speed": 5},
                 {"type": "Script", "id": "logic", "properties": {"watts": 40, "owner": {"object": "lamp"}}}]}],
    "Room": [{"id": "room"},
             {"id": "desk", "parent": "room", "prefab": "Lamp",
              "overrides": [{"object": "bulb", "component": 0, "property": "speed", "value": 6}]}],
    "BigLamp": [{"id": "big", "prefab": "Lamp", "components": [{"type": "Probe"}]}, {"id": "shade", "parent": "big"}]})";

class LinkedInstances : public testing::Test {
protected:
    void load(std::string_view objects) {
        auto loaded = parseScene(R"({"format": "framewalk-scene", "version": 1, )" + std::string(lampAndRoom) +
                                     R"(, "objects": )" + std::string(objects) + "}",
                                 registry);
        if (!loaded) {
            throw std::runtime_error(loaded.error().text());
        }
        scene = std::move(loaded->scene);
    }

    [[nodiscard]] std::vector<ObjectId> expandedIds() const {
        const auto plain = expandInstances(scene);
        std::vector<ObjectId> ids;
        for (const SceneObject& object : plain->objects) {
            ids.push_back(object.id);
        }
        return ids;
    }

    [[nodiscard]] SceneObject expanded(std::string_view id) const {
        const auto plain = expandInstances(scene);
        for (const SceneObject& object : plain->objects) {
            if (object.id == id) {
                return object;
            }
        }
        throw std::runtime_error("no object " + std::string(id));
    }

    [[nodiscard]] static std::vector<std::string> targetsOf(const SceneObject& object) {
        std::vector<std::string> targets;
        forEachReference(object, [&](const Reference&, const std::string& target) { targets.push_back(target); });
        return targets;
    }

    [[nodiscard]] static Value speedOf(const SceneObject& bulb) {
        return *findField(bulb.components.at(0).properties, "speed");
    }

    Result<void> edit(std::string_view id, const std::function<void(SceneObject&)>& change) {
        SceneObject member = expanded(id);
        change(member);
        InstanceExpander expander(scene.prefabs);
        auto edited = withEditedMember(scene.objects.front(), member, expander, registry);
        if (!edited) {
            return edited.error();
        }
        scene.objects.front() = std::move(*edited);
        return {};
    }

    /// Puts the result in the first object's place. Fresh ids are `n1`, `n2` and so on.
    void unpackFirst() {
        int made = 0;
        const auto unpacked = unpackInstance(scene.objects.front(), scene.prefabs, registry,
                                             [&](std::string_view) { return "n" + std::to_string(++made); });
        scene.objects = unpacked->objects;
    }

    Registry registry = Registry::withBuiltIns();
    Scene scene;
};

TEST_F(LinkedInstances, MembersStandAheadOfTheInstancesOwnChildren) {
    load(R"([{"id": "a", "prefab": "Room"}, {"id": "own", "parent": "a"}])");
    EXPECT_THAT(expandedIds(), ElementsAre("a", "a/desk", "a/desk/bulb", "own"));
    EXPECT_EQ(expanded("a/desk/bulb").parent, "a/desk");

    std::swap(scene.objects[0], scene.objects[1]);
    EXPECT_THAT(expandedIds(), ElementsAre("a/desk", "a/desk/bulb", "own", "a"));
}

TEST_F(LinkedInstances, ReferencesToThePrefabsOwnIdsStayInsideEachInstance) {
    load(R"([{"id": "a", "prefab": "Lamp"}, {"id": "b", "prefab": "Room"}, {"id": "bulb"}])");
    EXPECT_THAT(targetsOf(expanded("a")), ElementsAre("Lamp", "a/bulb", "mains"));
    EXPECT_THAT(targetsOf(expanded("b/desk")), ElementsAre("Lamp", "b/desk/bulb", "mains"));
    EXPECT_THAT(targetsOf(expanded("b/desk/bulb")), ElementsAre("b/desk"));
}

TEST_F(LinkedInstances, TheOutermostOverrideWins) {
    load(R"([{"id": "a", "prefab": "Lamp"}, {"id": "b", "prefab": "Room"}, {"id": "c", "prefab": "Room",
              "overrides": [{"object": "desk/bulb", "component": 0, "property": "speed", "value": 7}]}])");
    EXPECT_EQ(speedOf(expanded("a/bulb")), Value(5));
    EXPECT_EQ(speedOf(expanded("b/desk/bulb")), Value(6));
    EXPECT_EQ(speedOf(expanded("c/desk/bulb")), Value(7));
}

TEST_F(LinkedInstances, RecursionAndAMissingPrefabAreRefusedByName) {
    load(R"([{"id": "a", "prefab": "Room"}])");
    const auto lamp =
        std::find_if(scene.prefabs.begin(), scene.prefabs.end(), [](const Prefab& it) { return it.name == "Lamp"; });
    lamp->objects.back().prefab = "Room";
    EXPECT_THAT(expandInstances(scene).error().message, HasSubstr(R"("Lamp" -> "Room" -> "Lamp")"));
    lamp->objects.back().prefab = "Shed";
    EXPECT_THAT(expandInstances(scene).error().message, HasSubstr(R"(missing prefab "Shed")"));
}

TEST_F(LinkedInstances, PrefabsThatDoubleAtEveryLevelAreRefusedBeforeTheyAreBuilt) {
    for (int level = 0; level < 60; ++level) {
        Prefab& prefab = scene.prefabs.emplace_back(Prefab{"P" + std::to_string(level), ObjectList(3), {}});
        for (std::size_t index = 0; index < 3; ++index) {
            prefab.objects[index].id = std::to_string(index);
            prefab.objects[index].parent = index > 0 ? "0" : "";
            prefab.objects[index].prefab = index > 0 && level > 0 ? "P" + std::to_string(level - 1) : "";
        }
    }
    EXPECT_THAT(expandInstances(scene).error().message, HasSubstr("limit of 2,000,000 objects"));
}

TEST_F(LinkedInstances, AnEditBecomesAnOverrideAndEditingBackRemovesIt) {
    load(R"([{"id": "a", "prefab": "Lamp"}])");
    const auto setSpeed = [&](Value speed) {
        return edit("a/bulb", [&](SceneObject& bulb) { setField(bulb.components[0].properties, "speed", speed); });
    };
    ASSERT_TRUE(setSpeed(9));
    EXPECT_THAT(scene.objects[0].overrides, ElementsAre(Override{"bulb", 0, "speed", 9, {}}));
    ASSERT_TRUE(setSpeed(5));
    EXPECT_THAT(scene.objects[0].overrides, IsEmpty());

    // Going back to the type's default is a difference from the prefab too.
    ASSERT_TRUE(edit("a/bulb", [](SceneObject& bulb) { bulb.components[0].properties.clear(); }));
    EXPECT_EQ(speedOf(expanded("a/bulb")), registry.find("Spin")->findProperty("speed")->defaultValue);
}

TEST_F(LinkedInstances, AScriptsPropertiesAreOverriddenOneByOne) {
    load(R"([{"id": "a", "prefab": "Lamp"}])");
    ASSERT_TRUE(edit("a/bulb", [](SceneObject& bulb) {
        setField(*bulb.components[1].properties.front().value.as<Fields>(), "watts", 60);
    }));
    EXPECT_THAT(scene.objects[0].overrides,
                ElementsAre(Override{"bulb", "logic", "properties", Fields{{"watts", 60}}, {}}));
    EXPECT_THAT(targetsOf(expanded("a/bulb")), ElementsAre("a"));
}

TEST_F(LinkedInstances, OnlyTheRootTakesFurtherComponents) {
    load(R"([{"id": "a", "prefab": "Lamp"}])");
    const auto addProbe = [](SceneObject& object) { object.components.push_back({"Probe", {}, {}}); };
    EXPECT_THAT(edit("a/bulb", addProbe).error().message, HasSubstr("unpack"));
    EXPECT_FALSE(edit("a", [](SceneObject& root) { root.components.clear(); }));
    ASSERT_TRUE(edit("a", addProbe));
    EXPECT_THAT(scene.objects[0].components, ElementsAre(ComponentData{"Probe", {}, {}}));
}

TEST_F(LinkedInstances, UnpackingKeepsValuesAndLeavesNestedInstancesLinked) {
    load(R"([{"id": "a", "prefab": "Room",
              "overrides": [{"object": "desk/bulb", "property": "position", "value": [1, 2, 3]}]}])");
    unpackFirst();
    ASSERT_EQ(scene.objects.size(), 2U);
    EXPECT_EQ(scene.objects[0].prefab, "");
    EXPECT_EQ(scene.objects[1].prefab, "Lamp");
    EXPECT_THAT(expandedIds(), ElementsAre("a", "n1", "n1/bulb"));
    EXPECT_EQ(expanded("n1/bulb").transform.position, DVec3(1, 2, 3));
    EXPECT_EQ(speedOf(expanded("n1/bulb")), Value(6));
    EXPECT_EQ(scene.objects[1].overrides.size(), 2U) << "references that merely follow are no overrides";
}

TEST_F(LinkedInstances, UnpackingAPrefabWhoseRootIsAnInstanceLeavesThatInstance) {
    load(R"([{"id": "a", "prefab": "BigLamp"}])");
    EXPECT_TRUE(derivesFrom(scene.prefabs, {"BigLamp", "big/bulb"}, {"Lamp", "bulb"}));
    EXPECT_FALSE(derivesFrom(scene.prefabs, {"BigLamp", "shade"}, {"Lamp", "bulb"}));
    unpackFirst();
    EXPECT_EQ(scene.objects[0].prefab, "Lamp");
    EXPECT_THAT(scene.objects[0].components, ElementsAre(ComponentData{"Probe", {}, {}}));
    EXPECT_THAT(scene.objects[0].overrides, IsEmpty());
    EXPECT_THAT(expandedIds(), ElementsAre("a", "a/bulb", "n1"));
}

TEST_F(LinkedInstances, UnpackingNeverGivesComponentsThatAFileWouldRefuse) {
    load(R"([{"id": "a", "prefab": "Lamp", "components": [{"type": "Mover", "id": "x"}]}])");
    const SceneObject instance = scene.objects[0];
    std::vector<ComponentData>& inPrefab = scene.prefabs[0].objects[0].components;
    inPrefab[0].id = "x";
    unpackFirst();
    EXPECT_EQ(scene.objects[0].components.at(1).id, "mover");

    inPrefab.push_back({"Mover", {}, {}});
    EXPECT_THAT(unpackInstance(instance, scene.prefabs, registry, [](std::string_view) { return "n"; }).error().message,
                HasSubstr("a Mover of its own"));
}

TEST_F(LinkedInstances, EveryKindOfReferenceIsFoundAndFollows) {
    load(R"([{"id": "a", "prefab": "Lamp", "components": [
                 {"type": "Rules", "rules": [{"on": "init", "do": "spawn", "prefab": "Lamp", "parent": "x"},
                     {"on": "init", "do": "remove", "target": "Lamp#2/bulb"},
                     {"on": "init", "do": "send", "target": "$other", "event": "e", "value": {"object": "x/y"}}]},
                 {"type": "Script", "file": "a.lua", "properties": {"what": {"prefab": "Lampshade"}}}],
              "overrides": [{"object": "bulb", "component": "logic", "property": "properties",
                             "value": {"owner": {"object": "xx"}}}]}])");
    SceneObject& object = scene.objects[0];
    EXPECT_THAT(targetsOf(object), ElementsAre("Lamp", "Lamp", "x", "Lamp#2/bulb", "x/y", "a.lua", "Lampshade", "xx"));
    ReferenceIndex index([](const FilePath&) -> Result<std::string> { return failure("missing"); });
    ReferenceTracker tracker(index, scene, {.ids = {{"x", "z"}}, .prefabs = {{"Lamp", "Torch"}}});
    tracker.record(scene.prefabs[0]);
    tracker.record({}, object);
    EXPECT_THAT(tracker.restore(scene, registry), IsEmpty());
    EXPECT_THAT(targetsOf(object),
                ElementsAre("Torch", "Torch", "z", "Torch#2/bulb", "z/y", "a.lua", "Lampshade", "xx"));
}

} // namespace
} // namespace fw
