#include "core/world/engine_profile.h"
#include "editor/panels/viewport/legend_strip.h"
#include "editor/panels/viewport/tags.h"
#include "render/draw_moment.h"
#include "tests/editor/panels/viewport/viewport_test.h"

namespace fw::test {
namespace {

using testing::UnorderedElementsAre;

class ViewportPlaying : public ViewportTest {
protected:
    /// As `asker > text`.
    [[nodiscard]] std::vector<std::string> tags() {
        std::vector<std::string> texts;
        const gfx::RenderScene& renderScene = viewport().renderScene();
        for (const gfx::Tag& tag : gfx::tagsOf(session(), renderScene, selection())) {
            texts.push_back((tag.asker == gfx::noRenderable ? "" : renderScene[tag.asker].id + " > ") +
                            tag.text.toStdString());
        }
        return texts;
    }

    [[nodiscard]] int countOf(ShownState state, Vec3 point) {
        return countNear(point, stateColor(services().theme, state), 60);
    }

    void stepTo(FrameNumber frame) {
        while (!session().isActive() || session().moment()->position().frame < frame) {
            session().step(Step::Frame);
        }
    }
};

const std::string threeRequests = R"("settings": {"flat": true},
    "prefabs": {"Coin": [{"id": "coin"}, {"id": "face", "parent": "coin", "components": [{"type": "Mesh", "color": "#0000ff"}]}]},
    "objects": [{"id": "door", "position": [-4, 0, 0], "components": [{"type": "Mesh", "color": "#0000ff"}]},
        {"id": "crate", "position": [4, 0, 0], "components": [{"type": "Mesh", "color": "#0000ff"}]},
        {"id": "wizard", "position": [0, 3, 0], "components": [{"type": "Mesh"}, {"type": "Rules", "rules": [
            {"on": "update", "if": {"frame": 1}, "do": "spawn", "prefab": "Coin"},
            {"on": "update", "if": {"frame": 1}, "do": "disable", "target": "door"},
            {"on": "update", "if": {"frame": 1}, "do": "remove", "target": "crate"}]}]}])";

TEST_F(ViewportPlaying, TagsSayWhoAskedForWhatAndWhatTheLastStepDid) {
    show(threeRequests);
    EXPECT_FALSE(child<gfx::LegendStrip>().isVisible());
    stepTo(0);
    EXPECT_TRUE(child<gfx::LegendStrip>().isVisible());
    EXPECT_THAT(tags(), testing::IsEmpty());
    stepTo(1);
    EXPECT_THAT(tags(), UnorderedElementsAre("wizard > Coin#1: will spawn", "wizard > door: will be disabled",
                                             "wizard > crate: deleted"));
    stepTo(2);
    EXPECT_THAT(tags(), UnorderedElementsAre("wizard > Coin#1: spawned", "wizard > door: disabled"));
    stepTo(3);
    EXPECT_THAT(tags(), testing::IsEmpty());
}

TEST_F(ViewportPlaying, EachStateHasItsLookForwardsAndBack) {
    show(threeRequests);
    trigger("showRequests");
    const Vec3 door(-4, 0.3F, 0);
    const Vec3 coin(0.2F, 0.3F, 0);
    const Vec3 crate(4, 0.4F, 0);
    stepTo(1);
    const QImage frameOne = screen();
    EXPECT_GT(countOf(ShownState::PendingSpawn, coin), 30);
    EXPECT_GT(countOf(ShownState::AboutToChange, door), 30);
    EXPECT_GT(countOf(ShownState::JustDeleted, crate), 30);
    EXPECT_EQ(hueAt(door), "b");

    stepTo(2);
    EXPECT_EQ(hueAt(coin), "b");
    EXPECT_EQ(hueAt(door), "");
    EXPECT_EQ(countOf(ShownState::AboutToChange, door) + countOf(ShownState::JustDeleted, crate), 0);

    session().step(Step::Frame, Direction::Backward);
    EXPECT_EQ(screen(), frameOne);
    while (session().moment()->span().phase != idOf(Phase::Update)) {
        session().step(Step::Phase, Direction::Backward);
    }
    EXPECT_EQ(colorAt(pixelOf({4, 0, 0})), stateColor(services().theme, ShownState::Marked)) << "its cross";

    session().stop();
    EXPECT_EQ(hueAt(crate), "b");
    EXPECT_EQ(hueAt(coin), "");
}

const std::string splitScreen = R"("objects": [
    {"id": "left", "position": [-9, 0, 3], "components": [{"type": "Camera", "viewport": [0, 0, 0.5, 1]}]},
    {"id": "right", "position": [9, 0, 3], "components": [{"type": "Camera", "viewport": [0.5, 0, 0.5, 1]}]},
    {"id": "red", "position": [-9, 0, 0], "components": [{"type": "Culling"}, {"type": "Mesh", "color": "#ff0000"}]},
    {"id": "green", "position": [9, 0, 0], "components": [{"type": "Mesh", "color": "#00ff00"}]},
    {"id": "unseen", "position": [0, 0, 3], "components": [{"type": "Culling"}, {"type": "Mesh", "color": "#00ff00"}]}])";

TEST_F(ViewportPlaying, CamerasSplitTheScreenJustAsInARenderedImage) {
    show(splitScreen);
    tap(Qt::Key_G);
    trigger("showLegend");
    const QRect game = viewport().gameScreen().toRect();
    const QImage edited = screen().copy(game);
    EXPECT_EQ(hueOf(edited.pixelColor(game.width() / 4, game.height() / 2)), "r");
    EXPECT_EQ(hueOf(edited.pixelColor(game.width() * 3 / 4, game.height() / 2)), "g");

    stepTo(1);
    const QRect played = viewport().gameScreen().toRect();
    const auto snapshot =
        gfx::drawMoment(*session().moment(), session().player()->setup(), document().registry(), played.size());
    ASSERT_TRUE(snapshot);
    const QImage shown = screen().copy(played);
    int different = 0;
    for (int index = 0; index < shown.width() * shown.height(); index += 7) {
        const QPoint pixel(index % shown.width(), index / shown.width());
        different += shown.pixel(pixel) == snapshot->image.pixel(pixel) ? 0 : 1;
    }
    EXPECT_LT(different, 20);
    click(played.topLeft() + QPointF(played.width() * 0.75, played.height() * 0.5));
    EXPECT_EQ(selection().current(), "green");
}

TEST_F(ViewportPlaying, WhatEveryCameraCulledIsAGhost) {
    show(splitScreen);
    EXPECT_EQ(hueAt({0, 0.5F, 3}), "g");
    stepTo(1);
    EXPECT_NE(hueAt({0, 0.5F, 3}), "g");
    EXPECT_GT(countOf(ShownState::Culled, {0, 0, 3}), 10);
    EXPECT_EQ(hueAt({-9, 0.5F, 0}), "r");
    selection().select("red");
    EXPECT_THAT(tags(), UnorderedElementsAre("red: culled for right"));
}

TEST_F(ViewportPlaying, APutBackShowsWhereTheObjectHadGotTo) {
    show(R"("settings": {"flat": true}, "objects": [
        {"id": "wall", "position": [3, 0, 0], "components": [{"type": "Mesh"}, {"type": "Hitbox", "solid": true}]},
        {"id": "runner", "components": [{"type": "Mesh"}, {"type": "Hitbox"}, {"type": "Mover", "velocityPerFrame": [2.5, 0, 0]},
                                        {"type": "Probe", "calls": ["onCollision"]}]}])");
    stepTo(1);
    const QColor amber = services().theme.colors().warning;
    EXPECT_GT(countNear({1.25F, 0, 0}, amber, 20), 30);
    trigger("showPutBacks");
    EXPECT_EQ(countNear({1.25F, 0, 0}, amber, 20), 0);
}

TEST_F(ViewportPlaying, ShowsWhatAScriptDrawsInTheFrameThatItDoes) {
    folder.write("sketch.lua", R"(function draw(self)
        if world.frame() ~= 1 then return end
        world.drawLine({-3, 1, 0}, {-2, 1, 0}, "#ffff00")
        world.drawSphere({0, 1, 0}, 0.4, "#ffff00")
        world.drawText({3, 1, 0}, "HELLO", "#ffff00")
    end)");
    show(R"("settings": {"flat": true}, "objects": [{"id": "artist", "components": [
        {"type": "Mesh", "size": [8, 1, 1]}, {"type": "Script", "file": "sketch.lua"}]}])");
    for (const FrameNumber frame : {1, 2}) {
        stepTo(frame);
        for (const float x : {-2.5F, 0.0F, 3.0F}) {
            EXPECT_EQ(countNear({x, 1, 0}, Qt::yellow, 45) > 10, frame == 1) << x << " in frame " << frame;
        }
    }
}

TEST_F(ViewportPlaying, WhilePlayingKeysAndClicksGoToTheGameAndNotTheEditor) {
    show(splitScreen);
    selection().select("green");
    tap(Qt::Key_G);
    session().play();
    for (const Qt::Key code : {Qt::Key_G, Qt::Key_E, Qt::Key_Delete, Qt::Key_Tab, Qt::Key_Left}) {
        tap(code);
    }
    const QRectF game = viewport().gameScreen();
    click(game.topLeft() + QPointF(game.width() * 0.25, game.height() * 0.5));
    key(QTest::Press, Qt::Key_Space);
    viewport().clearFocus();
    session().step(Step::Frame);

    std::string keys;
    std::vector<MouseInput> buttons;
    for (const RecordedInput& entry : session().player()->setup().recording) {
        EXPECT_FALSE(std::holds_alternative<Action>(entry.input));
        if (const auto* input = std::get_if<KeyInput>(&entry.input)) {
            keys += (input->down ? "+" : "-") + input->key;
        } else if (const auto* button = std::get_if<MouseInput>(&entry.input)) {
            buttons.push_back(*button);
        }
    }
    EXPECT_EQ(keys, "+G-G+E-E+Del-Del+Tab-Tab+Left-Left+Space-Space");
    ASSERT_EQ(buttons.size(), 2U);
    EXPECT_NEAR(buttons[0].at.x, 0.25, 0.01);
    EXPECT_NEAR(buttons[0].at.y, 0.5, 0.01);
    EXPECT_TRUE(viewport().options().gameCameras);
    EXPECT_EQ(viewport().options().tool, gfx::Tool::Move);
    EXPECT_EQ(selection().current(), "green");
}

} // namespace
} // namespace fw::test
