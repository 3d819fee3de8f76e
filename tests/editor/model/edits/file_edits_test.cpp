#include "editor/model/base/qt_text.h"
#include "editor/model/edits/drag_and_drop.h"
#include "editor/model/edits/file_edits.h"
#include "editor/model/edits/prefab_edits.h"
#include "tests/editor/support/inspector_fixture.h"

namespace fw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class FileEdits : public InspectorTest {
protected:
    [[nodiscard]] QString fileAt(const char* path) { return pathText(document().folder() / path); }

    [[nodiscard]] DVec3 placeOf(const ObjectId& id) { return document().worldMatrix(id)[3]; }

    /// Makes a prefab of the objects, and places another instance at the top level.
    [[nodiscard]] ObjectId placedPrefabOf(const std::vector<ObjectId>& ids, DVec3 position) {
        EXPECT_TRUE(makePrefab(document(), ids, "Made"));
        EXPECT_TRUE(placeInstance(document(), "Made", {}, position));
        return selection().current();
    }
};

TEST_F(FileEdits, APrefabFileThatIsMadeInOneSceneBringsWhatItNestsToAnother) {
    open(R"("prefabs": {"Wheel": [{"id": "wheel"}], "Unused": [{"id": "unused"}]}, "objects": [
        {"id": "cart", "tags": ["vehicle"], "persistent": true}, {"id": "front", "parent": "cart", "prefab": "Wheel"}])");
    ASSERT_TRUE(makePrefabFile(document(), {"cart"}, fileAt("Cart.json")));
    EXPECT_EQ(document().undoStack().count(), 1);
    EXPECT_TRUE(document().authored("cart")->persistent);
    EXPECT_FALSE(makePrefabFile(document(), {"cart"}, fileAt("Cart.json")));
    const QString cart = fileAt("Cart.json");
    trigger("save");
    EXPECT_FALSE(document().isModified());

    openScene(R"({"format": "framewalk-scene", "version": 1, "objects": []})", "other.json");
    ASSERT_TRUE(placeFiles(document(), {cart, cart}));
    ASSERT_EQ(selection().ids().size(), 2);
    EXPECT_NE(document().find(selection().current() + "/front"), nullptr);
    EXPECT_THAT(document().find(selection().current())->tags, ElementsAre("vehicle"));
    EXPECT_FALSE(document().find(selection().current())->persistent);
    EXPECT_EQ(document().prefabs().size(), 2);
    document().undoStack().undo();
    EXPECT_THAT(document().prefabs(), IsEmpty());
}

TEST_F(FileEdits, AnImageIsPlacedInItsProportionsAndABadFileChangesNothing) {
    open(R"("objects": [{"id": "a", "components": [{"type": "Mesh", "file": "old.glb", "part": 2}]}, {"id": "b"}])");
    ASSERT_TRUE(QImage(64, 16, QImage::Format_RGB32).save(fileAt("wide sign.png")));
    folder.write("broken.json", R"({"format": "framewalk-prefab", "version": 1, "objects": [)");
    EXPECT_FALSE(placeFiles(document(), {fileAt("wide sign.png"), fileAt("broken.json")}));
    EXPECT_FALSE(assignFile(document(), {"a"}, fileAt("broken.json")));
    EXPECT_EQ(document().objectCount(), 2);

    ASSERT_TRUE(placeFiles(document(), {fileAt("wide sign.png")}));
    EXPECT_THAT(selection().current(), testing::StartsWith("wide-sign-"));
    EXPECT_EQ(propertyOf(selection().current(), 0, "size"), Value(DVec3(4, 1, 1)));
    ASSERT_TRUE(assignFile(document(), {"a", "b"}, fileAt("new.glb")));
    for (const char* id : {"a", "b"}) {
        EXPECT_EQ(document().find(id)->components.at(0).properties, (Fields{{"file", FilePath{"new.glb"}}}));
    }
    EXPECT_EQ(document().undoStack().count(), 2);
}

TEST_F(FileEdits, APrefabOfSeveralObjectsStandsOnTheFloorWhereItIsPlaced) {
    open(
        R"("objects": [{"id": "leg", "position": [10, 0.5, 4], "components": [{"type": "Mesh", "size": [0.2, 1, 0.2]}]},
        {"id": "top", "position": [11, 1.05, 4], "components": [{"type": "Mesh", "size": [4, 0.1, 2]}]},
        {"id": "lamp", "position": [30, 9, 0], "components": [{"type": "Light"}]}])");
    const ObjectId placed = placedPrefabOf({"leg", "top", "lamp"}, DVec3(0));
    EXPECT_EQ(placeOf(placed + "/leg"), DVec3(-1, 0.5, 0));
    EXPECT_EQ(placeOf(placed + "/top"), DVec3(0, 1.05, 0));
    EXPECT_EQ(placeOf(document().root().children.front()->object.id + "/leg"), DVec3(10, 0.5, 4));
}

TEST_F(FileEdits, OneObjectsTurnedParentDoesNotTurnThePrefab) {
    open(R"("objects": [{"id": "ramp", "rotation": [0, 0, 90], "scale": [2, 2, 2]},
        {"id": "ball", "parent": "ramp", "position": [0.5, 0, 0], "rotation": [0, 0, 45], "components": [{"type": "Mesh", "shape": "sphere"}]},
        {"id": "box", "position": [4, 0.5, 0], "components": [{"type": "Mesh"}]}])");
    const ObjectId placed = placedPrefabOf({"ball", "box"}, DVec3(1.75, 0, 0));
    EXPECT_EQ(placeOf(placed + "/box"), DVec3(4, 0.5, 0));
    EXPECT_EQ(document().find(placed + "/box")->transform.rotation, DVec3(0));
}

TEST_F(FileEdits, APrefabOfSpritesHasItsOriginInTheirMiddle) {
    open(R"("objects": [
        {"id": "a", "position": [0, 4, 0], "components": [{"type": "Mesh", "shape": "quad"}]},
        {"id": "b", "position": [0, 6, 0], "components": [{"type": "Mesh", "shape": "quad"}]}])");
    Settings flat = document().settings();
    flat.flat = true;
    document().setSettings("Set 2D", flat);
    EXPECT_EQ(placeOf(placedPrefabOf({"a", "b"}, DVec3(0)) + "/b"), DVec3(0, 1, 0));
}

TEST_F(FileEdits, AVariantSaysWhatItIsAVariantOf) {
    open(R"("prefabs": {"Coin": [{"id": "coin"}]}, "objects": [])");
    ASSERT_TRUE(makeVariant(document(), "Coin"));
    ASSERT_TRUE(placeInstance(document(), "Coin Variant"));
    EXPECT_EQ(part<QLabel>("variantOf").text(), "Variant of Coin");
    const auto& list = child<QListWidget>("prefabList");
    EXPECT_THAT(list.item(1)->toolTip().toStdString(), HasSubstr("Variant of Coin"));
    EXPECT_NE(list.item(1)->icon().pixmap(32).toImage(), list.item(0)->icon().pixmap(32).toImage());
    document().setScope("Coin Variant");
    EXPECT_THAT(part<QLabel>("scopeBanner").text().toStdString(), HasSubstr("Variant of Coin"));
}

} // namespace
} // namespace fw::test
