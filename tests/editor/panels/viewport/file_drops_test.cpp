#include "core/scene/script_data.h"
#include "editor/model/base/qt_text.h"
#include "editor/panels/tree/tree_view.h"
#include "tests/editor/panels/viewport/viewport_test.h"

#include <QMimeData>

namespace fw::test {
namespace {

class FileDrops : public ViewportTest {
protected:
    FileDrops() {
        writeSquareModel(folder);
        folder.write("my scripts/tür.lua", "x = 1");
        folder.write("coin.json", R"({"format": "framewalk-prefab", "version": 1, "objects": [
            {"id": "coin", "components": [{"type": "Mesh"}]}]})");
        show(R"("settings": {"flat": true}, )" + threeBoxes);
    }

    /// Through the window, as the window system does. False if nothing takes it.
    bool dropOn(QWidget& widget, QPointF pixel, const std::string& file) {
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(pathText(folder.path()) + '/' + toQString(file))});
        const QPoint at = widget.mapTo(&window(), pixel.toPoint());
        QDragEnterEvent enter(at, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDragMoveEvent move(at, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent release(at, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDragLeaveEvent leave;
        QApplication::sendEvent(window().windowHandle(), &enter);
        move.setAccepted(enter.isAccepted());
        QApplication::sendEvent(window().windowHandle(), &move);
        QApplication::sendEvent(window().windowHandle(), move.isAccepted() ? static_cast<QEvent*>(&release) : &leave);
        QApplication::processEvents();
        return move.isAccepted();
    }
    bool dropOnRow(const ObjectId& id, int pixelsDown, const std::string& file) {
        auto& tree = child<TreeView>();
        const QRect row = tree.visualRect(tree.rows().index(tree.rows().rowOf(id)));
        return dropOn(*tree.viewport(), row.topLeft() + QPoint(80, pixelsDown), file);
    }
    [[nodiscard]] Value textureOf(std::string_view id) {
        const Value* texture = findField(document().find(id)->components.at(0).properties, "texture");
        return texture != nullptr ? *texture : Value();
    }
};

TEST_F(FileDrops, TheViewportPlacesOnEmptyGroundAndAssignsOnAnObject) {
    ASSERT_TRUE(dropOn(viewport(), pixelOf({0, 2, 0}), "coin.json"));
    EXPECT_FALSE(document().find(selection().current())->prefab.empty());
    EXPECT_NEAR(transformOf(selection().current()).position.y, 2, 0.05);
    ASSERT_TRUE(dropOn(viewport(), pixelOf({0, -2, 0}), "half.png"));
    EXPECT_EQ(textureOf(selection().current()), Value(FilePath{"half.png"}));
    EXPECT_EQ(document().undoStack().undoText(), "Place half");

    ASSERT_TRUE(dropOn(viewport(), pixelOf({3, 0, 0}), "half.png"));
    EXPECT_EQ(textureOf("blue"), Value(FilePath{"half.png"}));
    EXPECT_FALSE(dropOn(viewport(), pixelOf({-3, 2, 0}), "my scripts/tür.lua"));
    ASSERT_TRUE(dropOn(viewport(), pixelOf({-3, 0, 0}), "my scripts/tür.lua"));
    EXPECT_EQ(*scriptFileOf(document().find("red")->components.at(1)), FilePath{"my scripts/tür.lua"});
    EXPECT_EQ(document().undoStack().count(), 4);

    session().step(Step::Frame);
    EXPECT_FALSE(dropOn(viewport(), pixelOf({-3, 2, 0}), "coin.json"));
    EXPECT_TRUE(session().isActive());
}

TEST_F(FileDrops, TheTreeAssignsOnARowAndPlacesBetweenRows) {
    ASSERT_TRUE(dropOnRow("green", 10, "half.png"));
    EXPECT_EQ(textureOf("green"), Value(FilePath{"half.png"}));
    ASSERT_TRUE(dropOnRow("green", 1, "my scripts/tür.lua"));
    EXPECT_EQ(document().find("green")->components.size(), 2U);
    ASSERT_TRUE(dropOnRow("green", 1, "half.png"));
    EXPECT_EQ(document().node(selection().current())->row, 1U);
    ASSERT_TRUE(dropOnRow("blue", 10, "coin.json"));
    EXPECT_EQ(document().find(selection().current())->parent, "blue");
}

TEST_F(FileDrops, ASceneOpensFromEither) {
    const std::string scene = R"({"format": "framewalk-scene", "version": 1, "objects": [{"id": "a"}]})";
    folder.write("two.json", scene);
    folder.write("three.json", scene);
    ASSERT_TRUE(dropOn(viewport(), {50, 50}, "two.json"));
    EXPECT_TRUE(QTest::qWaitFor([&] { return document().name() == "two.json"; }, 60'000));
    ASSERT_TRUE(dropOnRow("a", 10, "three.json"));
    EXPECT_TRUE(QTest::qWaitFor([&] { return document().name() == "three.json"; }, 60'000));
}

} // namespace
} // namespace fw::test
