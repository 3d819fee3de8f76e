#pragma once

#include <QKeySequence>
#include <QPoint>
#include <array>
#include <functional>

class QAction;
class QMainWindow;
class QMenu;
class QToolBar;

namespace fw {

class PlaySession;
class Selection;
class Theme;

enum class Menu : std::uint8_t { File, Edit, Add, Object, Play, View, Help };

// Dynamic properties of a QAction, each true or unset.

/// The action is a heading for the entries that follow it in its menu, and no command.
inline constexpr auto headingMark = "isHeading";
/// The action is disabled during a run, since it would edit the scene.
inline constexpr auto editingMark = "needsEditing";

struct MenuCommand {
    QString name; ///< Never shown; `Commands::find` takes it.
    QString text;
    QKeySequence shortcut{};
    QString icon{};
};

/// The window's menus and toolbar. What is in a menu is in the command palette too.
class Commands {
public:
    Commands(QMainWindow& window, const Selection& selection, const Theme& theme);

    [[nodiscard]] QToolBar& toolBar() const { return *toolBar_; }
    /// `Menu::Object` also serves as an object's context menu.
    [[nodiscard]] QMenu& menu(Menu which) const { return *menus_.at(static_cast<std::size_t>(which)); }
    QAction* add(Menu which, const MenuCommand& command, const std::function<void()>& run = {});
    QAction* add(QMenu& menu, const MenuCommand& command, const std::function<void()>& run = {});
    [[nodiscard]] QAction* find(const QString& name) const; ///< Null if there is none.
    void showObjectMenu(QPoint globalPosition);             ///< The context menu for the selection.

private:
    QMainWindow& window_;
    const Selection& selection_;
    const Theme& theme_;
    std::array<QMenu*, 7> menus_{};
    QToolBar* toolBar_;
};

/// Disables the action while a trace is open, since that has no scene.
void requireScene(QAction* action, const PlaySession& session);

} // namespace fw
