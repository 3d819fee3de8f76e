#include "editor/model/base/qt_text.h"
#include "tests/editor/support/editor_test.h"

#include <QApplication>
#include <QDialog>
#include <QDropEvent>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMimeData>
#include <QTimer>

namespace fw::test {
namespace {

class ImportOpener : public EditorTest {
protected:
    /// Opens the file, and lets `answer` deal with the dialog that appears.
    bool openAnswering(const std::filesystem::path& file, const std::function<void(QDialog&)>& answer) {
        QTimer timer;
        QObject::connect(&timer, &QTimer::timeout, [&] {
            auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
            if (dialog != nullptr && !dialog->inherits("QProgressDialog")) {
                answer(*dialog);
            }
        });
        timer.start(5);
        return services().openers.open(file);
    }

    [[nodiscard]] static QString textsIn(const QWidget& widget) {
        QString texts;
        for (const QLabel* label : widget.findChildren<QLabel*>()) {
            texts += label->isVisible() ? label->text() : QString();
        }
        return texts;
    }

    std::filesystem::path data = sourceFolder() / "tests/data/import";
};

TEST_F(ImportOpener, GivesASceneWithoutAFileAndShowsTheReport) {
    ASSERT_TRUE(services().openers.open(data / "gltf/yard.glb"));
    EXPECT_NE(document().find("Slab"), nullptr);
    EXPECT_TRUE(document().path().empty());
    EXPECT_EQ(document().name(), "yard");
    EXPECT_TRUE(textsIn(window()).contains("6 objects"));
}

TEST_F(ImportOpener, TakesADroppedFile) {
    QMimeData dragged;
    dragged.setUrls({QUrl::fromLocalFile(pathText(data / "pyrite64/data/scenes/2/scene.json"))});
    QDragEnterEvent enter({5, 5}, Qt::CopyAction, &dragged, Qt::LeftButton, Qt::NoModifier);
    QDropEvent drop({5, 5}, Qt::CopyAction, &dragged, Qt::LeftButton, Qt::NoModifier);
    QApplication::sendEvent(&window(), &enter);
    QApplication::sendEvent(&window(), &drop);
    EXPECT_TRUE(QTest::qWaitFor([&] { return document().find("Cart") != nullptr; }, 60'000));
}

TEST_F(ImportOpener, OffersAProjectsRooms) {
    EXPECT_FALSE(openAnswering(data / "gamemaker/Cave.yyp", [](QDialog& dialog) { dialog.reject(); }));
    EXPECT_FALSE(document().settings().flat);
    EXPECT_TRUE(openAnswering(data / "gamemaker/Cave.yyp", [](QDialog& dialog) {
        auto* filter = dialog.findChild<QLineEdit*>();
        QTest::keyClicks(filter, "blank");
        QTest::keyClick(filter, Qt::Key_Return);
    }));
    EXPECT_EQ(document().name(), "rm_blank");
    EXPECT_TRUE(document().settings().flat);
}

TEST_F(ImportOpener, TheArrowKeysChooseARoomFromTheFilter) {
    QString second;
    EXPECT_TRUE(openAnswering(data / "gamemaker/Cave.yyp", [&](QDialog& dialog) {
        second = dialog.findChild<QListWidget*>()->item(1)->text();
        QTest::keyClick(dialog.findChild<QLineEdit*>(), Qt::Key_Down);
        QTest::keyClick(dialog.findChild<QLineEdit*>(), Qt::Key_Return);
    }));
    EXPECT_EQ(document().name(), second);
}

TEST_F(ImportOpener, LeavesTheOpenSceneAloneIfTheFileIsDamaged) {
    openScene(R"({"format": "framewalk-scene", "version": 1, "objects": [{"id": "mine"}]})");
    QString shown;
    EXPECT_FALSE(openAnswering(folder.write("broken.json", R"({"conf": {}, "graph": 7})"), [&](QDialog& dialog) {
        shown = textsIn(dialog);
        dialog.reject();
    }));
    EXPECT_TRUE(shown.contains("broken.json:1:23")) << shown.toStdString();
    EXPECT_NE(document().find("mine"), nullptr);
}

} // namespace
} // namespace fw::test
