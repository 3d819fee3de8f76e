#include "core/scene/references.h"
#include "editor/model/document/fresh_ids.h"
#include "editor/model/edits/clipboard.h"
#include "editor/model/edits/drag_and_drop.h"
#include "editor/model/edits/object_edits.h"
#include "tests/editor/support/tree_test.h"

#include <framewalk/scene_file.h>

#include <QMimeData>
#include <random>

namespace fw::test {
namespace {

Scene sceneToEdit(const Registry& registry) {
    return parseScene(
               sceneJson(
                   R"(
        {"id": "room", "position": [1.50, 0, 0], "rotation": [0, 370, 0], "mood": "calm"},
        {"id": "switch", "parent": "room", "components": [{"type": "Unheard", "of": [1, 2]},
            {"type": "Rules", "rules": [{"on": "init", "do": "enable", "target": "chest/loot"}]}]},
        {"id": "chest", "prefab": "Chest", "scale": [2, 1, 1]}, {"id": "sky", "enabled": false})",
                   R"("prefabs": {"Coin": [{"id": "coin", "components": [{"type": "Spin"}]}, {"id": "glow", "parent": "coin"}],
                       "Chest": [{"id": "box"}, {"id": "loot", "parent": "box", "prefab": "Coin"}]},)"),
               registry)
        ->scene;
}

/// Makes edits of every kind on whatever is there. Many are refused, which must change nothing.
class RandomEditor {
public:
    RandomEditor(SceneDocument& document, const Registry& registry, unsigned seed)
        : document_(document), registry_(registry), random_(seed) {}

    static constexpr std::size_t kinds = 17;
    static constexpr std::size_t removal = 1;

    void edit(std::size_t kind) {
        const std::array<std::function<Result<void>()>, kinds> edits{
            [&] { return add(); },
            [&] { return document_.remove("Delete", {anyId()}); },
            [&] { return document_.move("Move", someIds(), anyPlace()); },
            [&] { return change([&](SceneObject& object) { object.name = "Name " + std::to_string(below(99)); }); },
            [&] { return change([](SceneObject& object) { object.enabled = !object.enabled; }); },
            [&] { return change([&](SceneObject& object) { changeComponents(object.components); }); },
            [&] { return drag(); },
            [&] { return duplicateObjects(document_, someIds()); },
            [&] { return groupObjects(document_, someIds()); },
            [&] { return shiftObjects(document_, someIds(), below(2) == 0 ? Shift::Up : Shift::Down); },
            [&] { return paste(); },
            [&] { return placeInstance(document_, anyPrefab(), anyPlace()); },
            [&] {
                return document_.change("Override", {anyMember()},
                                        [](SceneObject& object) { object.transform.scale.y += 1; });
            },
            [&] {
                return document_.changeAuthored("Revert", {ObjectId(ownerOfId(anyMember()))},
                                                [](SceneObject& object) { object.overrides.clear(); });
            },
            [&] { return addPrefab(); },
            [&] { return changeSettings(); },
            [&] {
                return document_.step(
                    "Add and move", [&] { return add() ? document_.move({}, someIds(), anyPlace()) : failure("no"); });
            },
        };
        if (below(8) == 0) {
            document_.setScope(below(4) == 0 ? anyPrefab() : std::string());
        }
        document_.selection().set(someIds());
        (void)edits.at(kind)();
    }

    std::size_t below(std::size_t count) { return random_() % count; }

private:
    /// Members refuse most edits, so they are seldom chosen.
    ObjectId anyId() { return anyOf(below(8) == 0); }
    ObjectId anyMember() { return anyOf(true); }
    ObjectId anyOf(bool members) {
        std::vector<ObjectId> ids{""};
        forEachBelow(document_.root(), [&](const ObjectNode& node, std::size_t) {
            if (node.member == members) {
                ids.push_back(node.object.id);
            }
        });
        return ids[below(ids.size())];
    }
    std::vector<ObjectId> someIds() { return below(2) == 0 ? std::vector{anyId()} : std::vector{anyId(), anyId()}; }
    Place anyPlace() { return below(2) == 0 ? Place{.parent = anyId()} : placeBeside(document_, anyId()); }
    std::string anyPrefab() { return document_.prefabs()[below(document_.prefabs().size())].name; }
    Result<void> change(const SceneDocument::Change& how) { return document_.change("Change", someIds(), how); }

    Result<void> add() {
        SceneObject object;
        object.id = freshId(document_, "Object");
        object.transform.rotation.y = 15.0 * static_cast<double>(below(24));
        return document_.insert("Add", {object}, anyPlace());
    }

    void changeComponents(std::vector<ComponentData>& components) {
        const std::size_t how = components.empty() ? 0 : below(4);
        if (how == 0) {
            components.push_back({"Spin", {}, {}});
        } else if (how == 1) {
            components.pop_back();
        } else if (how == 2) {
            std::swap(components.front(), components.back());
        } else if (components.front().type == "Spin") {
            setField(components.front().properties, "speed", static_cast<double>(below(50)));
        }
    }

    Result<void> drag() {
        const auto ids = someIds();
        document_.beginGesture("Drag");
        for (int move = 0; move < 3; ++move) {
            (void)document_.change({}, ids, [](SceneObject& object) { object.transform.position.x += 0.1; });
        }
        below(4) == 0 ? document_.cancelGesture() : document_.commitGesture();
        return {};
    }

    Result<void> paste() {
        if (!copied_ || below(2) == 0) {
            copied_ = copyObjects(document_, someIds());
        }
        return copied_ ? pasteObjects(document_, *copied_, anyPlace(), PasteKeeps::WorldTransform) : Result<void>{};
    }

    Result<void> addPrefab() {
        auto prefabs = document_.prefabs();
        prefabs.push_back(*document_.findPrefab("Chest"));
        prefabs.back().name += std::to_string(prefabs.size());
        document_.setPrefabs("Add prefab", std::move(prefabs));
        return {};
    }

    Result<void> changeSettings() {
        Settings settings = document_.settings();
        settings.seed = static_cast<std::int64_t>(below(3));
        below(2) == 0 ? document_.setSettings("Settings", settings) : document_.setDescription("Describe", anyPrefab());
        return {};
    }

    SceneDocument& document_;
    const Registry& registry_;
    std::mt19937 random_;
    std::unique_ptr<QMimeData> copied_;
};

class Undo : public testing::Test {
protected:
    Undo() { document.replace(sceneToEdit(registry)); }

    std::string bytes() { return sceneText(document.snapshot(), registry); }
    void moveSky(double x) {
        ASSERT_TRUE(document.change("Move", {"sky"}, [&](SceneObject& object) { object.transform.position.x = x; }));
    }

    Registry registry = Registry::withBuiltIns();
    SceneDocument document{registry};
    QUndoStack& stack = document.undoStack();
};

class RandomUndo : public Undo, public testing::WithParamInterface<unsigned> {};

TEST_P(RandomUndo, HundredsOfRandomEditsUndoToTheFirstBytesAndRedoToTheLast) {
    RandomEditor editor(document, registry, GetParam());
    std::vector<std::string> states{bytes()};
    std::set<std::size_t> kindsMade;
    for (int count = 0; count < 400; ++count) {
        // Copies of copies would soon make the scene, and so the test, huge.
        const std::size_t kind =
            document.objectCount() > 60 ? RandomEditor::removal : editor.below(RandomEditor::kinds);
        editor.edit(kind);
        const auto steps = static_cast<std::size_t>(stack.index());
        ASSERT_LE(steps, states.size()) << "more than one step for kind " << kind;
        if (steps == states.size()) {
            states.push_back(bytes());
            kindsMade.insert(kind);
        } else {
            ASSERT_EQ(bytes(), states.back()) << "a change without a step for kind " << kind;
        }
    }
    EXPECT_EQ(kindsMade.size(), RandomEditor::kinds);
    EXPECT_GT(states.size(), 200U);
    const auto reloaded = parseScene(states.back(), registry);
    EXPECT_TRUE(reloaded) << reloaded.error().text();

    while (stack.canUndo()) {
        stack.undo();
        ASSERT_EQ(bytes(), states.at(static_cast<std::size_t>(stack.index()))) << stack.redoText().toStdString();
    }
    EXPECT_FALSE(document.isModified());
    stack.setIndex(stack.count());
    EXPECT_EQ(bytes(), states.back());
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomUndo, testing::Values(1U, 2U));

TEST_F(Undo, AGestureIsOneStepOrNoneIfItEndsWhereItBegan) {
    document.beginGesture("There and back");
    moveSky(1);
    moveSky(0);
    document.commitGesture();
    moveSky(0);
    EXPECT_EQ(stack.count(), 0);

    document.beginGesture("There");
    moveSky(1);
    moveSky(2);
    document.commitGesture();
    EXPECT_EQ(stack.count(), 1);
    stack.undo();
    EXPECT_EQ(document.find("sky")->transform.position.x, 0);
}

TEST_F(Undo, ReturnsToThePrefabThatWasEditedAndItsInstancesFollow) {
    document.setScope("Coin");
    ASSERT_TRUE(document.remove("Delete", {"glow"}));
    document.setScope("");
    EXPECT_EQ(document.find("chest/loot/glow"), nullptr);

    stack.undo();
    EXPECT_EQ(document.scope(), "Coin");
    EXPECT_FALSE(placeInstance(document, "Chest")); // It holds a Coin.
    document.setScope("");
    EXPECT_NE(document.find("chest/loot/glow"), nullptr);
}

} // namespace
} // namespace fw::test
