#include "render/draw_moment.h"
#include "tests/editor/panels/viewport/viewport_test.h"

#include <QLabel>
#include <QOpenGLContext>
#include <QProcess>

namespace fw::test {
namespace {

using ViewportDrawing = ViewportTest;

TEST_F(ViewportDrawing, ShowsEachObjectInItsPlaceAndFollowsEdits) {
    show(threeBoxes);
    EXPECT_EQ(hueAt({-3, 0, 0}), "r");
    EXPECT_EQ(hueAt({0, 0, 0}), "g");
    EXPECT_EQ(hueAt({3, 0, 0}), "b");
    EXPECT_GT(colorAt(pixelOf({0, 0.5F, 0})).green(), colorAt(pixelOf({0.5F, 0.2F, 0})).green() + 30) << "unlit";

    ASSERT_TRUE(document().change("Lift", {"green"}, [](SceneObject& it) { it.transform.position.y = 1.5; }));
    EXPECT_EQ(hueAt({0, 1.5F, 0}), "g");
    EXPECT_EQ(hueAt({0.2F, -0.3F, 0.3F}), "");
    ASSERT_TRUE(document().remove("Delete", {"red"}));
    EXPECT_EQ(hueAt({-3, 0.4F, 0}), "");
    document().undoStack().undo();
    EXPECT_EQ(hueAt({-3, 0.4F, 0}), "r");
}

TEST_F(ViewportDrawing, ABoxLooksTheSameFromEverySideWhenOnlyItsNearHalfIsDrawn) {
    // A flat scene has no shadows, so a box is halved unless it has a texture.
    QImage white(1, 1, QImage::Format_RGB32);
    white.fill(Qt::white);
    ASSERT_TRUE(white.save(QString::fromStdString((folder.path() / "white.png").string())));
    show(R"("settings": {"flat": true}, "objects": [{"id": "parent", "scale": [-1, 2, 1]},
        {"id": "box", "parent": "parent", "rotation": [20, 30, 40], "components": [{"type": "Mesh"}]}])");
    tap(Qt::Key_2);
    for (int side = 0; side < 3; ++side) {
        viewport().changeCamera([](gfx::FreeCamera& camera) { camera.orbit({340, -70}); });
        const QImage halved = screen().scaledToWidth(60);
        ASSERT_TRUE(document().change("Texture", {"box"}, [](SceneObject& it) {
            setField(it.components[0].properties, "texture", FilePath{"white.png"});
        }));
        const QImage whole = screen().scaledToWidth(60);
        document().undoStack().undo();
        int different = 0;
        for (int index = 0; index < whole.width() * whole.height(); ++index) {
            const QPoint pixel(index % whole.width(), index / whole.width());
            different += std::abs(qGray(whole.pixel(pixel)) - qGray(halved.pixel(pixel))) > 8 ? 1 : 0;
        }
        EXPECT_LT(different, 3) << side;
    }
}

TEST_F(ViewportDrawing, DrawsNothingWhileIdleOrForAHover) {
    services().docks.hide("project"); // Its thumbnails are drawn with OpenGL too.
    show(threeBoxes);
    selection().select("green");
    static_cast<void>(screen());
    // Drawing makes the renderer's context current, and painting over its image does not.
    ASSERT_NE(QOpenGLContext::currentContext(), nullptr);
    QOpenGLContext::currentContext()->doneCurrent();
    mouse(QTest::MouseMove, Qt::NoButton, pixelOf({0, 0, 0}));
    QTest::qWait(100);
    static_cast<void>(screen());
    EXPECT_EQ(QOpenGLContext::currentContext(), nullptr);

    selection().clear();
    ASSERT_TRUE(QTest::qWaitFor([] { return QOpenGLContext::currentContext() != nullptr; }));
    QOpenGLContext::currentContext()->doneCurrent();
    QTest::qWait(100);
    EXPECT_EQ(QOpenGLContext::currentContext(), nullptr);
}

TEST_F(ViewportDrawing, OutlinesTheSelectionAndGhostsWhatIsDisabled) {
    show(R"("objects": [{"id": "group"},
        {"id": "box", "parent": "group", "position": [2, 0, 0], "components": [{"type": "Mesh", "color": "#ff0000"}]}])");
    tap(Qt::Key_Q);
    const QColor accent = services().theme.colors().accent;
    const int unselected = countNear({2, 0, 0}, accent);
    selection().select("group");
    EXPECT_GT(countNear({2, 0, 0}, accent), unselected + 100);

    ASSERT_TRUE(document().change("Disable", {"group"}, [](SceneObject& it) { it.enabled = false; }));
    EXPECT_EQ(hueAt({2, 0.5F, 0}), "");
    EXPECT_NE(colorAt(pixelOf({2, 0.5F, 0})), services().theme.colors().viewport);
}

TEST_F(ViewportDrawing, ShowsModelsWithColourAndTextureAndSpritesWithAlpha) {
    writeSquareModel(folder);
    show(R"("settings": {"flat": true}, "objects": [
        {"id": "model", "position": [-2, 0, 0], "components": [{"type": "Mesh", "file": "square.gltf"}]},
        {"id": "back", "position": [2, 0, -1], "components": [{"type": "Mesh", "color": "#0000ff", "size": [2, 2, 1]}]},
        {"id": "sprite", "position": [2, 0, 0],
         "components": [{"type": "Mesh", "shape": "quad", "texture": "half.png", "size": [2, 2, 1]}]}])");
    EXPECT_EQ(hueAt({-2.5F, 0.5F, 0}), "r"); // Magenta times yellow.
    EXPECT_EQ(hueAt({-1.5F, 0.5F, 0}), "b");
    EXPECT_EQ(colorAt(pixelOf({1.5F, 0.5F, 0})), QColor(Qt::yellow));
    EXPECT_EQ(hueAt({2.5F, 0.5F, 0}), "b");

    click(pixelOf({2.5F, -0.7F, 0}));
    EXPECT_EQ(selection().current(), "back") << "a click goes through what is clear";
    click(pixelOf({1.5F, -0.7F, 0}));
    EXPECT_EQ(selection().current(), "sprite");
}

TEST_F(ViewportDrawing, ATileLayerShowsItsCellsOfTheSheet) {
    writeSquareModel(folder);
    show(R"("settings": {"flat": true}, "objects": [{"id": "layer", "components": [
        {"type": "Mesh", "shape": "quad", "texture": "half.png", "tiles": "8 16; . 1 0", "size": [3, 1, 1]}]}])");
    EXPECT_EQ(hueAt({-1, 0.2F, 0}), "");
    EXPECT_EQ(hueAt({-0.2F, 0.2F, 0}), "");
    EXPECT_EQ(hueAt({1, 0.2F, 0}), "rg");
}

TEST_F(ViewportDrawing, AMissingModelIsAPlaceholderUntilItsFileAppears) {
    show(
        R"("settings": {"flat": true}, "objects": [{"id": "model", "components": [{"type": "Mesh", "file": "square.gltf"}]}])");
    EXPECT_GT(countNear({0, 0, 0}, Qt::magenta), 500);
    session().step(Step::Frame);
    const auto snapshot =
        gfx::drawMoment(*session().moment(), session().player()->setup(), document().registry(), {64, 64});
    ASSERT_TRUE(snapshot);
    ASSERT_EQ(snapshot->warnings.size(), 1U);
    EXPECT_THAT(snapshot->warnings[0].text(), testing::HasSubstr("square.gltf"));
    session().stop();

    writeSquareModel(folder);
    QEvent backInTheEditor(QEvent::WindowActivate);
    QApplication::sendEvent(&window(), &backInTheEditor);
    EXPECT_EQ(countNear({0, 0, 0}, Qt::magenta), 0);
    EXPECT_EQ(hueAt({-0.4F, 0.3F, 0}), "r");
}

TEST_F(ViewportDrawing, OverlaysComeAndGoWithTheirSwitches) {
    show(R"("objects": [{"id": "box", "components": [{"type": "Mesh"}, {"type": "Hitbox", "size": [1.2, 1.2, 1.2]},
                                                     {"type": "Collider", "shape": "sphere", "size": [2, 2, 2]}]},
                        {"id": "eye", "position": [0, 0, 2], "components": [{"type": "Camera"}]}],
            "settings": {"room": {"min": [-1, -1, -1], "max": [1, 1, 1]}})");
    const QImage usual = screen();
    for (const char* name : {"showColliders", "showHitboxes", "showFrustums", "showRoom", "showGrid", "showIcons"}) {
        trigger(name);
        EXPECT_NE(screen(), usual) << name;
        trigger(name);
        EXPECT_EQ(screen(), usual) << name;
    }
    trigger("showHitboxes");
    reopenWindow();
    EXPECT_TRUE(viewport().options().shows(gfx::Overlay::Hitboxes));
}

/// The platform is chosen once for a process, so the test starts itself again on one that has no OpenGL.
TEST_F(ViewportDrawing, WithoutOpenGlItSaysWhyAndTheRestWorks) {
    if (QGuiApplication::platformName() != "offscreen") {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("QT_QPA_PLATFORM", "offscreen");
        environment.remove("DISPLAY");
        QProcess again;
        again.setProcessEnvironment(environment);
        again.start(QCoreApplication::applicationFilePath(), {"--gtest_filter=*.WithoutOpenGlItSaysWhy*"});
        ASSERT_TRUE(again.waitForFinished(120'000));
        EXPECT_THAT(again.readAllStandardOutput().toStdString(), testing::HasSubstr("[  PASSED  ] 1 test"));
        return;
    }
    show(threeBoxes);
    EXPECT_TRUE(child<QLabel>("viewportEmptyMessage").isVisible());
    EXPECT_THAT(child<QLabel>("viewportEmptyMessage").text().toStdString(), testing::HasSubstr("OpenGL 3.3"));
    selection().select("red");
    tap(Qt::Key_F);
    drag({20, 20}, {80, 80});
    session().step(Step::Frame);
    session().step(Step::Frame);
    EXPECT_FALSE(screen().isNull());
    EXPECT_EQ(session().moment()->position().frame, 1);
}

} // namespace
} // namespace fw::test
