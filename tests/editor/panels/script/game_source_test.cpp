// Show Source for the trace of another engine's game.

#include "editor/panels/script/code_editor.h"
#include "editor/panels/script/script_margin.h"
#include "tests/editor/support/play_test.h"

#include <QLabel>
#include <QTabWidget>
#include <QTextBlock>
#include <QTextBrowser>

namespace fw::test {
namespace {

using testing::HasSubstr;

class GameSource : public PlayTest {
protected:
    GameSource() {
        std::filesystem::create_directories(folder.path() / "game/my mobs");
        folder.write("game/my mobs/bät.gd",
                     "\xEF\xBB\xBF"
                     "extends Node # if\r\n\r\nfunc _process(dt):\r\n\tprint(\"hi\")\r\n\tqueue_free()\r\n");
        folder.write("secret.gd", "secret");
        EXPECT_TRUE(services().openers.open(folder.write("game.jsonl", R"({"kind": "profile", "folder": "game"}
{"seq": 0, "frame": 1, "phase": "idle", "kind": "call", "call": "_process", "object": "Bat", "source": "my mobs/bät.gd:3"}
{"seq": 1, "frame": 1, "phase": "idle", "kind": "log", "message": "hi", "object": "Bat", "by": 0, "source": "my mobs/bät.gd:4"}
{"seq": 2, "frame": 1, "phase": "idle", "kind": "request", "request": "remove", "object": "Bat", "by": 0, "source": "my mobs/bät.gd:5"}
{"seq": 3, "frame": 1, "phase": "idle", "kind": "transition", "transition": "destroyed", "object": "Bat", "cause": 2})")));
        session().seekFrame(1);
    }

    [[nodiscard]] QWidget& tab() { return *child<QTabWidget>("scriptTabs").currentWidget(); }
    [[nodiscard]] CodeEditor& editor() { return *tab().findChild<CodeEditor*>(); }
    [[nodiscard]] std::string line() { return editor().textCursor().block().text().trimmed().toStdString(); }

    std::string warningFor(const std::string& file, int line = 1) {
        services().navigator.revealSource({.file = file, .line = line}, {});
        const QLabel& warning = *tab().findChild<QLabel*>("gameSourceWarning");
        return warning.isVisibleTo(&tab()) ? warning.text().toStdString() : "";
    }

    /// The parts of the file shown that have that colour.
    std::vector<std::string> colored(ThemeColor color) {
        QApplication::processEvents();
        std::vector<std::string> parts;
        for (QTextBlock block = editor().document()->begin(); block.isValid(); block = block.next()) {
            for (const QTextLayout::FormatRange& range : block.layout()->formats()) {
                if (range.format.foreground().color() == services().theme.colors().*color) {
                    parts.push_back(block.text().mid(range.start, range.length).toStdString());
                }
            }
        }
        return parts;
    }
};

TEST_F(GameSource, EveryKindOfRecordOpensItsLineInOneTab) {
    showDock("calls");
    chooseForRow("callsList", "_process", "Show Source");
    EXPECT_EQ(line(), "func _process(dt):");
    chooseForRow("callsList", "Bat destroyed", "Show Source");
    EXPECT_EQ(line(), "queue_free()");
    showDock("log");
    chooseForRow("logList", "hi", "Show Source");
    EXPECT_EQ(line(), "print(\"hi\")");
    EXPECT_EQ(child<QTabWidget>("scriptTabs").count(), 1);
    session().stop();
    EXPECT_EQ(child<QTabWidget>("scriptTabs").count(), 0);
}

TEST_F(GameSource, WhyLinksTheLinesThatItCites) {
    selection().select("Bat");
    showDock("why");
    auto& why = child<QTextBrowser>("whyText");
    waitUntil([&] { return why.toPlainText().contains("gd:5"); });
    emit why.anchorClicked(QUrl(why.document()->find("my mobs/bät.gd:5").charFormat().anchorHref()));
    EXPECT_EQ(line(), "queue_free()");
}

TEST_F(GameSource, ItCanBeNeitherEditedNorGivenABreakpoint) {
    ASSERT_EQ(warningFor("my mobs/bät.gd", 3), "");
    QTest::keyClicks(&editor(), "x");
    QTest::mouseClick(tab().findChild<ScriptMargin*>(), Qt::LeftButton, {}, {8, 8});
    EXPECT_EQ(line(), "func _process(dt):");
    EXPECT_TRUE(session().breakpoints().empty());
}

TEST_F(GameSource, WhatCannotBeShownSaysWhy) {
    EXPECT_THAT(warningFor("gone.gd"), HasSubstr("gone.gd: the game's folder has no such file"));
    EXPECT_THAT(warningFor("my mobs/bät.gd", 99), HasSubstr("no line 99"));
    folder.write("game/level.scn", std::string_view("RSRC\0\0", 6));
    EXPECT_THAT(warningFor("level.scn"), HasSubstr("not text"));
    std::filesystem::create_symlink(folder.path() / "secret.gd", folder.path() / "game/link.gd");
    for (const std::string& file :
         {std::string("../secret.gd"), std::string("link.gd"), (folder.path() / "secret.gd").string()}) {
        EXPECT_THAT(warningFor(file), HasSubstr("outside the game's folder")) << file;
        EXPECT_EQ(line(), "") << file;
    }
}

TEST_F(GameSource, EachLanguageHasItsOwnCommentsAndKeywords) {
    using testing::ElementsAre;
    ASSERT_EQ(warningFor("my mobs/bät.gd"), "");
    EXPECT_THAT(colored(&ThemeColors::special), ElementsAre("extends", "func"));
    EXPECT_THAT(colored(&ThemeColors::dimText), ElementsAre("# if"));

    folder.write("game/bat.mjs", "/* if\nif */ let n = i--; // if\nconst s = `a\nb`; map.delete(n);");
    ASSERT_EQ(warningFor("bat.mjs"), "");
    EXPECT_THAT(colored(&ThemeColors::special), ElementsAre("let", "const"));
    EXPECT_THAT(colored(&ThemeColors::dimText), ElementsAre("/* if", "if */", "// if"));
    EXPECT_THAT(colored(&ThemeColors::success), ElementsAre("`a", "b`"));
}

} // namespace
} // namespace fw::test
