#include "tests/editor/support/editor_test.h"

#include "editor/model/base/qt_text.h"

#include <QApplication>

namespace fw::test {

EditorTest::EditorTest() : settings(pathText(folder.path() / "settings" / "framewalk.ini"), QSettings::IniFormat) {
    reopenWindow();
}

EditorTest::~EditorTest() = default;

void EditorTest::reopenWindow() {
    window_.reset();
    window_ = std::make_unique<MainWindow>(registry, settings);
    window_->show();
    window_->activateWindow();
    EXPECT_TRUE(QTest::qWaitForWindowActive(window_.get(), 60'000));
}

std::filesystem::path EditorTest::openScene(std::string_view json, std::string_view name) {
    auto path = folder.write(name, json);
    if (const SceneDocument* open = services().tabs.find(path);
        open != nullptr && services().unsavedWork.mayLeaveTab()) {
        services().tabs.show(open->tab());
        document().replace(Scene());
        services().tabs.setFrontSpare(true);
    }
    EXPECT_TRUE(services().openers.open(path));
    QApplication::processEvents();
    return path;
}

void EditorTest::trigger(const QString& actionName) {
    auto& action = child<QAction>(actionName);
    EXPECT_TRUE(action.isEnabled()) << actionName.toStdString();
    action.trigger();
}

void EditorTest::press(const QKeySequence& keys) {
    // Without a window manager nobody gives the focus back when a dialog closes.
    if (QApplication::activeWindow() == nullptr) {
        window_->activateWindow();
        EXPECT_TRUE(QTest::qWaitForWindowActive(window_.get(), 60'000));
    }
    QWidget* focused = QApplication::focusWidget();
    QTest::keyClick(focused != nullptr ? focused : window_.get(), keys[0].key(), keys[0].keyboardModifiers());
}

} // namespace fw::test
