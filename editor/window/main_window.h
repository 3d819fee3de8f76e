#pragma once

#include <QMainWindow>
#include <memory>

class QSettings;

namespace fw {

class Registry;
class Workspace;

/// A base of the window, so that the workspace is destroyed only after every panel that uses it.
class WorkspaceOwner {
public:
    WorkspaceOwner();
    ~WorkspaceOwner();

protected:
    std::unique_ptr<Workspace> workspace_;
};

/// Holds a workspace and its panels. Autosaves and unpacked examples are kept beside the settings' file.
class MainWindow final : private WorkspaceOwner, public QMainWindow {
public:
    /// Both must outlive the window.
    MainWindow(const Registry& registry, QSettings& settings);
    ~MainWindow() override;

    /// Shows a new window, which deletes itself when it is closed.
    static MainWindow& open(const Registry& registry, QSettings& settings);

    [[nodiscard]] Workspace& workspace() { return *workspace_; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void updateTitle();
};

} // namespace fw
