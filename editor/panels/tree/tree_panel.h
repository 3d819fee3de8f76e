#pragma once

#include "editor/panels/tree/tree_view.h"

class QLabel;
class QLineEdit;
class QMenu;

namespace fw {

/// The Scene dock: the tree, with its search field and a count below.
class TreePanel final : public QWidget {
    Q_OBJECT

public:
    explicit TreePanel(Workspace& workspace);

    [[nodiscard]] TreeView& view() { return *view_; }
    void focusSearch();
    void rename();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    [[nodiscard]] QMenu* makeFilterMenu();
    void updateCount();

    Workspace& workspace_;
    TreeView* view_;
    QLineEdit* search_;
    QLabel* count_;
};

/// Adds the dock, and the Edit, Add and Object commands.
void installTree(Workspace& workspace);

} // namespace fw
