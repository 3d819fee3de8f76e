#pragma once

#include "editor/model/document/folding.h"
#include "editor/model/document/scene_document.h"

#include <framewalk/registry.h>

#include <QKeySequence>
#include <QStringList>
#include <array>

class QAction;
class QDockWidget;
class QMainWindow;
class QMenu;
class QSettings;
class QToolBar;
class QVBoxLayout;
class QWidget;

namespace fw {

class DockLayout;
class NoticeBar;
class PlaySession;
class Theme;

enum class Menu : std::uint8_t { File, Edit, Add, Object, Play, View, Help };

/// Docks in one place become tabs; the first added is in front.
enum class DockPlace : std::uint8_t { Left, LeftBelow, Right, RightBelow, Bottom, BottomRight, Top };

/// A spot in the authored scene. Later members narrow it down.
struct PropertyPlace {
    std::string prefab{}; ///< Empty for the scene's own objects.
    ObjectId object{};    ///< Empty for the scene's settings.
    int component = -1;
    std::string property{};
    int rule = -1;
};

/// A line of a script file or, with no file, of a Script component's own source.
struct ScriptPlace {
    FilePath file{};
    PropertyPlace owner{};
    int line = 0;
    std::string function{}; ///< In place of a line: where this global function is defined.
};

/// Opens one kind of file for File > Open, a drop and the command line. It reports its own errors.
struct FileOpener {
    QString description;  ///< For the file dialog: `Traces`.
    QStringList patterns; ///< `*.jsonl`
    std::function<bool(const std::filesystem::path&)> accepts;
    std::function<bool(const std::filesystem::path&)> open; ///< False if it failed or the user declined.
};

/// All that a panel gets: the shared state, and places in the window. It outlives every widget of the window.
/// Give other objects `&window()` as their parent.
class Workspace final : public QObject {
    Q_OBJECT

public:
    Workspace(QMainWindow& window, const Registry& registry, QSettings& settings);
    ~Workspace() override;

    [[nodiscard]] SceneDocument& document() { return document_; }
    [[nodiscard]] Selection& selection() { return document_.selection(); }
    [[nodiscard]] Folding& folding() { return folding_; }
    [[nodiscard]] const Registry& registry() const { return registry_; }
    [[nodiscard]] PlaySession& session() { return *session_; }
    [[nodiscard]] Theme& theme() { return *theme_; }
    [[nodiscard]] QSettings& settings() { return settings_; }
    [[nodiscard]] QMainWindow& window() { return window_; }

    // Places in the window. A `name` is never shown: saved layouts and tests use it.

    /// It gets an entry in View > Panels. One that is not `shown` waits for `showDock` or the user.
    QDockWidget* addDock(const QString& name, const QString& title, QWidget* panel, DockPlace place, bool shown = true);
    void showDock(const QString& name); ///< Brings it to the front.
    /// Cut, copy, paste, delete and the like work while it has the focus.
    void setCentralWidget(QWidget* widget);
    void addBanner(QWidget* banner); ///< A strip above the central widget. Hide it while it has nothing to say.
    [[nodiscard]] QWidget& centre() { return *centre_; } ///< Holds the banners and the central widget.
    [[nodiscard]] QToolBar& toolBar() { return *toolBar_; }
    /// What is in a menu is in the command palette too. `Menu::Object` also serves as an object's context menu.
    [[nodiscard]] QMenu& menu(Menu which) { return *menus_.at(static_cast<std::size_t>(which)); }
    QAction* addAction(Menu which, const QString& name, const QString& text, const QKeySequence& shortcut,
                       std::function<void()> run);
    QAction* addAction(QMenu& menu, const QString& name, const QString& text, const QKeySequence& shortcut,
                       std::function<void()> run);
    [[nodiscard]] QAction* action(const QString& name) const; ///< Null if there is none.
    void showObjectMenu(QPoint globalPosition);               ///< The context menu for the selection.
    /// Where the Add menu puts an object, in world space: what the viewport looks at.
    [[nodiscard]] DVec3 insertionPoint() const { return insertionPoint_ ? insertionPoint_() : DVec3(0); }
    void setInsertionPoint(std::function<DVec3()> source) { insertionPoint_ = std::move(source); }
    [[nodiscard]] DockLayout& dockLayout() { return *dockLayout_; }

    // Talking to the user. All text is shown as typed.

    void showStatus(const QString& text);
    /// In a banner, until it is dismissed or the document is replaced. A button shows the `details`.
    void showNotice(const QString& text, const QString& details = {});
    void withdrawNotice(const QString& text);
    void explainDisabled(const QAction& action); ///< In the status bar.
    bool report(const Result<void>& result);     ///< Shows a refusal in the status bar. True if there is none.
    void showError(const QString& title, const Diagnostic& error); ///< In a dialog.
    /// Runs `work` on another thread and waits, with the window alive but taking no input. Shows progress if it is
    /// slow.
    void runWithProgress(const QString& text, const std::function<void()>& work);

    // Files.

    void addOpener(FileOpener opener); ///< Later ones are asked first.
    [[nodiscard]] const std::vector<FileOpener>& openers() const { return openers_; }
    bool openFile(const std::filesystem::path& path);
    /// Call before replacing the document: offers to save changes. False if the user wants to keep it open.
    [[nodiscard]] bool mayDiscardDocument();
    void addDiscardGuard(std::function<bool()> guard); ///< For a panel that holds unsaved work of its own.

    void commitTyping(); ///< Makes the field that has the focus apply what was typed into it.

    // Requests to show something, which the panel concerned answers.

    void revealProperty(const PropertyPlace& place); ///< Enters its scope and selects its object first.
    void revealScript(const ScriptPlace& place) { emit scriptRevealed(place); }
    void frameSelection() { emit framingRequested(); }

signals:
    void propertyRevealed(const fw::PropertyPlace& place);
    void scriptRevealed(const fw::ScriptPlace& place);
    void scriptMoved(const QString& from, const QString& to); ///< The scene now uses a copy. Both are full paths.
    void framingRequested();
    void fileOpened(const std::filesystem::path& path);
    void aboutToSave(); ///< For a panel with unsaved work of its own, which it should save now.
    void closing();     ///< The user has closed the window, and has saved or given up all changes.

private:
    QMainWindow& window_;
    const Registry& registry_;
    QSettings& settings_;
    SceneDocument document_;
    Folding folding_;
    std::unique_ptr<Theme> theme_;
    std::unique_ptr<PlaySession> session_;
    std::unique_ptr<DockLayout> dockLayout_;
    std::array<QMenu*, 7> menus_{};
    QToolBar* toolBar_;
    QWidget* centre_;
    QVBoxLayout* banners_;
    NoticeBar* notice_;
    std::function<DVec3()> insertionPoint_;
    std::vector<FileOpener> openers_;
    std::vector<std::function<bool()>> discardGuards_;
};

} // namespace fw
