#pragma once

#include <QByteArray>
#include <QString>
#include <cstdint>
#include <vector>

class QDockWidget;
class QMainWindow;
class QSettings;
class QVBoxLayout;
class QWidget;

namespace fw {

/// Docks in one place become tabs; the first added is in front.
enum class DockPlace : std::uint8_t { Left, LeftBelow, Right, RightBelow, Bottom, BottomRight, Top };

/// Where panels go in the window: the docks, the central widget, and the banners above it.
/// A dock's `name` is never shown; saved layouts use it.
class Docks {
public:
    explicit Docks(QMainWindow& window);

    /// The dock gets an entry in View > Panels. One that is not `shown` waits for `show` or the user.
    QDockWidget* add(const QString& name, const QString& title, QWidget* panel, DockPlace place, bool shown = true);
    [[nodiscard]] QDockWidget* find(const QString& name) const; ///< Null if there is none.
    [[nodiscard]] std::vector<QDockWidget*> all() const;
    void show(const QString& name) const; ///< Brings it to the front.
    void hide(const QString& name) const;
    void growToShare(QDockWidget& dock, int percentOfHeight);

    /// Cut, copy, paste, delete and the like work while it has the focus.
    void setCentralWidget(QWidget* widget);
    void addBanner(QWidget* banner); ///< A strip above the central widget. Hide it while it has nothing to say.
    [[nodiscard]] QWidget& centre() const { return *centre_; } ///< Holds the banners and the central widget.
    [[nodiscard]] bool centreHasFocus() const;

    void setUpdatesEnabled(bool enabled); ///< Lets every panel paint, or none.

    void reset(); ///< Returns to the default layout.
    void restore(const QSettings& settings);
    void save(QSettings& settings) const;

private:
    struct Entry {
        QDockWidget* dock;
        DockPlace place;
        bool shown;
    };

    [[nodiscard]] DockPlace placeThatFits(DockPlace place) const;
    [[nodiscard]] QDockWidget* firstAt(DockPlace place) const;
    void arrange();
    void resizeDocks();

    QMainWindow& window_;
    QWidget* centre_;
    QVBoxLayout* banners_;
    std::vector<Entry> entries_;
    QByteArray firstLayout_;
};

} // namespace fw
