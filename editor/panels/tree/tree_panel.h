#pragma once

#include "editor/panels/tree/tree_context.h"
#include "editor/panels/tree/tree_view.h"

class QLabel;
class QLineEdit;
class QMenu;

namespace fw {

inline constexpr auto treeDockName = "scene";

/// The Scene dock: the tree, with its search field and a count below.
class TreePanel final : public QWidget {
    Q_OBJECT

public:
    explicit TreePanel(const TreeContext& context);

    [[nodiscard]] TreeView& view() { return *view_; }
    void focusSearch();
    void rename();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    [[nodiscard]] QMenu* makeFilterMenu();
    void updateCount();
    void followRun();

    const TreeContext context_;
    TreeView* view_;
    QLineEdit* search_;
    QLabel* count_;
    QString laterScene_; ///< The file of the scene that a run has changed to, if it has.
};

/// Adds the dock, and the Edit, Add and Object commands.
void installTree(const TreeContext& context);

// Its parts, in add_menu.cpp and edit_menu.cpp.

/// Fills the Add menu: shapes, cameras and lights while editing, and spawns while a run is shown.
void installAddMenu(const TreeContext& context);
/// The commands on the selection, in the Edit and Object menus. Their keys work in the tree and in the viewport.
void installEditMenu(const TreeContext& context, TreePanel& panel);

} // namespace fw
