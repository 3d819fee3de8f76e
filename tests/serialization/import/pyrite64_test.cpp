#include "core/components/camera.h"
#include "core/components/culling.h"
#include "core/components/light.h"
#include "core/components/mesh.h"
#include "core/components/probe.h"
#include "core/physics/collider.h"
#include "core/physics/rigid_body.h"
#include "tests/serialization/import/import_test.h"

namespace fw::test {
namespace {

using Pyrite64Import = ImportTest;
const std::string pit = "pyrite64/data/scenes/2/scene.json";
const std::string cart = "pyrite64/assets/Cart.prefab";

TEST_F(Pyrite64Import, KeepsTheHierarchyAndWorldTransformsInMetres) {
    std::filesystem::remove(folder.path() / "pyrite64/project.p64proj");
    open(pit);
    EXPECT_THAT(ids(), ElementsAre("Eye", "Sun", "Ground", "Post", "Cart", "Lamp", "Flag", "Cart-2", "Lamp-2"));
    EXPECT_THAT(warningText(), IsEmpty());
    EXPECT_EQ(world->settings().fixedRate, 100);
    EXPECT_EQ(world->settings().gravity, DVec3(0, -2, 0));
    EXPECT_FALSE(object("Post").isEnabled());
    // It is turned within an unevenly scaled parent, and must not shear.
    const Mat4 post = object("Post").worldMatrix();
    EXPECT_THAT(post[3], IsNear(2, 0, 0));
    EXPECT_THAT(post[0], IsNear(0.70711, 0, -0.70711));
    EXPECT_THAT(post[2], IsNear(0.70711, 0, 0.70711));
}

TEST_F(Pyrite64Import, ConvertsComponents) {
    open(pit);
    const auto& camera = get<Camera>("Eye");
    EXPECT_THAT(Vec3(camera.fovDegrees, camera.nearPlane, camera.farPlane), IsNear(70, 0.5, 100));
    EXPECT_EQ(camera.viewport, Vec4(0.5, 0, 0.5, 1));
    EXPECT_EQ(get<Light>("Sun").color.hex(), "#ff8000");
    EXPECT_THAT(-object("Sun").worldMatrix()[2], IsNear(0, -1, 0));

    EXPECT_EQ(object("Ground").componentType(0).name, "Culling");
    EXPECT_EQ(get<Culling>("Ground").radius, 16);
    EXPECT_EQ(get<Mesh>("Ground").file.path, "pyrite64/assets/props/slabs.glb");
    EXPECT_THAT(get<Mesh>("Ground").size * object("Ground").scale(), IsNear(4, 0.5, 1));
    EXPECT_EQ(get<Mesh>("Ground").part, 2);
    EXPECT_EQ(get<Collider>("Ground").part, 0);
    EXPECT_EQ(get<Collider>("Cart").shape, ColliderShape::Capsule);
    EXPECT_THAT(get<Collider>("Cart").size, IsNear(0.4, 1.2, 0.4));
    EXPECT_EQ(get<RigidBody>("Cart").mass, 3);
    EXPECT_EQ(get<RigidBody>("Cart").turnAxes, Vec3(0, 1, 1));

    world->runThrough(60);
    EXPECT_LT(object("Cart").worldPosition().y, 1.5);
}

TEST_F(Pyrite64Import, AppliesPrefabsAndOverrides) {
    open(pit);
    EXPECT_THAT(object("Cart").worldPosition(), IsNear(0, 2, 0));
    EXPECT_THAT(object("Cart-2").worldPosition(), IsNear(1, 0, 0));
    EXPECT_THAT(object("Lamp").worldPosition(), IsNear(0, 4, 0));
    EXPECT_THAT(object("Flag").worldPosition(), IsNear(0, 6, 0));
    EXPECT_EQ(get<Light>("Lamp").color.hex(), "#00ff00");
    EXPECT_EQ(get<Light>("Lamp-2").color.hex(), "#ffffff");
    EXPECT_EQ(get<RigidBody>("Cart").friction, 0.25);
    EXPECT_EQ(get<Collider>("Cart-2").friction, 0.8F);
    EXPECT_EQ(imported.scene.prefabs.at(0).objects.size(), 2);
}

TEST_F(Pyrite64Import, LeavesOutChildrenOfAnEarlyPrefab) {
    edit(cart, R"("name")", R"("id": 4, "name")");
    open(pit);
    EXPECT_THAT(ids(), testing::Not(Contains("Lamp")));
    EXPECT_THAT(imported.report, Contains(HasSubstr("never loads: 2")));
}

TEST_F(Pyrite64Import, TakesVersion2AsMetres) {
    open("pyrite64/data/scenes/10/scene.json");
    EXPECT_THAT(object("Slab").worldPosition(), IsNear(1.5, 0, 0));
    EXPECT_EQ(get<Mesh>("Slab").size, Vec3(1));
    EXPECT_EQ(object("Slab").find<Camera>(), nullptr);
    EXPECT_THAT(imported.report, Contains(HasSubstr("Switched-off Camera")));
}

TEST_F(Pyrite64Import, GivesAProbeTheCallbacksOfItsScript) {
    open(pit);
    EXPECT_EQ(get<Probe>("Cart").calls, Probe().calls);
    folder.write("pyrite64/src/user/Cart.cpp", "namespace P64::Script::C0FFEE0000000001 {\n"
                                               "void initDelete(Object&) {}\nvoid  fixedUpdate (Object&) {}\n}");
    open(pit);
    EXPECT_EQ(get<Probe>("Cart").calls, (CallbackSet{Callback::Init, Callback::FixedUpdate, Callback::Destroy}));
}

TEST_F(Pyrite64Import, KeepsWhatItCannotConvert) {
    open(pit);
    EXPECT_THAT(sceneText(imported.scene, registry), HasSubstr(R"("audioUUID": 18446744073709551615)"));
    EXPECT_THAT(imported.report, Contains("Audio components kept as unknown components: 1"));
}

TEST_F(Pyrite64Import, CountsDataThatASceneCouldNotHold) {
    const std::string original = readBytes(folder.path() / pit);
    for (const std::string& data :
         {std::string(R"("loop": 1)"), R"("deep": )" + std::string(150, '[') + std::string(150, ']')}) {
        folder.write(pit, original);
        edit(pit, R"("audioUUID")", data + R"(, "audioUUID")");
        open(pit);
        EXPECT_THAT(imported.report, Contains(HasSubstr("Data of components left out")));
    }
}

TEST_F(Pyrite64Import, ShowsPlaceholdersForMissingAssets) {
    std::filesystem::remove_all(folder.path() / "pyrite64/assets");
    open(pit);
    EXPECT_EQ(get<Mesh>("Ground").color.hex(), "#ff00ff");
    EXPECT_EQ(get<Mesh>("Cart").color.hex(), "#ff00ff");
    EXPECT_THAT(object("Cart").worldPosition(), IsNear(0, 2, 0));
    EXPECT_THAT(warningText(), HasSubstr("no model under assets/ has the uuid 18446744073709551557"));
    EXPECT_THAT(warningText(), HasSubstr("no prefab under assets/ has the uuid 9007199254740993"));
}

TEST_F(Pyrite64Import, RefusesDamage) {
    edit(cart, R"("name": "Lamp")", R"("uuidPrefab": 9007199254740993)");
    EXPECT_THAT(errorOf(pit), HasSubstr("does a prefab contain itself?"));
    edit(pit, "[0, 100, 400]", "[0, 100]");
    EXPECT_THAT(errorOf(pit), testing::ContainsRegex("scene.json:[0-9]+:[0-9]+: expected 3 numbers for \"pos\""));
}

TEST_F(Pyrite64Import, AMeshFilterIsARegularExpression) {
    const std::string original = readBytes(folder.path() / pit);
    const auto groundWith = [&](const std::string& filter) {
        folder.write(pit, original);
        edit(pit, "^ro+f@st", filter);
        open(pit);
        return std::ranges::find(imported.scene.objects, "Ground", &SceneObject::id)->components;
    };
    const auto roof = groundWith("^ro+f@st");
    const auto whole = groundWith("");
    const auto none = groundWith("cellar");
    ASSERT_TRUE(roof != whole && roof != none && whole != none);
    for (const char* filter : {"oof@", R"(^r\\w+\\d?@[p-t]x?t.*$)", "^(roof|attic)@", "ro{2}f"}) {
        EXPECT_TRUE(groundWith(filter) == roof) << filter;
    }
    for (const char* filter : {"^oof", "roof$", "roof[^@]", "(((.*)*)*)*(((.*)*)*)*!"}) {
        EXPECT_TRUE(groundWith(filter) == none) << filter;
    }
    EXPECT_TRUE(groundWith("(roof") == whole);
    EXPECT_THAT(warningText(), HasSubstr(R"(the mesh filter "(roof" is ignored: missing ))"));
}

TEST_F(Pyrite64Import, CountsAPrefabWhoseRootNamesAnother) {
    open(pit);
    EXPECT_THAT(imported.report, testing::Not(Contains(HasSubstr("names another prefab"))));
    folder.write(cart + "-base.prefab", R"({"uuid": 77, "obj": {"name": "Base"}})");
    edit(cart, R"("name")", R"("uuidPrefab": 77, "name")");
    open(pit);
    EXPECT_THAT(imported.report, Contains(HasSubstr("names another prefab")));
}

} // namespace
} // namespace fw::test
