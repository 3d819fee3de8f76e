#pragma once

#include <QMainWindow>
#include <memory>

class QSettings;

namespace fw {

class Registry;
struct Services;

/// A base of the window, so that the services are destroyed only after every panel that uses them.
class ServicesOwner {
public:
    ServicesOwner();
    ~ServicesOwner();

protected:
    std::unique_ptr<Services> services_;
};

/// Holds the services and the panels. Autosaves and unpacked examples are kept beside the settings' file.
class MainWindow final : private ServicesOwner, public QMainWindow {
public:
    /// Both must outlive the window.
    MainWindow(const Registry& registry, QSettings& settings);
    ~MainWindow() override;

    /// Shows a new window, which deletes itself when it is closed.
    static MainWindow& open(const Registry& registry, QSettings& settings);

    [[nodiscard]] Services& services() { return *services_; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void updateTitle();
};

} // namespace fw
