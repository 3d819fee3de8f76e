#include "editor/model/scripts/lua_text.h"
#include "editor/panels/script/code_editor.h"
#include "tests/editor/support/play_test.h"

#include <QApplication>
#include <QComboBox>
#include <QDockWidget>
#include <QLabel>
#include <QMenu>
#include <QStatusBar>
#include <QTabWidget>
#include <QTextBlock>
#include <QTextDocumentFragment>
#include <QToolTip>
#include <QTreeWidget>

namespace fw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

constexpr std::string_view summingScript = R"(local bonus = 10
local function double(n)
  local twice = n * 2
  return twice
end
function update(self)
  local list, sum = {5, "<b>x</b>"}, 0
  self.stats = {hp = 3}

  -- sum of both
  for i = 1, 2 do
    sum = sum + double(i)
  end
  self.object.position.x = sum + bonus
  self.stats.hp = list[2] and self.object.position.x
end
)";

class LineDebugging : public PlayTest {
protected:
    template <class Widget>
    [[nodiscard]] Widget& inTab(const QString& name) {
        const QWidget* tab = child<QTabWidget>("scriptTabs").currentWidget();
        if (tab == nullptr) {
            throw std::runtime_error("no script is open");
        }
        return *tab->findChild<Widget*>(name);
    }
    [[nodiscard]] CodeEditor& code() { return inTab<CodeEditor>("scriptText"); }
    [[nodiscard]] std::string note() { return inTab<QLabel>("scriptRunNote").text().toStdString(); }
    [[nodiscard]] std::string status() { return window().statusBar()->currentMessage().toStdString(); }

    void editScript(const ScriptPlace& place = {.file = {"hero.lua"}}) {
        services().navigator.revealScript(place);
        QApplication::processEvents();
    }
    /// The line that is marked afterwards.
    int go(const QKeySequence& keys) {
        press(keys);
        waitForReplay();
        QApplication::processEvents();
        return code().runLine();
    }
    void playUntilPaused() {
        press(Qt::Key_F5);
        waitUntil([this] { return session().mode() == PlaySession::Mode::Paused; });
        QApplication::processEvents();
    }

    QPoint placeOf(int line, int column = 0) {
        QTextCursor cursor(code().document()->findBlockByNumber(line - 1));
        cursor.movePosition(QTextCursor::Right, QTextCursor::MoveAnchor, column);
        code().setTextCursor(cursor);
        return code().cursorRect().center() + QPoint(2, 0);
    }
    void clickMargin(int line) {
        QTest::mouseClick(&inTab<QWidget>("scriptMargin"), Qt::LeftButton, {}, placeOf(line));
    }
    void chooseInMargin(int line, const QString& entry) {
        auto& margin = inTab<QWidget>("scriptMargin");
        QContextMenuEvent event(QContextMenuEvent::Mouse, placeOf(line), margin.mapToGlobal(placeOf(line)));
        QApplication::sendEvent(&margin, &event);
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        ASSERT_NE(menu, nullptr);
        const QList<QAction*> actions = menu->actions();
        const auto found = std::ranges::find_if(actions, [&](QAction* it) { return it->text().startsWith(entry); });
        ASSERT_NE(found, actions.end());
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(*found).center());
    }
    void enterCondition(const QString& condition) {
        type("conditionText", condition);
        QTest::keyClick(&child<QWidget>("conditionText"), Qt::Key_Return);
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
    std::vector<int> breakpointLines() {
        std::vector<int> lines;
        for (const Breakpoint& breakpoint : session().breakpoints()) {
            lines.push_back(std::get<breakOn::Line>(breakpoint.on).line);
        }
        return lines;
    }
    /// The tip over the first place in the line at which that text begins.
    std::string hover(int line, const QString& text) {
        const QPoint place =
            placeOf(line, static_cast<int>(code().document()->findBlockByNumber(line - 1).text().indexOf(text)));
        QHelpEvent event(QEvent::ToolTip, place, code().viewport()->mapToGlobal(place));
        QApplication::sendEvent(code().viewport(), &event);
        return QTextDocumentFragment::fromHtml(QToolTip::text()).toPlainText().toStdString();
    }

    [[nodiscard]] QTreeWidget& tree() { return child<QTreeWidget>("variableTree"); }
    QTreeWidgetItem& variable(const QString& name) {
        const auto found = tree().findItems(name, Qt::MatchRecursive | Qt::MatchExactly);
        if (found.isEmpty()) {
            throw std::runtime_error("no variable " + name.toStdString());
        }
        return *found.front();
    }
    std::string valueShown(const QString& name) { return variable(name).text(1).toStdString(); }
    void unfold(const QString& name) {
        const QRect row = tree().visualItemRect(&variable(name));
        QTest::mouseClick(tree().viewport(), Qt::LeftButton, {}, {row.left() - 7, row.center().y()});
    }
    std::vector<std::string> highlighted() {
        std::vector<std::string> names;
        for (QTreeWidgetItemIterator item(&tree()); *item != nullptr; ++item) {
            if ((*item)->background(1) != QBrush()) {
                names.push_back((*item)->text(0).toStdString());
            }
        }
        return names;
    }
};

TEST_F(LineDebugging, KeysAndButtonsStepIntoOverAndOutInBothDirections) {
    openScript(summingScript);
    stepTo(0);
    EXPECT_FALSE(child<QAction>("stepOut").isEnabled());
    EXPECT_EQ(go(Qt::Key_F12), 7);
    EXPECT_EQ(readout(), "Frame 1 · update · hero.lua:7");
    EXPECT_FALSE(code().hasFocus());
    EXPECT_TRUE(QTest::qWaitFor([this] { return !tree().viewport()->visibleRegion().isEmpty(); }));
    for (const int line : {8, 11, 12}) {
        EXPECT_EQ(go(Qt::Key_F12), line);
    }
    EXPECT_EQ(go(Qt::Key_F3), 3);
    EXPECT_THAT(rows("stackList"), ElementsAre(StartsWith("double"), StartsWith("update")));
    EXPECT_EQ(valueShown("n"), "1");
    EXPECT_EQ(go(Qt::SHIFT | Qt::Key_F4), 12);
    EXPECT_EQ(valueShown("sum"), "0");
    EXPECT_EQ(valueShown("bonus"), "10");
    go(Qt::Key_F3);
    go(Qt::Key_F4);
    EXPECT_EQ(valueShown("sum"), "2");
    EXPECT_EQ(go(Qt::SHIFT | Qt::Key_F3), 4);
    EXPECT_EQ(go(Qt::SHIFT | Qt::Key_F12), 3);
    click("stepOverButton");
    waitForReplay();
    EXPECT_EQ(valueShown("twice"), "2");

    EXPECT_EQ(go(Qt::Key_F10), 0);
    EXPECT_EQ(tree().topLevelItemCount(), 0);
    press(Qt::SHIFT | Qt::Key_F5);
    EXPECT_TRUE(child<QDockWidget>("stack").isHidden());
}

TEST_F(LineDebugging, ACallsMenuStepsIntoIt) {
    openScript(summingScript);
    stepTo(2);
    showDock("calls");
    chooseForRow("callsList", "update Hero", "Step Into");
    waitForReplay();
    EXPECT_EQ(readout(), "Frame 2 · update · hero.lua:7");
}

TEST_F(LineDebugging, ACallsMenuStepsIntoANestedCallToo) {
    openScene(R"json({"format": "framewalk-scene", "version": 1, "objects": [
        {"id": "a", "components": [{"type": "Script", "source": "function update()\nlocal b = world.find('b')\nb:component('Script'):remove()\nend"}]},
        {"id": "b", "components": [{"type": "Script", "source": "function destroy(self)\nself.gone = true\nend"}]}]})json");
    stepTo(1);
    showDock("calls");
    chooseForRow("callsList", "destroy b", "Step Into");
    waitForReplay();
    EXPECT_THAT(rows("stackList"), ElementsAre(StartsWith("destroy"), StartsWith("update")));
    EXPECT_EQ(code().runLine(), 2);
}

TEST_F(LineDebugging, VariablesStayUnfoldedAndShowWhatTheLastStepChanged) {
    openScript(summingScript);
    editScript();
    clickMargin(14);
    ASSERT_EQ(go(Qt::Key_F8), 14);
    for (const char* name : {"self", "stats", "object"}) {
        unfold(name);
    }
    EXPECT_THAT(highlighted(), IsEmpty());
    go(Qt::Key_F12);
    EXPECT_THAT(highlighted(), ElementsAre("self", "object", "position", "worldPosition"));
    EXPECT_EQ(valueShown("position"), "(16, 0, 0)");
    go(Qt::Key_F12);
    EXPECT_THAT(highlighted(), ElementsAre("self", "stats", "hp"));
    EXPECT_EQ(valueShown("hp"), "16");
    go(Qt::SHIFT | Qt::Key_F12);
    EXPECT_EQ(valueShown("hp"), "3");
    EXPECT_TRUE(variable("stats").isExpanded());
}

TEST_F(LineDebugging, HoveringShowsValuesOfTheChosenFrame) {
    openScript(summingScript);
    editScript();
    clickMargin(4);
    stepTo(1);
    ASSERT_EQ(go(Qt::Key_F8), 4);
    EXPECT_EQ(hover(4, "twice"), "twice = 2");
    clickRow("stackList", "update");
    EXPECT_EQ(code().runLine(), 12);
    EXPECT_EQ(valueShown("i"), "1");
    EXPECT_EQ(hover(15, "hp"), "self.stats.hp = 3");
    EXPECT_EQ(hover(15, "stats"), "self.stats = {hp = 3}");
    EXPECT_EQ(hover(14, "x"), "self.object.position.x = 16");
    EXPECT_EQ(hover(15, "2]"), "list[2] = \"<b>x</b>\"");
    EXPECT_EQ(go(Qt::SHIFT | Qt::Key_F12), 3) << "a step shows the innermost function again";
}

TEST_F(LineDebugging, AConditionIsCheckedAndItsBreakpointWorksBackwards) {
    openScript(summingScript);
    editScript();
    chooseInMargin(12, "Add with a Condition");
    enterCondition("i = 2");
    EXPECT_NE(label("conditionFault"), "");
    EXPECT_THAT(breakpointLines(), IsEmpty());
    enterCondition("i == 2");
    EXPECT_THAT(rows("breakpointList"), ElementsAre("line 12 of hero.lua if i == 2"));
    stepTo(3);
    EXPECT_EQ(go(Qt::SHIFT | Qt::Key_F8), 12);
    EXPECT_EQ(readout(), "Frame 3 · update · hero.lua:12");
    EXPECT_EQ(valueShown("i"), "2");

    chooseInMargin(12, "Condition");
    enterCondition("self.none.x");
    go(Qt::SHIFT | Qt::Key_F8);
    showDock("breakpoints");
    EXPECT_THAT(rows("breakpointList"), ElementsAre(HasSubstr("failed: attempt to index a nil value")));
    EXPECT_THAT(note(), HasSubstr("condition failed"));
    placeOf(1);
    clickRow("breakpointList", "line 12");
    EXPECT_EQ(code().textCursor().blockNumber(), 11);

    chooseInMargin(12, "Disable");
    EXPECT_FALSE(session().breakpoints().at(0).enabled);
    chooseInMargin(12, "Remove");
    EXPECT_THAT(breakpointLines(), IsEmpty());
}

TEST_F(LineDebugging, BreakpointsLandOnCodeAndFollowTheirLinesThroughEdits) {
    openScript(summingScript);
    editScript();
    for (const int line : {9, 3, 14, 3, 17}) {
        clickMargin(line);
    }
    EXPECT_THAT(breakpointLines(), ElementsAre(11, 14));
    chooseInMargin(11, "Remove");
    ASSERT_EQ(go(Qt::Key_F8), 14);
    EXPECT_EQ(note(), "");

    placeOf(1);
    QTest::keyClick(&code(), Qt::Key_Return);
    EXPECT_THAT(breakpointLines(), ElementsAre(15));
    EXPECT_EQ(code().runLine(), 15);
    EXPECT_THAT(note(), HasSubstr("differs from what is running"));
    EXPECT_EQ(go(Qt::Key_F8), 15);
    EXPECT_EQ(readout(), "Frame 2 · update · hero.lua:14") << "the run has the old text";
    go(Qt::Key_F6);
    EXPECT_EQ(note(), "");
    EXPECT_EQ(go(Qt::Key_F8), 15);
    EXPECT_THAT(readout(), HasSubstr("hero.lua:15"));
}

TEST_F(LineDebugging, ABreakpointInAPrefabsScriptHitsInPlacedNestedAndSpawnedInstances) {
    openScene(R"json({"format": "framewalk-scene", "version": 1, "prefabs": {
        "Coin": [{"id": "coin", "components": [{"type": "Script", "source": "function init(self)\nself.n = 1\nend"}]}],
        "Chest": [{"id": "chest"}, {"id": "loot", "parent": "chest", "prefab": "Coin"}]},
      "objects": [{"id": "a", "prefab": "Coin"}, {"id": "b", "prefab": "Chest"}, {"id": "c", "components": [
        {"type": "Script", "source": "function init()\nworld.spawn('Coin') world.spawn('Chest')\nend"}]}]})json");
    editScript({.owner = {.object = "a", .component = 0}});
    clickMargin(2);
    showDock("breakpoints");
    for (const char* id : {"a", "b/loot", "Coin#1", "Chest#2/loot"}) {
        ASSERT_EQ(go(Qt::Key_F8), 2) << id;
        EXPECT_EQ(session().stackFrame()->object, id);
        EXPECT_THAT(rows("breakpointList"), ElementsAre("line 2 of coin (prefab Coin)  ← stopped here"));
    }
    EXPECT_EQ(child<QTabWidget>("scriptTabs").count(), 1);
}

TEST_F(LineDebugging, TheGuardsErrorPausesPlayAndSteppingBackFindsItsCause) {
    trigger("example:bug-lost-guard.json");
    playUntilPaused();
    EXPECT_EQ(code().runLine(), 26);
    EXPECT_EQ(code().runColor(), &ThemeColors::error);
    EXPECT_EQ(note(), "Error in line 26: attempt to index a nil value (local 'post')");
    EXPECT_THAT(status(), StartsWith("Paused at an error of Guard, in guard.lua:26"));
    EXPECT_EQ(selection().current(), "guard");
    EXPECT_EQ(valueShown("post"), "nil");
    EXPECT_EQ(go(Qt::SHIFT | Qt::Key_F3), 26);
    EXPECT_EQ(go(Qt::SHIFT | Qt::Key_F3), 10);
    EXPECT_EQ(valueShown("index"), "0");
    go(Qt::SHIFT | Qt::Key_F12);
    EXPECT_EQ(go(Qt::SHIFT | Qt::Key_F12), 8);
    EXPECT_EQ(valueShown("index"), "4");
    EXPECT_THAT(highlighted(), ElementsAre("index"));
}

TEST_F(LineDebugging, ASyntaxErrorOpensItsLineThoughThereIsNoStack) {
    openScript("local a = 1\nfunction (");
    playUntilPaused();
    EXPECT_EQ(code().runLine(), 2);
    EXPECT_THAT(note(), StartsWith("Error in line 2"));
}

TEST_F(LineDebugging, ATraceHasNoLinesToStep) {
    ASSERT_TRUE(services().openers.open(
        folder.write("a.jsonl", R"({"frame": 0, "kind": "transition", "transition": "created", "object": "a"})")));
    for (const char* name : {"stepOver", "stepOverBack", "stepInto", "stepIntoBack", "stepOut", "stepOutBack"}) {
        EXPECT_FALSE(child<QAction>(name).isEnabled()) << name;
    }
}

TEST_F(LineDebugging, ChangeOfTakesNestedNames) {
    openScript(summingScript);
    showDock("breakpoints");
    child<QComboBox>("breakKind").setCurrentText("Change of");
    for (const char* name : {"stats.hp", "Spin[0].speed", "Mesh.size.x", "position.x", "Script[1].hp", "position.w",
                             "stats..hp", "Spin[0].sped"}) {
        child<QComboBox>("breakSubject").setCurrentText(name);
        click("addBreakpoint");
    }
    EXPECT_THAT(rows("breakpointList"),
                ElementsAre("change in stats.hp", "change in Spin[0].speed", "change in Mesh.size.x",
                            "change in position.x", "change in Script[1].hp"));
}

TEST(LuaText, ALineIsFollowedThroughEdits) {
    EXPECT_EQ(movedLine("a\nb\nc", "x\na\nb\ny\nc", 2), 3);
    EXPECT_EQ(movedLine("a\nb\nc", "a\nb2\nc", 2), 2);
    EXPECT_EQ(movedLine("a\nb\nc", "ab\nc", 2), 1);
    EXPECT_EQ(movedLine("a\nb c\nd", "a\nb\nc\nd", 2), 2);
    EXPECT_EQ(movedLine("a\nb\nc", "a\nc", 2), 0);
}

TEST(LuaText, CommentsAndStringsHoldNoCodeAndNoNames) {
    EXPECT_EQ(nextCodeLine("--[[ a\nb ]]\n\nx = 1", 1), 4);
    const QString text = "a[i].b = 'c' .. d..e:f() -- g";
    for (const auto& [at, name] : {std::pair('i', "i"), {'b', "a[i].b"}, {'c', ""}, {'e', "e"}, {'f', ""}, {'g', ""}}) {
        EXPECT_EQ(expressionAt(text, text.indexOf(at)).toStdString(), name) << at;
    }
}

} // namespace
} // namespace fw::test
