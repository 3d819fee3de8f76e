#pragma once

#include "editor/window/main_window.h"
#include "editor/window/services.h"
#include "tests/support/files.h"

#include <QAction>
#include <QSettings>
#include <QTest>
#include <gmock/gmock.h>

namespace fw::test {

/// Opens the real main window on an empty scene, with settings and autosaves in a scratch folder.
class EditorTest : public testing::Test {
protected:
    EditorTest();
    ~EditorTest() override;

    [[nodiscard]] MainWindow& window() { return *window_; }
    [[nodiscard]] Services& services() { return window_->services(); }
    [[nodiscard]] SceneDocument& document() { return services().document; }
    [[nodiscard]] Selection& selection() { return services().selection; }

    /// Writes `json` to a file in `folder` and opens it as a user would. A tab that has that file is given up first.
    std::filesystem::path openScene(std::string_view json, std::string_view name = "scene.json");
    void trigger(const QString& actionName);
    /// Sends real key events to the widget that has the focus.
    void press(const QKeySequence& keys);
    /// Replaces the window with a new one that has the same settings, as a restart does.
    void reopenWindow();

    /// The window's child of that type and object name. Throws if there is none.
    template <class Widget>
    [[nodiscard]] Widget& child(const QString& name = {}) {
        auto* found = window_->findChild<Widget*>(name);
        if (found == nullptr) {
            throw std::runtime_error("the window has no such child: " + name.toStdString());
        }
        return *found;
    }

    TempFolder folder;
    Registry registry = Registry::withBuiltIns();
    QSettings settings;

private:
    std::unique_ptr<MainWindow> window_;
};

} // namespace fw::test
