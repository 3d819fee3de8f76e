#include "editor/model/base/qt_text.h"
#include "editor/panels/scene_files/file_menu.h"
#include "editor/window/panels.h"
#include "tests/editor/support/dialog_script.h"
#include "tests/editor/support/tree_test.h"

#include <framewalk/scene_file.h>

namespace fw::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class FirstRun : public TreeTest {
protected:
    /// Presses F10, and says how many of the viewport's pixels that changed.
    int stepFrame() {
        const QImage before = picture();
        press(Qt::Key_F10);
        return differences(before, picture());
    }

    QImage picture() {
        QCoreApplication::processEvents();
        return child<QWidget>("viewport").grab().toImage();
    }

    static int differences(const QImage& one, const QImage& other) {
        return countPixels(one,
                           [&](int x, int y) { return !other.valid(x, y) || one.pixel(x, y) != other.pixel(x, y); });
    }

    /// How many of the viewport's pixels have nearly the hue of that colour, and are not grey or dark.
    int pixelsLike(QColor wanted) {
        const QImage image = picture();
        return countPixels(image, [&](int x, int y) {
            const QColor seen = image.pixelColor(x, y);
            return std::abs(seen.hsvHue() - wanted.hsvHue()) <= 4 && seen.hsvSaturation() > 90 && seen.value() > 90;
        });
    }

    QColor colorOf(const QString& name) {
        return QString::fromStdString(
            findField(objectNamed(name).components.at(0).properties, "color")->as<Color>()->hex());
    }

private:
    template <class Counts>
    static int countPixels(const QImage& image, Counts counts) {
        int count = 0;
        for (int y = 0; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x) {
                count += counts(x, y) ? 1 : 0;
            }
        }
        return count;
    }
};

TEST_F(FirstRun, EditTheExampleStepThroughItSaveAndReopen) {
    openFirstScene(sceneFilesContext(services()), {});
    ASSERT_EQ(document().name(), "turret");
    const QColor doorColor = colorOf("Door");
    const QColor pendingColor = stateColor(services().theme, ShownState::PendingSpawn);

    dragRow("Gem", "Door");
    clickCheckBox("Radar");
    press(Qt::Key_Escape);
    const std::string edited = outline();
    const Scene authored = document().snapshot();
    EXPECT_EQ(objectNamed("Gem").parent, "door");

    press(Qt::Key_F10); // The load.
    press(Qt::Key_F10);
    EXPECT_EQ(lookOfRow("Radar").state, ShownState::Disabled);
    EXPECT_THAT(outline(), Not(HasSubstr("Tracer")));
    const int pendingBefore = pixelsLike(pendingColor);

    press(Qt::Key_F10); // Frame 2 asks for a shot.
    EXPECT_EQ(lookOfRow("Tracer#1").state, ShownState::PendingSpawn);
    EXPECT_GT(pixelsLike(pendingColor), pendingBefore + 20);

    EXPECT_GT(stepFrame(), 50);
    EXPECT_EQ(lookOfRow("Tracer#1").state, ShownState::Alive);
    EXPECT_EQ(lookOfRow("Tracer#1").note, "created");

    press(Qt::Key_F10);
    press(Qt::Key_F10);
    EXPECT_GT(stepFrame(), 50); // Frame 6.
    EXPECT_EQ(lookOfRow("Tracer#1").state, ShownState::JustDeleted);

    press(Qt::Key_F10);
    EXPECT_THAT(outline(), Not(HasSubstr("Tracer#1")));
    EXPECT_EQ(lookOfRow("Door").state, ShownState::AboutToChange);
    EXPECT_EQ(lookOfRow("Lamp").state, ShownState::AboutToChange);
    const int doorBefore = pixelsLike(doorColor);

    press(Qt::Key_F10); // Frame 8.
    EXPECT_EQ(lookOfRow("Lamp").state, ShownState::Alive);
    EXPECT_EQ(lookOfRow("Door").state, ShownState::Disabled);
    EXPECT_EQ(lookOfRow("Gem").state, ShownState::OffThroughParent);
    EXPECT_LT(pixelsLike(doorColor), doorBefore - 200);

    press(QKeySequence("Shift+F5"));
    EXPECT_EQ(outline(), edited);
    const auto file = folder.path() / "mine.json";
    const DialogScript dialogs({pathText(file)});
    press(QKeySequence("Ctrl+S"));
    const std::string saved = readBytes(file);
    EXPECT_EQ(saved, sceneText(authored, registry));

    reopenWindow();
    openFirstScene(sceneFilesContext(services()), {});
    EXPECT_EQ(document().path(), file);
    EXPECT_EQ(outline(), edited);
    EXPECT_FALSE(objectNamed("Radar").enabled);
    press(QKeySequence("Ctrl+S"));
    EXPECT_EQ(readBytes(file), saved);
}

} // namespace
} // namespace fw::test
