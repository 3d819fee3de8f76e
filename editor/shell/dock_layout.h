#pragma once

#include "editor/shell/workspace.h"

namespace fw {

/// Knows where each dock belongs, so that the window can return to its first layout.
class DockLayout {
public:
    explicit DockLayout(QMainWindow& window) : window_(window) {}

    void add(QDockWidget& dock, DockPlace place, bool shown);
    [[nodiscard]] std::vector<QDockWidget*> docks() const;

    void reset();
    void restore(const QSettings& settings);
    void save(QSettings& settings) const;

private:
    struct Entry {
        QDockWidget* dock;
        DockPlace place;
        bool shown;
    };

    [[nodiscard]] DockPlace fitted(DockPlace place) const;
    [[nodiscard]] QDockWidget* firstAt(DockPlace place) const;
    void arrange();
    void resizeDocks();

    QMainWindow& window_;
    std::vector<Entry> entries_;
    QByteArray firstLayout_;
};

} // namespace fw
