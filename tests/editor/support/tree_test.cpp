#include "tests/editor/support/tree_test.h"

#include "editor/panels/tree/row_delegate.h"

namespace fw::test {

std::string sceneJson(std::string_view objects, std::string_view more) {
    return R"({"format": "framewalk-scene", "version": 1, )" + std::string(more) + R"("objects": [)" +
           std::string(objects) + "]}";
}

std::string TreeTest::outline() {
    const TreeModel& rows = tree().rows();
    std::string text;
    int depth = 0;
    for (int row = 0; row < rows.rowCount(); ++row) {
        const int before = std::exchange(depth, rows.entryAt(row).depth);
        if (row > 0) {
            text += depth > before ? "(" : std::string(static_cast<std::size_t>(before - depth), ')') + ' ';
        }
        text += rows.index(row).data().toString().toStdString();
    }
    return text + std::string(static_cast<std::size_t>(depth), ')');
}

int TreeTest::rowNamed(const QString& name) {
    const TreeModel& rows = tree().rows();
    for (int row = 0; row < rows.rowCount(); ++row) {
        if (rows.index(row).data() == name) {
            return row;
        }
    }
    throw std::runtime_error("no row " + name.toStdString() + " in " + outline());
}

const SceneObject& TreeTest::objectNamed(const QString& name) {
    return *document().find(tree().rows().idAt(rowNamed(name)));
}

QRect TreeTest::rectOfRow(const QString& name) {
    const QModelIndex index = tree().rows().index(rowNamed(name));
    tree().scrollTo(index);
    return tree().visualRect(index);
}

void TreeTest::clickRow(const QString& name, Qt::KeyboardModifiers modifiers) {
    QTest::mouseClick(tree().viewport(), Qt::LeftButton, modifiers, rectOfRow(name).center());
}

void TreeTest::clickCheckBox(const QString& name) {
    const RowParts parts = rowParts(rectOfRow(name), tree().rows().entryAt(rowNamed(name)).depth);
    QTest::mouseClick(tree().viewport(), Qt::LeftButton, {}, parts.checkBox.center());
}

void TreeTest::holdRowOver(const QString& name, const QString& target, double height) {
    QTest::mousePress(tree().viewport(), Qt::LeftButton, {}, rectOfRow(name).center());
    const QRect row = rectOfRow(target);
    pointer_ = {row.center().x() + 20, row.top() + static_cast<int>(height * (row.height() - 1))};
    QTest::mouseMove(tree().viewport(), pointer_);
}

void TreeTest::releaseRow() {
    QTest::mouseRelease(tree().viewport(), Qt::LeftButton, {}, pointer_);
}

void TreeTest::dragRow(const QString& name, const QString& target, double height) {
    holdRowOver(name, target, height);
    releaseRow();
}

} // namespace fw::test
