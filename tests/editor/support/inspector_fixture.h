#pragma once

#include "tests/editor/support/editor_test.h"

#include <QtWidgets>

namespace fw::test {

/// Works the inspector and its neighbours with the mouse and the keyboard.
class InspectorTest : public EditorTest {
protected:
    /// `members` is what follows the format and the version in the file.
    std::filesystem::path open(std::string_view members);
    /// The scene as it would be saved.
    [[nodiscard]] std::string savedText();
    [[nodiscard]] Value propertyOf(std::string_view id, std::size_t component, std::string_view name);

    /// The visible widget at the end of a path of object names, such as `Spin/speed`. Throws if there is none.
    [[nodiscard]] QWidget& shown(const QString& path);
    [[nodiscard]] bool isShown(const QString& path);
    template <class Widget>
    [[nodiscard]] Widget& part(const QString& path, int index = 0) {
        QWidget& found = shown(path);
        auto* itself = qobject_cast<Widget*>(&found);
        return itself != nullptr ? *itself : *found.findChildren<Widget*>().at(index);
    }
    [[nodiscard]] std::string textIn(const QString& path, int index = 0);
    /// Whether the row has a stripe of that colour at its left edge.
    [[nodiscard]] bool hasStripe(const QString& path, ThemeColor color);
    [[nodiscard]] bool isMarkedChanged(const QString& path) { return hasStripe(path, &ThemeColors::warning); }
    [[nodiscard]] bool isMarkedOverridden(const QString& path) { return hasStripe(path, &ThemeColors::accent); }
    [[nodiscard]] static std::vector<std::string> rowsOf(const QAbstractItemView& view);

    void click(const QString& path);
    static void clickRow(QAbstractItemView& view, int row);
    void type(const QString& path, const QString& text, int index = 0); ///< Over what is there, then Enter.
    void choose(const QString& path, const QString& choice);
    static void search(const QString& text); ///< In the open picker, then Enter.
    void openContextMenu(const QString& path);
    /// Clicks the item of the open menu that starts with that text.
    static void pickFromMenu(const QString& text);
    /// Calls `answer` on the next modal dialog.
    void onDialog(std::function<void(QDialog&)> answer);
    void answerWith(const QString& button);
    void answerWithFile(const std::filesystem::path& file);

private:
    [[nodiscard]] QWidget* findShown(const QString& path);
};

} // namespace fw::test
