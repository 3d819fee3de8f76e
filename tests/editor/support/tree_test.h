#pragma once

#include "editor/panels/tree/tree_view.h"
#include "tests/editor/support/editor_test.h"

namespace fw::test {

/// A scene file with these objects; `more` may add top-level fields, each followed by a comma.
[[nodiscard]] std::string sceneJson(std::string_view objects, std::string_view more = {});

/// Works the scene tree as a user does. Rows are named as they are shown.
class TreeTest : public EditorTest {
protected:
    [[nodiscard]] TreeView& tree() { return child<TreeView>(); }
    /// The visible rows, as in `Room(Lamp Door) Sky`.
    [[nodiscard]] std::string outline();
    [[nodiscard]] int rowNamed(const QString& name); ///< Throws if there is none.
    [[nodiscard]] RowLook lookOfRow(const QString& name) { return tree().rows().lookAt(rowNamed(name)); }
    [[nodiscard]] const SceneObject& objectNamed(const QString& name);

    void clickRow(const QString& name, Qt::KeyboardModifiers modifiers = {});
    void clickCheckBox(const QString& name);
    /// `height` runs from 0 at the target row's top to 1 at its bottom. The button stays down.
    void holdRowOver(const QString& name, const QString& target, double height = 0.5);
    void dragRow(const QString& name, const QString& target, double height = 0.5);
    void releaseRow();

private:
    [[nodiscard]] QRect rectOfRow(const QString& name);

    QPoint pointer_;
};

} // namespace fw::test
