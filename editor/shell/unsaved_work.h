#pragma once

#include <QObject>
#include <functional>
#include <vector>

class QWidget;

namespace fw {

class SceneDocument;

/// Keeps work from being lost that is not in the scene's file yet: text in a field, an open script, the document.
class UnsavedWork final : public QObject {
    Q_OBJECT

public:
    UnsavedWork(QWidget& window, SceneDocument& document) : window_(window), document_(document) {}

    void commitTyping(); ///< Makes the field that has the focus apply what was typed into it.
    /// Call before another tab comes to the front, or the front one closes. False if the user wants to stay.
    [[nodiscard]] bool mayLeaveTab();
    /// For whoever holds unsaved work that leaving the tab would lose. The guard offers to save it, and returns false
    /// if the user cancels.
    void addDiscardGuard(std::function<bool()> guard);
    [[nodiscard]] bool mayCloseWindow();
    void addCloseGuard(std::function<bool()> guard); ///< The same, for work that lasts until the window closes.

signals:
    void aboutToSave(); ///< A panel with unsaved work of its own should save it now.
    void closing();     ///< The user has closed the window, and has saved or given up all changes.

private:
    QWidget& window_;
    SceneDocument& document_;
    std::vector<std::function<bool()>> discardGuards_;
    std::vector<std::function<bool()>> closeGuards_;
};

} // namespace fw
