// What the viewport shows of another engine's trace.

#include "editor/panels/viewport/icons.h"
#include "render/canvas.h"
#include "tests/editor/panels/viewport/viewport_test.h"

namespace fw::test {
namespace {

using testing::ElementsAre;

class TracedShapes : public ViewportTest {
protected:
    /// The right half of `sheet.png` is red and green above blue and nothing. Its left half is magenta.
    TracedShapes() {
        QImage sheet(32, 16, QImage::Format_ARGB32);
        const std::array<QRgb, 4> quarters{0xffff0000, 0xff00ff00, 0xff0000ff, 0x00000000};
        for (int index = 0; index < 32 * 16; ++index) {
            const int x = index % 32;
            const int y = index / 32;
            sheet.setPixel(x, y, x < 16 ? 0xffff00ff : quarters.at(static_cast<std::size_t>(y / 8 * 2 + x / 8 - 2)));
        }
        std::filesystem::create_directories(folder.path() / "my game");
        for (const char* name : {"my game/sheet.png", "outside.png"}) {
            sheet.save(QString::fromStdString((folder.path() / name).string()));
        }
    }

    static std::string node(const std::string& id, const std::string& values, const std::string& components,
                            const std::string& parent = {}, bool canvas = true) {
        return R"({"frame": 0, "kind": "object", "object": ")" + id + R"(", "canvas": )" + (canvas ? "true" : "false") +
               R"(, "values": {)" + values + R"(}, "components": [)" + components + "]}\n" +
               R"({"frame": 0, "kind": "transition", "transition": "created", "object": ")" + id +
               (parent.empty() ? "" : R"(", "parent": ")" + parent) + "\"}\n";
    }
    static std::string sprite(const std::string& rect, const std::string& region, const std::string& more = {},
                              const std::string& file = "sheet.png") {
        return R"({"type": "Sprite", "values": {"texture": {"file": ")" + file + R"("}, "rect": {"rect": [)" + rect +
               R"(]}, "region": {"rect": [)" + region + "]}" + more + "}}";
    }
    static std::string camera(int x, int y) {
        return node("eye", R"("position": [)" + std::to_string(x) + ", " + std::to_string(y) + "]",
                    R"({"type": "Camera", "values": {"projection": "orthographic", "size": 400}})");
    }

    void open(const std::string& lines, bool flat = true) {
        const std::string head = R"({"kind": "profile", "engine": "Toy", "folder": "my game"}
{"frame": 0, "kind": "scene", "flat": )";
        ASSERT_TRUE(
            services().openers.open(folder.write("game.jsonl", head + (flat ? "true}\n" : "false}\n") + lines)));
        session().seekFrame(0);
        viewport().setFocus();
    }

    static Vec3 at(float x, float y) { return gfx::fromCanvas(Vec3(x, y, 0)); }
    /// Around that place: above left and right, then below left and right.
    std::vector<std::string> quartersAt(float x, float y) {
        return {hueAt(at(x - 25, y - 25)), hueAt(at(x + 25, y - 25)), hueAt(at(x - 25, y + 25)),
                hueAt(at(x + 25, y + 25))};
    }
    int greenNear(Vec3 point) {
        const QImage part = screen().copy(QRect(pixelOf(point).toPoint() - QPoint(3, 3), QSize(7, 7)));
        int count = 0;
        for (int index = 0; index < 49; ++index) {
            count += hueOf(part.pixelColor(index % 7, index / 7)) == "g" ? 1 : 0;
        }
        return count;
    }

    const std::string square = "-50, -50, 100, 100";
    const std::string rightHalf = "16, 0, 16, 16";
    const std::string red = "16, 0, 8, 8";
    const std::string blue = "16, 8, 8, 8";
};

TEST_F(TracedShapes, ASpritesRegionIsUprightWhereItsParentsPutIt) {
    open(camera(1000, 600) + node("Main", R"("position": [900, 500], "scale": [2, 2])", "") +
         node("Main/Hero", R"("position": [100, 10], "scale": [0.5, 0.5])", sprite(square, rightHalf), "Main"));
    EXPECT_TRUE(viewport().camera().isFlat());
    EXPECT_THAT(quartersAt(1100, 520), ElementsAre("r", "g", "b", ""));

    // The game's own screen is 400 pixels high, with the camera in its middle and Y down.
    tap(Qt::Key_G);
    const QRectF game = viewport().gameScreen();
    const auto hue = [&](qreal x, qreal y) {
        return hueOf(colorAt(game.center() + QPointF(x, y) * game.height() / 400));
    };
    EXPECT_THAT((std::vector{hue(75, -105), hue(125, -105), hue(75, -55), hue(125, -55), hue(45, -105)}),
                ElementsAre("r", "g", "b", "", ""));
}

TEST_F(TracedShapes, ASpriteTurnsClockwiseFlipsAndFollowsItsValues) {
    open(camera(0, 0) + node("turned", R"("position": [-100, 0], "rotation": [0, 0, 90])", sprite(square, rightHalf)) +
         node("flipped", R"("position": [100, 0])", sprite("50, -50, -100, 100", rightHalf, R"(, "visible": true)")) +
         R"({"frame": 1, "kind": "values", "object": "flipped", "values": {"position": [100, 100]}}
{"frame": 1, "kind": "values", "object": "flipped", "component": 0, "values": {"region": {"rect": [16, 8, 8, 8]}}}
{"frame": 2, "kind": "values", "object": "flipped", "component": 0, "values": {"visible": false}})");
    EXPECT_THAT(quartersAt(-100, 0), ElementsAre("b", "r", "", "g"));
    EXPECT_THAT(quartersAt(100, 0), ElementsAre("g", "r", "", "b"));
    session().seekFrame(1);
    EXPECT_THAT(quartersAt(100, 100), ElementsAre("b", "b", "b", "b"));
    session().seekFrame(2);
    EXPECT_THAT(quartersAt(100, 100), ElementsAre("", "", "", ""));
}

TEST_F(TracedShapes, OrderThenAgeDecideWhatIsSeenAndPicked) {
    const std::string origin = R"("position": [0, 0])";
    open(camera(0, 0) + node("Main", origin, "") +
         node("Main/front", origin, sprite(square, rightHalf, R"(, "order": 1)"), "Main") +
         node("Main/old", origin, sprite(square, red), "Main") +
         node("Main/young", origin, sprite(square, blue), "Main"));
    EXPECT_THAT(quartersAt(0, 0), ElementsAre("r", "g", "b", "b"));
    click(pixelOf(at(25, -25)));
    EXPECT_THAT(selection().ids(), ElementsAre("Main/front"));
    EXPECT_GT(countNear(at(50, 0), services().theme.colors().accent, 6), 5);
    click(pixelOf(at(25, 25)));
    EXPECT_THAT(selection().ids(), ElementsAre("Main/young"));
}

TEST_F(TracedShapes, TilesAreDrawnAndAParentWithoutAPlaceBreaksTheChain) {
    open(camera(0, 0) + node("far", R"("position": [5000, 0])", "") + node("layer", "", "", "far") +
         node("map", R"("position": [0, 0])",
              R"({"type": "Tiles", "values": {"texture": {"file": "sheet.png"}, "quads": )"
              R"([-50, -50, 50, 50, 24, 0, 8, 8,  0, 0, 50, 50, 16, 0, 8, 8]}})",
              "layer"));
    EXPECT_THAT(quartersAt(0, 0), ElementsAre("g", "", "", "r"));
}

TEST_F(TracedShapes, AnObjectIgnoresItsParentWhileItIsAtTheTopLevel) {
    open(camera(0, 0) + node("gun", R"("position": [-120, 0])", "") +
         node("shot", R"("position": [0, 0])",
              R"({"type": "Node", "values": {"topLevel": false}}, )" + sprite(square, rightHalf), "gun") +
         R"({"frame": 1, "kind": "values", "object": "shot", "component": 0, "values": {"topLevel": true}})");
    session().seekFrame(1);
    EXPECT_THAT(quartersAt(0, 0), ElementsAre("r", "g", "b", ""));
    session().seekFrame(0);
    EXPECT_THAT(quartersAt(-120, 0), ElementsAre("r", "g", "b", ""));
}

TEST_F(TracedShapes, CollisionShapesShowByDefaultAndCanBePickedOrHidden) {
    open(camera(0, 0) + node("wall", R"("position": [30, 30])",
                             R"({"type": "Outline", "values": {"points": [0, 0, 100, 0, 0, 100], "solid": true}})"));
    EXPECT_GT(greenNear(at(80, 80)), 0);
    EXPECT_EQ(greenNear(at(80, -20)), 0);
    click(pixelOf(at(50, 50)));
    EXPECT_THAT(selection().ids(), ElementsAre("wall"));
    selection().clear();
    trigger("showColliders");
    EXPECT_EQ(greenNear(at(80, 80)), 0);
    trigger("showColliders");
    session().stop();
    EXPECT_FALSE(viewport().options().shows(gfx::Overlay::Colliders));
}

TEST_F(TracedShapes, ATextureThatCannotOrMayNotBeReadGivesItsBounds) {
    folder.write("my game/art.svg", "<svg/>");
    for (const char* file : {"missing.png", "art.svg", "../outside.png"}) {
        open(camera(0, 0) + node("hero", R"("position": [0, 0])", sprite(square, red, {}, file)));
        EXPECT_THAT(quartersAt(0, 0), ElementsAre("", "", "", "")) << file;
        click(pixelOf(at(25, 25)));
        EXPECT_THAT(selection().ids(), ElementsAre("hero")) << file;
        click(pixelOf(at(75, 25)));
        EXPECT_THAT(selection().ids(), ElementsAre()) << file;
    }
}

TEST_F(TracedShapes, MalformedShapesAreLeftOutAndTheRestIsDrawn) {
    open(
        camera(0, 0) +
        node(
            "odd", R"("position": [0, 0])",
            R"({"type": "Sprite", "values": {"texture": 3, "rect": "wide", "order": {"number": "nan"}}},)"
            R"({"type": "Outline", "values": {"points": [1, "x", 1e300, 2, 3], "min": [1], "max": {}}},)"
            R"({"type": "Tiles", "values": {"texture": {"file": "sheet.png"}, "order": 1e300, "color": 7, "quads": )"
            R"([-50, -50, 1e300, 50, 16, 0, 8, 8, 0, -50, null, 50, 16, 0, 8, 8, 0, 0, 50, 50, 16, 0, 8, 8, 1, 2]}})"));
    EXPECT_THAT(quartersAt(0, 0), ElementsAre("", "", "", "r"));
}

TEST_F(TracedShapes, TheFreeViewFollowsTheGamesCameraUntilItIsMoved) {
    open(camera(0, 0) + R"({"frame": 1, "kind": "values", "object": "eye", "values": {"position": [3000, 700]}})");
    const auto offCentre = [&](Vec3 point) {
        return (pixelOf(point) - QRectF(viewport().rect()).center()).manhattanLength();
    };
    session().seekFrame(1);
    EXPECT_LT(offCentre(at(3000, 700)), 1);
    drag({100, 100}, {120, 100}, Qt::MiddleButton);
    session().seekFrame(0);
    EXPECT_NEAR(offCentre(at(3000, 700)), 20, 1);
    trigger("followCamera");
    EXPECT_LT(offCentre(at(0, 0)), 1);
}

TEST_F(TracedShapes, ACamerasOffsetMovesItsView) {
    open(node("eye", R"("position": [100, 0])",
              R"({"type": "Camera", "values": {"projection": "orthographic", "size": 400, "offset": [640, 360, 0]}})"));
    EXPECT_LT((pixelOf(at(740, 360)) - QRectF(viewport().rect()).center()).manhattanLength(), 1);
}

TEST_F(TracedShapes, A3dGameOpensBehindItsCameraWithoutItsCanvas) {
    open(node("eye", R"("position": [50, 0, 0], "rotation": [0, -90, 0])", R"({"type": "Camera"})", {}, false) +
             node("sign", R"("position": [56, 1, 0], "rotation": [0, -90, 0])", sprite("-1, -1, 2, 2", rightHalf), {},
                  false) +
             node("hud", R"("position": [0, 0])", sprite(square, red)),
         false);
    EXPECT_FALSE(viewport().camera().isFlat());
    EXPECT_EQ(hueAt({56, 1.5, -0.5}), "r");
    EXPECT_EQ(hueAt({56, 0.5, -0.5}), "b");
    EXPECT_EQ(viewport().renderScene().find("hud"), gfx::noRenderable);
}

TEST_F(TracedShapes, ALightShinesInTheDirectionThatItGives) {
    const auto topLitBy = [&](const std::string& values) {
        const std::string origin = R"("position": [0, 0, 0])";
        open(node("sun", origin, R"({"type": "Light", "values": {"kind": "directional")" + values + "}}", {}, false) +
                 node("box", origin, R"({"type": "Mesh"})", {}, false),
             false);
        return colorAt(pixelOf({0, 0.5, 0})).lightness();
    };
    const int fromTheSide = topLitBy("");
    EXPECT_GT(topLitBy(R"(, "direction": [0, -1, 0])"), fromTheSide + 50);
}

TEST_F(TracedShapes, BoundsIn3dHideWhatIsBehindThemButNotWhatIsInside) {
    const auto bounds = [](const std::string& id, const std::string& corners) {
        return node(id, R"("position": [0, 0, 0])", R"({"type": "Outline", "values": {)" + corners + "}}", {}, false);
    };
    const std::string ball = R"({"type": "Mesh", "values": {"color": {"color": "#ff0000"}}})";
    open(node("eye", R"("position": [0, 0, 12])", R"({"type": "Camera"})", {}, false) +
             bounds("wall", R"("min": [-5, -2, 1], "max": [-1, 2, 2], "color": {"color": "#0000ff"})") +
             node("behind", R"("position": [-3, 0, 0])", ball, {}, false) +
             bounds("room", R"("min": [1, -2, -2], "max": [5, 2, 2])") +
             node("inside", R"("position": [3, 0, 0])", ball, {}, false),
         false);
    EXPECT_EQ(hueAt({-3, 0.2, 0.5}), "b");
    EXPECT_EQ(hueAt({3, 0.2, 0.5}), "r");
    click(pixelOf({-3, 0.2, 0.5}));
    EXPECT_THAT(selection().ids(), ElementsAre("wall"));
    click(pixelOf({3, 0.2, 0.5}));
    EXPECT_THAT(selection().ids(), ElementsAre("inside"));
}

TEST_F(TracedShapes, ACrowdOfHelpersGetsNoIcons) {
    const auto iconsWith = [&](int helpers) {
        std::string lines = camera(0, 0) + node("hero", R"("position": [0, 0])", sprite(square, red)) +
                            node("sound", R"("position": [0, 0])", "", "hero");
        for (int index = 0; index < helpers; ++index) {
            const std::string place =
                std::to_string(index % 10 * 30 - 150) + ", " + std::to_string(60 + index / 10 * 30);
            lines += node("helper" + std::to_string(index), R"("position": [)" + place + "]", "");
        }
        open(lines);
        return gfx::placeIcons(viewport().renderScene(), viewport().viewAt({})).size();
    };
    EXPECT_EQ(iconsWith(3), 3U);
    EXPECT_EQ(iconsWith(40), 0U);
}

} // namespace
} // namespace fw::test
