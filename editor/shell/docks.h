#pragma once

#include <QObject>
#include <QString>
#include <cstdint>
#include <memory>
#include <vector>

class QDockWidget;
class QMainWindow;
class QSettings;
class QVBoxLayout;
class QWidget;

namespace fw {

class Layouts;

/// Docks in one place become tabs; the first added is in front. `Centre` is for the script pane, beside the viewport.
enum class DockPlace : std::uint8_t { Left, LeftBelow, Right, RightBelow, Bottom, BottomRight, Centre };

struct DockEntry {
    QDockWidget* dock;
    DockPlace place; ///< In the Debug layout; the others follow from it.
    bool shown;
};

/// Where panels go in the window: the docks, the central widget, and the banners above it.
/// A dock's `name` is never shown; saved layouts use it.
class Docks {
public:
    explicit Docks(QMainWindow& window);
    ~Docks();

    /// The dock gets an entry in View > Panels. One that is not `shown` waits for `show` or the user.
    QDockWidget* add(const QString& name, const QString& title, QWidget* panel, DockPlace place, bool shown = true);
    [[nodiscard]] QDockWidget* find(const QString& name) const; ///< Null if there is none.
    [[nodiscard]] std::vector<QDockWidget*> all() const;
    void show(const QString& name) const; ///< Brings it to the front, also if the layout leaves it out.
    void hide(const QString& name) const;
    void growToShare(QDockWidget& dock, int percentOfHeight);

    /// Cut, copy, paste, delete and the like work while it has the focus.
    void setCentralWidget(QWidget* widget);
    void setTabBar(QWidget* bar);    ///< Above the banners.
    void addBanner(QWidget* banner); ///< A strip above the central widget. Hide it while it has nothing to say.
    [[nodiscard]] QWidget& centre() const { return *centre_; } ///< Holds the central widget.
    [[nodiscard]] bool centreHasFocus() const;

    void setUpdatesEnabled(bool enabled); ///< Lets every panel paint, or none.

    [[nodiscard]] Layouts& layouts() const { return *layouts_; }
    void restore(const QSettings& settings); ///< Once all docks are added.
    void save(QSettings& settings) const;

private:
    QMainWindow& window_;
    QMainWindow* middle_; ///< Holds `centre_` and the script pane, so that either can have all its room.
    QWidget* centre_;
    QVBoxLayout* strips_;
    std::vector<DockEntry> entries_;
    std::unique_ptr<Layouts> layouts_;
};

} // namespace fw
