#include "core/components/camera.h"
#include "core/components/hitbox.h"
#include "core/components/mesh.h"
#include "core/components/probe.h"
#include "tests/serialization/import/import_test.h"

namespace fw::test {
namespace {

using GameMakerImport = ImportTest;
const std::string cave = "gamemaker/rooms/rm_cave/rm_cave.yy";

TEST_F(GameMakerImport, PutsInstancesFirstInCreationOrder) {
    open(cave);
    EXPECT_THAT(ids(), ElementsAre("inst_rock", "inst_hidden", "inst_bat", "view0", "view2", "Walls", "Sky"));
    EXPECT_THAT(warningText(), IsEmpty());
    EXPECT_EQ(world->nameOf(world->findById("inst_bat")), "obj_bat");
    EXPECT_EQ(object("inst_bat").transform(), (Transform{{40, -30, 0}, {0, 0, 90}, {-2, 1, 1}}));
    EXPECT_FALSE(object("inst_rock").isEnabled());
    EXPECT_TRUE(world->settings().flat);
    EXPECT_EQ(world->settings().frameRate, 30);
    EXPECT_EQ(world->settings().room, (Room{{0, -120, -1}, {320, 0, 1}, {}}));
    EXPECT_THAT(imported.report, Contains("Path layers left out: 1"));
}

TEST_F(GameMakerImport, DrawsSpritesAboutTheirOriginInLayerOrder) {
    open(cave);
    const auto& bat = get<Mesh>("inst_bat");
    EXPECT_EQ(bat.texture.path, "gamemaker/sprites/spr_bat/up.png");
    EXPECT_EQ(bat.size, Vec3(16, 8, 1));
    EXPECT_EQ(Vec2(bat.offset), Vec2(4, 4));
    EXPECT_EQ(bat.color.hex(), "#ff0000");
    EXPECT_TRUE(bat.visible);
    EXPECT_GT(get<Mesh>("inst_hidden").offset.z, bat.offset.z);
    EXPECT_LT(get<Mesh>("Sky").offset.z, bat.offset.z);
    EXPECT_EQ(get<Mesh>("Sky").color.hex(), "#000040");

    EXPECT_TRUE(object("inst_hidden").isEnabled());
    EXPECT_FALSE(get<Mesh>("inst_hidden").visible);
    EXPECT_FALSE(get<Probe>("inst_hidden").calls.has(Callback::Draw));
}

TEST_F(GameMakerImport, MakesATileLayerOneObject) {
    open(cave);
    EXPECT_EQ(get<Mesh>("Walls").tiles, "8 8; 1*3; 1 . 1xr");
    EXPECT_EQ(get<Mesh>("Walls").size, Vec3(24, 16, 1));
    edit(cave, "[-4, 1,", "[-2, 1,");
    open(cave);
    EXPECT_THAT(imported.report, Contains(HasSubstr("Tile layers left out")));
}

TEST_F(GameMakerImport, RepeatsATiledBackgroundAcrossTheRoom) {
    edit(cave, R"("spriteId": null)", R"("spriteId": {"path": "sprites/spr_bat/spr_bat.yy"}, "htiled": true, "x": 20)");
    open(cave);
    const auto& sky = get<Mesh>("Sky");
    EXPECT_EQ(sky.tiles, "16 8; 0*21");
    EXPECT_EQ(object("Sky").position().x + sky.offset.x - sky.size.x / 2, -12);
}

TEST_F(GameMakerImport, KeepsTheBordersOfAScaledNineSlice) {
    edit("gamemaker/sprites/spr_bat/spr_bat.yy", R"("origin": 4)",
         R"("nineSlice": {"enabled": true, "left": 3, "bottom": 2})");
    open(cave);
    EXPECT_EQ(get<Mesh>("inst_bat").tiles, "slices 3 0 0 2 32 8");
    EXPECT_EQ(get<Mesh>("inst_hidden").tiles, "");
}

TEST_F(GameMakerImport, TakesMasksAsInclusiveAndEventsFromParents) {
    open(cave);
    const auto& rock = get<Hitbox>("inst_rock");
    EXPECT_EQ(rock.size, Vec3(10, 6, 1));
    EXPECT_EQ(rock.offset, Vec3(3, 4, 0));
    EXPECT_TRUE(rock.solid);
    EXPECT_FALSE(get<Hitbox>("inst_bat").solid);
    using enum Callback;
    EXPECT_EQ(get<Probe>("inst_bat").calls, (CallbackSet{Init, Update, OnCollision, EndStep, Draw}));
    EXPECT_EQ(object("inst_rock").find<Probe>(), nullptr);
}

TEST_F(GameMakerImport, MakesCamerasOfTheViewsThatCount) {
    open(cave);
    EXPECT_EQ(get<Camera>("view2").projection, Projection::Orthographic);
    EXPECT_EQ(get<Camera>("view2").size, 120);
    EXPECT_EQ(get<Camera>("view2").viewport, Vec4(0.5, 0, 0.5, 1));
    EXPECT_EQ(Vec2(object("view2").position()), Vec2(240, -60));
    open("gamemaker/rooms/rm_blank/rm_blank.yy");
    EXPECT_THAT(ids(), IsEmpty());
}

TEST_F(GameMakerImport, GoesOnWithoutMissingResources) {
    std::filesystem::remove(folder.path() / "gamemaker/sprites/spr_bat/up.png");
    std::filesystem::remove_all(folder.path() / "gamemaker/objects/obj_rock");
    edit("gamemaker/objects/obj_actor/obj_actor.yy", "null", R"({"path": "objects/obj_bat/obj_bat.yy"})");
    open(cave);
    EXPECT_EQ(get<Mesh>("inst_rock").color.hex(), "#ff00ff");
    EXPECT_THAT(warningText(), HasSubstr("obj_rock.yy"));
    EXPECT_THAT(warningText(), HasSubstr("up.png"));
    EXPECT_EQ(imported.warnings.size(), 2);
}

TEST_F(GameMakerImport, LeavesOutAPathWithAZeroCharacter) {
    edit("gamemaker/sprites/spr_bat/spr_bat.yy", R"("up")", R"("up.png\u0000")");
    open(cave);
    EXPECT_THAT(imported.report, Contains(HasSubstr("Mesh.texture")));
}

TEST_F(GameMakerImport, RefusesDamageAndTheOldFormat) {
    edit(cave, R"("x": 40)", R"("x": "far")");
    EXPECT_THAT(errorOf(cave), HasSubstr("expected a number for \"x\""));
    folder.write("old.yy", R"({"modelName": "GMRoom", "roomSettings": {}})");
    EXPECT_THAT(errorOf("old.yy"), HasSubstr("before GameMaker 2.3"));
}

TEST_F(GameMakerImport, ShowsABackgroundWithAMissingSpriteAsAPlaceholder) {
    edit(cave, R"("spriteId": null)", R"("spriteId": {"path": "sprites/gone/gone.yy"})");
    open(cave);
    EXPECT_EQ(get<Mesh>("Sky").color.hex(), "#ff00ff");
    EXPECT_THAT(warningText(), HasSubstr("gone.yy"));
}

} // namespace
} // namespace fw::test
