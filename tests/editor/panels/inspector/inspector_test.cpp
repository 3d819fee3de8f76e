#include "editor/model/session/play_session.h"
#include "tests/editor/panels/inspector/mouse_drags.h"
#include "tests/editor/support/inspector_fixture.h"

#include <framewalk/scene_file.h>

namespace fw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr std::string_view twoSpinners = R"("prefabs": {"Coin": [{"id": "coin"}]}, "objects": [
    {"id": "a", "name": "Door", "position": [1, 2, 3], "components": [{"type": "Spin", "speed": 10}, {"type": "Mesh"}]},
    {"id": "b", "name": "<b>x</b>&y", "position": [4, 2, 6], "components": [{"type": "Probe"}, {"type": "Spin"}]}])";

TEST_F(InspectorTest, EditsNameFlagAndTransformAsTypedAndEachIsOneUndoStep) {
    open(twoSpinners);
    const std::string original = savedText();
    selection().select("a");
    type("inspector/name", "Gate");
    click("inspector/enabled");
    for (const int axis : {0, 1, 2}) {
        type("Transform/rotation", "90", axis);
    }
    type("Transform/position", "0,25", 1);
    type("Transform/scale", "2, 3, 4");
    type("Transform/scale", "2");
    type("Transform/scale", "big");

    const SceneObject& door = *document().find("a");
    EXPECT_EQ(door.name, "Gate");
    EXPECT_FALSE(door.enabled);
    EXPECT_EQ(door.transform, (SceneTransform{{1, 0.25, 3}, {90, 90, 90}, {2, 3, 4}}));
    EXPECT_EQ(textIn("Transform/scale"), "2");
    ASSERT_EQ(document().undoStack().count(), 7);

    // The focus is still in a field, with nothing typed.
    for (int step = 0; step < 7; ++step) {
        press(QKeySequence::Undo);
    }
    EXPECT_EQ(savedText(), original);
    EXPECT_EQ(textIn("Transform/rotation"), "0");
}

TEST_F(InspectorTest, EndsANumberThatDoesNotFitInAnEllipsis) {
    open(R"("objects": [{"id": "far", "position": [123456789012345, 0, 0]}])");
    selection().select("far");
    auto& field = part<QLineEdit>("Transform/position");
    const QImage painted = field.grab().toImage();

    bool looksElided = false;
    for (QString start = field.text(); !start.isEmpty() && !looksElided; start.chop(1)) {
        field.setText(start + QChar(0x2026));
        const bool fits =
            field.fontMetrics().horizontalAdvance(field.text()) < field.width() - field.textMargins().left() - 8;
        looksElided = fits && field.grab().toImage() == painted;
    }
    EXPECT_TRUE(looksElided);
}

TEST_F(InspectorTest, LeavesOutAPropertyThatHasNoEffectUnlessItIsSet) {
    open(R"("objects": [{"id": "plain", "components": [{"type": "Camera"}, {"type": "Mesh"}]},
        {"id": "set", "components": [{"type": "Camera", "size": 3}, {"type": "Mesh", "file": "tree.glb"}]}])");
    selection().select("plain");
    EXPECT_TRUE(isShown("Camera/fov"));
    EXPECT_FALSE(isShown("Camera/size"));
    EXPECT_FALSE(isShown("Mesh/part"));

    choose("Camera/projection", "orthographic");
    EXPECT_FALSE(isShown("Camera/fov"));
    EXPECT_TRUE(isShown("Camera/size"));

    selection().select("set");
    EXPECT_TRUE(isShown("Camera/size"));
    EXPECT_TRUE(isShown("Mesh/part"));
}

TEST_F(InspectorTest, TabGoesThroughTheFieldsInReadingOrder) {
    open(twoSpinners);
    selection().select("b");
    selection().select("a");
    type("Transform/position", "7");
    for (const char* number : {"8", "9"}) {
        press(Qt::Key_Tab);
        QTest::keyClicks(QApplication::focusWidget(), number);
    }
    press(Qt::Key_Tab);
    EXPECT_EQ(document().find("a")->transform.position, DVec3(7, 8, 9));

    type("Transform/scale", "2", 2);
    press(Qt::Key_Tab);
    EXPECT_TRUE(shown("Spin").isAncestorOf(QApplication::focusWidget()));
}

TEST_F(InspectorTest, AScrubIsOneStepAndEscapeOrComingBackIsNone) {
    open(twoSpinners);
    selection().select("a");
    auto& x = part<QLineEdit>("Transform/position");
    dragAcross(x, {10, 20, 40});
    EXPECT_EQ(document().find("a")->transform.position.x, 2);
    QTest::mouseRelease(&x, Qt::LeftButton);
    EXPECT_EQ(document().undoStack().count(), 1);

    dragAcross(x, {30});
    QTest::keyClick(&x, Qt::Key_Escape);
    QTest::mouseRelease(&x, Qt::LeftButton);
    dragAcross(x, {30, 0});
    QTest::mouseRelease(&x, Qt::LeftButton);
    EXPECT_EQ(document().find("a")->transform.position.x, 2);
    EXPECT_EQ(document().undoStack().count(), 1);
}

TEST_F(InspectorTest, SeveralObjectsShowMixedValuesAndKeepWhatIsNotEdited) {
    open(twoSpinners);
    selection().set({"a", "b"});
    EXPECT_EQ(textIn("Transform/position", 0), "—");
    EXPECT_EQ(textIn("Transform/position", 1), "2");
    EXPECT_EQ(textIn("Spin/speed"), "—");
    EXPECT_FALSE(isShown("inspector/Mesh"));

    type("Transform/position", "9", 2);
    type("Spin/speed", "33");
    EXPECT_EQ(document().find("a")->transform.position, DVec3(1, 2, 9));
    EXPECT_EQ(document().find("b")->transform.position, DVec3(4, 2, 9));
    EXPECT_EQ(propertyOf("a", 0, "speed"), Value(33));
    EXPECT_EQ(propertyOf("b", 1, "speed"), Value(33));

    click("Spin/speed/reset");
    EXPECT_THAT(document().find("a")->components[0].properties, IsEmpty());
    EXPECT_FALSE(isShown("Spin/speed/reset"));
}

TEST_F(InspectorTest, ALargeSelectionIsComparedInFullAfterAPause) {
    std::string objects = R"({"id": "odd", "position": [5, 0, 0]})";
    std::vector<ObjectId> ids{"odd"};
    for (int index = 0; index < 3000; ++index) {
        ids.push_back("o" + std::to_string(index));
        objects += R"(, {"id": ")" + ids.back() + R"("})";
    }
    open(R"("objects": [)" + objects + R"(, {"id": "last", "components": [
        {"type": "Rules", "rules": [{"on": "init", "do": "remove", "target": "odd"}]}]}])");
    std::swap(ids.front(), ids[1000]); // Batches that agree come both before and after it.
    selection().set(ids);
    EXPECT_TRUE(QTest::qWaitFor([&] { return textIn("Transform/position") == "—"; }, 60'000));
    for (int batch = 0; batch < 10; ++batch) {
        EXPECT_EQ(textIn("Transform/position"), "—");
    }
    selection().select("odd");
    EXPECT_TRUE(QTest::qWaitFor([&] { return isShown("referrers"); }, 60'000));
}

TEST_F(InspectorTest, EveryDescribedPropertyHasARowWithItsHelp) {
    open(R"("objects": [{"id": "a"}])");
    selection().select("a");
    for (const ComponentType& type : registry.types()) {
        click("addComponentButton");
        search(QString::fromStdString(type.name));
        for (const PropertyInfo& property : type.properties) {
            if (type.name != "Script" || property.kind == PropertyKind::File) {
                const auto& card = shown(QString::fromStdString(type.name));
                const auto* row = card.findChild<QWidget*>(QString::fromStdString(property.name));
                ASSERT_NE(row, nullptr) << property.name;
                EXPECT_TRUE(row->isVisible() || !property.needs.empty()) << property.name;
                const QLabel& label = *row->findChild<QLabel*>();
                EXPECT_THAT(label.toolTip().toStdString(),
                            HasSubstr(QString::fromStdString(property.help).toHtmlEscaped().toStdString()));
            }
        }
    }
    click("addComponentButton");
    search("Camera");
    EXPECT_EQ(document().find("a")->components.size(), registry.types().size()) << "one Camera at most";

    type("Camera/fov", "900");
    EXPECT_EQ(propertyOf("a", 1, "fov"), Value());
    EXPECT_THAT(window().statusBar()->currentMessage().toStdString(), HasSubstr("Fov"));
    choose("Mesh/shape", "sphere");
    type("Mesh/color", "ff8000");
    EXPECT_EQ(propertyOf("a", 0, "shape"), Value("sphere"));
    EXPECT_EQ(propertyOf("a", 0, "color"), Value(Color{255, 128, 0}));
    answerWithFile(folder.write("models/ship.glb", ""));
    click("Mesh/file/browse");
    search("no such file");
    EXPECT_EQ(propertyOf("a", 0, "file"), Value(FilePath{"models/ship.glb"}));
    EXPECT_TRUE(parseScene(savedText(), registry));
}

TEST_F(InspectorTest, ColoursTriedInThePickerAreOneStep) {
    open(twoSpinners);
    selection().select("a");
    click("Mesh/color/pickColor");
    auto& dialog = child<QColorDialog>();
    dialog.setCurrentColor(Qt::red);
    dialog.setCurrentColor(Qt::blue);
    dialog.accept();
    EXPECT_EQ(propertyOf("a", 1, "color"), Value(Color{0, 0, 255}));
    EXPECT_EQ(document().undoStack().count(), 1);
}

TEST_F(InspectorTest, RulesThatNameAComponentByIndexFollowItsMoveAndRemoval) {
    open(R"("objects": [{"id": "a", "components": [{"type": "Spin"}, {"type": "Mesh"}, {"type": "Wings", "span": 3}]},
        {"id": "b", "components": [{"type": "Rules", "rules": [
            {"on": "init", "do": "removeComponent", "target": "a", "component": 1}]}]}])");
    const auto named = [&] { return propertyOf("b", 0, "rules").as<RuleList>()->front().action.component; };
    selection().select("a");
    EXPECT_TRUE(isShown("Wings/span"));
    click("Mesh/componentMenu");
    pickFromMenu("Move Down");
    EXPECT_EQ(document().find("a")->components[2].type, "Mesh");
    EXPECT_LT(shown("Wings").y(), shown("Mesh").y());
    EXPECT_EQ(named(), ComponentRef(2));

    click("Spin/componentMenu");
    pickFromMenu("Remove");
    EXPECT_EQ(named(), ComponentRef(1));
    click("Mesh/componentMenu");
    pickFromMenu("Remove");
    EXPECT_EQ(named(), ComponentRef("mesh"));
    EXPECT_THAT(savedText(), HasSubstr(R"("span": 3)"));
    EXPECT_EQ(document().undoStack().count(), 3);
}

TEST_F(InspectorTest, RulesAreWrittenWithFormsAndPickers) {
    open(twoSpinners);
    selection().select("a");
    click("addComponentButton");
    search("rules");
    click("addRule");
    type("Rules/if.frame", "2");
    choose("Rules/do", "spawn");
    click("Rules/prefab");
    search("co");
    click("Rules/parent");
    search("&y");
    click("addRule");
    choose("Rules/on", "onEvent");
    type("Rules/if.event", "hit");
    choose("Rules/do", "removeComponent");
    click("Rules/target");
    search("<b>");
    choose("Rules/component", "Spin");
    click("ruleUp");

    EXPECT_THAT(rowsOf(part<QListWidget>("ruleList")),
                ElementsAre("0  onEvent “hit”: remove component spin of <b>x</b>&y",
                            "1  update in frame 2: spawn Coin under <b>x</b>&y"));
    EXPECT_EQ(document().find("b")->components[1].id, "spin");
    click("removeRule");
    for (int frame = 0; frame <= 3; ++frame) {
        press(Qt::Key_F10);
    }
    const Moment& moment = *services().session.moment();
    EXPECT_EQ(moment.object(moment.find("Coin#1")).parent, moment.find("b"));
}

TEST_F(InspectorTest, EveryActionOfTheFormCanBeSavedAndLoaded) {
    open(R"("objects": [{"id": "a", "components": [{"type": "Rules"}]}])");
    selection().select("a");
    click("addRule");
    const auto expectRoundTrip = [&] {
        const auto loaded = parseScene(savedText(), registry);
        ASSERT_TRUE(loaded) << loaded.error().text();
        EXPECT_EQ(loaded->scene.objects[0].components, document().find("a")->components) << savedText();
    };
    for (const std::string_view action : namesOf(ActionKind{})) {
        choose("Rules/do", QString::fromUtf8(action.data(), std::ssize(action)));
        expectRoundTrip();
    }
    choose("Rules/do", "send");
    for (const char* kind : {"a number", "a text", "yes or no", "a vector", "an object", "a prefab", "nothing"}) {
        choose("Rules/with", kind);
        expectRoundTrip();
    }
}

TEST_F(InspectorTest, SceneSettingsShowWhenNothingIsSelectedAndSavingTakesHalfTypedText) {
    const auto path = open(twoSpinners);
    type("inspector/frameRate", "0");
    type("inspector/fixedRate", "25");
    click("inspector/room");
    type("inspector/roomMin", "20");
    EXPECT_EQ(document().settings().frameRate, 60);
    EXPECT_EQ(document().settings().fixedRate, 25);
    EXPECT_EQ(document().settings().room.value_or(Room{}).max.x, 20);

    auto& description = part<QLineEdit>("inspector/description");
    QTest::mouseClick(&description, Qt::LeftButton);
    QTest::keyClicks(&description, "Watch the door");
    press(QKeySequence::Save);
    EXPECT_THAT(readBytes(path), HasSubstr("Watch the door"));
}

TEST_F(InspectorTest, ListsWhoRefersToTheSelectedObjectAndGoesThere) {
    open(R"json("prefabs": {
        "Shot": [{"id": "shot", "components": [{"type": "Rules", "rules": [{"on": "init", "do": "remove", "target": "door"}]}]}],
        "House": [{"id": "door", "components": [{"type": "Rules", "rules": [{"on": "init", "do": "remove", "target": "door"}]}]}]},
      "objects": [{"id": "door"}, {"id": "key", "components": [{"type": "Script", "source": "-- 'door'\nfunction init() world.find('door') end"},
        {"type": "Rules", "rules": [{"on": "init", "do": "enable"}, {"on": "init", "do": "toggle", "target": "door"}]}]}])json");
    selection().select("door");
    auto& list = part<QListWidget>("referrers");
    ASSERT_THAT(rowsOf(list),
                ElementsAre("key: rule 1, target", "key: script, line 2", "shot (prefab Shot): rule 0, target"));
    clickRow(list, 0);
    EXPECT_EQ(selection().current(), "key");
    EXPECT_EQ(part<QListWidget>("ruleList").currentRow(), 1);
}

TEST_F(InspectorTest, ShowsTheMomentOfARunWithWhatTheLastStepChanged) {
    open(R"json("objects": [{"id": "a", "components": [{"type": "Spin", "speed": 60}, {"type": "Script", "source":
        "function update(self) self.n = world.frame() self.same = 1 if self.n == 3 then self.object:remove() end end"}]}])json");
    const std::string original = savedText();
    const auto fieldN = [&] { return textIn("Script/n"); };
    selection().select("a");
    for (int frame = 0; frame <= 2; ++frame) {
        press(Qt::Key_F10);
    }
    EXPECT_EQ(fieldN(), "2");
    EXPECT_TRUE(isMarkedChanged("Script/n"));
    EXPECT_FALSE(isMarkedChanged("Script/same"));
    EXPECT_TRUE(isMarkedChanged("Transform/rotation"));
    EXPECT_FALSE(isMarkedChanged("Transform/position"));
    type("Spin/speed", "60");
    EXPECT_EQ(savedText(), original);

    shown("inspector").setFocus();
    press(Qt::Key_F10);
    EXPECT_EQ(part<QLabel>("objectState").text(), "Deleted");
    EXPECT_EQ(fieldN(), "3");
    press(Qt::SHIFT | Qt::Key_F10);
    press(Qt::SHIFT | Qt::Key_F10);
    EXPECT_EQ(part<QLabel>("objectState").text(), "Alive");
    EXPECT_EQ(fieldN(), "1");
    EXPECT_NEAR(std::stod(textIn("Transform/rotation", 1)), 1, 1e-3);

    auto& views = part<QTabBar>("inspectorViews");
    QTest::mouseClick(&views, Qt::LeftButton, {}, views.tabRect(1).center());
    type("Spin/speed", "5");
    EXPECT_EQ(propertyOf("a", 0, "speed"), Value(5));
}

TEST_F(InspectorTest, DisablingWhilePausedIsADeferredRequest) {
    open(twoSpinners);
    selection().select("a");
    press(Qt::Key_F10);
    click("requestToggle");
    EXPECT_EQ(part<QLabel>("objectState").text(), "Alive");
    press(Qt::Key_F10);
    EXPECT_EQ(part<QLabel>("objectState").text(), "Disabled");
    EXPECT_TRUE(isMarkedChanged("inspector/enabled"));
    EXPECT_FALSE(document().isModified());
}

} // namespace
} // namespace fw::test
