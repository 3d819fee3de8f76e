#include "editor/model/base/qt_text.h"
#include "editor/panels/timeline/plots.h"
#include "editor/panels/timeline/timeline_view.h"
#include "tests/editor/support/play_test.h"

#include <QSvgRenderer>
#include <QtWidgets>

namespace fw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// The trap takes 3 of the hero's hit points in frames 2 and 4. The hero walks 1 along x in each frame.
constexpr std::string_view trapScene = R"({"format": "framewalk-scene", "version": 1, "objects": [
    {"id": "hero", "name": "<b>Hero</b> & co", "components": [{"type": "Script", "file": "hero.lua"},
      {"type": "Mover", "velocityPerFrame": [1, 0, 0]}, {"type": "Spin", "speed": 0}, {"type": "Mesh"}]},
    {"id": "trap", "name": "Trap", "components": [{"type": "Script", "file": "trap.lua"}]}]})";
constexpr std::string_view trapHeroScript = R"(function init(self)
  self.stats, self.bag, self.speed, self.mood = { hp = 10 }, { 5, 6 }, 1, "calm"
end
function onKeyPress(self) self.stats.hp = 99 end
function update(self) self.mood = self.stats.hp < 5 and "<i>hurt</i>" or "calm" end
)";
constexpr std::string_view trapScript = R"(function update(self)
  local stats = world.find("hero"):component("Script").stats
  if world.frame() == 2 or world.frame() == 4 then
    stats.hp = stats.hp - 3
  end
end
)";

class WhoChangedThis : public PlayTest {
protected:
    void playTrap(FrameNumber frames) {
        folder.write("hero.lua", trapHeroScript);
        folder.write("trap.lua", trapScript);
        openScene(trapScene);
        stepTo(frames);
        selection().select("hero");
        click("timelineWholeRun");
        QApplication::processEvents();
    }

    [[nodiscard]] static ValueAddress field(ValuePath path) {
        return {"hero", ValueAddress::Kind::Field, 0, std::move(path)};
    }
    void pin(const ValueAddress& value) { services().pins.setPinned(value, true); }
    [[nodiscard]] TimelineView& timeline() { return child<TimelineView>(); }
    [[nodiscard]] std::string why() { return child<QTextBrowser>("whyText").toPlainText().toStdString(); }
    [[nodiscard]] FrameNumber frame() { return session().moment()->position().frame; }

    [[nodiscard]] QWidget& row(const QString& name) {
        for (QWidget* found : child<QWidget>("objectPage").findChildren<QWidget*>(name)) {
            if (found->isVisible()) {
                return *found;
            }
        }
        throw std::runtime_error("the inspector has no row " + name.toStdString());
    }

    /// Right-clicks, and then clicks the entries that begin so, through any submenus.
    void choose(QWidget& widget, const QStringList& entries, QPoint place = {8, 8}) {
        QContextMenuEvent event(QContextMenuEvent::Mouse, place, widget.mapToGlobal(place));
        QApplication::sendEvent(&widget, &event);
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        for (const QString& entry : entries) {
            ASSERT_NE(menu, nullptr);
            const auto actions = menu->actions();
            const auto action =
                std::ranges::find_if(actions, [&](QAction* it) { return it->text().startsWith(entry); });
            ASSERT_NE(action, actions.end()) << entry.toStdString();
            QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(*action).center());
            menu = (*action)->menu();
            ASSERT_TRUE(menu == nullptr || QTest::qWaitFor([menu] { return menu->isVisible(); }));
        }
        settle();
    }

    void clickInWhy(const QString& phrase) {
        auto& text = child<QTextBrowser>("whyText");
        QTextCursor cursor = text.document()->find(phrase);
        ASSERT_FALSE(cursor.isNull()) << why();
        cursor.setPosition(cursor.selectionStart() + 1);
        text.setTextCursor(cursor);
        text.ensureCursorVisible();
        QTest::mouseClick(text.viewport(), Qt::LeftButton, {}, text.cursorRect(cursor).center());
        settle();
    }

    void askByName(const QString& name) {
        showDock("why");
        type("whyValue", name);
        auto& line = child<QLineEdit>("whyValue");
        line.completer()->popup()->hide();
        QTest::keyClick(&line, Qt::Key_Return);
        QTest::qWait(10);
        settle();
    }

    void settle() {
        waitForReplay();
        QApplication::processEvents();
    }

    /// The values of a plot's steps in view.
    [[nodiscard]] std::vector<std::string> plotted(std::size_t index = 0) {
        const Chart chart = timeline().chart();
        std::vector<std::string> texts;
        for (const PlotStep& step : plotSteps(chart, chart.pins.at(index).track)) {
            if (step.right - step.left > 1 && step.sample->kind != ValueSample::Kind::Absent &&
                step.sample->text() != "nil") {
                texts.push_back(step.sample->text());
            }
        }
        return texts;
    }

    /// What the first pin's samples say of the end of that frame.
    [[nodiscard]] std::string sampled(FrameNumber number) {
        for (const ValueSamples& stretch : services().pins.all().at(0).track.stretches()) {
            if (stretch.firstFrame() <= number && number <= stretch.lastFrame()) {
                const auto samples = stretch.all();
                return std::prev(std::ranges::upper_bound(samples, number, {}, &ValueSample::frame))->text();
            }
        }
        return "unsampled";
    }
};

TEST_F(WhoChangedThis, ANestedFieldListsItsWritesAndEachLeadsToItsMomentWriterAndLine) {
    playTrap(6);
    choose(row("stats"), {"stats.hp = 4", "Who Changed This?"});
    EXPECT_EQ(label("whySubject"), "stats.hp of <b>Hero</b> & co");
    EXPECT_FALSE(child<QTextBrowser>("whyText").viewport()->visibleRegion().isEmpty());
    const std::string answer = why();
    EXPECT_THAT(answer, HasSubstr("Asked at Frame 6 · end, when it was 4"));
    EXPECT_THAT(answer, HasSubstr("7 → 4 in update of frame 4\nby Trap's Script trap.lua, line 4"));
    EXPECT_THAT(answer, HasSubstr("by <b>Hero</b> & co's Script hero.lua, line 2"));

    clickInWhy("update of frame 2");
    EXPECT_EQ(frame(), 2);
    EXPECT_EQ(sampleAt(*session().moment(), field({"stats", "hp"})).text(), "7");
    clickInWhy("Trap's");
    EXPECT_EQ(selection().current(), "trap");
    EXPECT_EQ(why(), answer);
    click("whyBack");
    click("whyBack");
    EXPECT_EQ(frame(), 6);
    EXPECT_EQ(selection().current(), "hero");

    ScriptPlace opened;
    const auto watch = QObject::connect(&services().navigator, &Navigator::scriptRevealed,
                                        [&](const ScriptPlace& place) { opened = place; });
    clickInWhy("line 4");
    QObject::disconnect(watch);
    EXPECT_EQ(opened.file.path, "trap.lua");
    EXPECT_EQ(opened.line, 4);

    clickInWhy("update of frame 2");
    click("whyAskAgain");
    settle();
    EXPECT_THAT(why(), HasSubstr("Asked at Frame 2 · update · done, when it was 7"));
    EXPECT_THAT(why(), Not(HasSubstr("frame 4")));
    click("whyPin");
    EXPECT_THAT(plotted(), ElementsAre("10", "7", "4"));
    click("whyClose");
    EXPECT_THAT(why(), HasSubstr("State"));
}

TEST_F(WhoChangedThis, ARightClickOnANumberFieldReachesTheRowAndItsAxes) {
    playTrap(3);
    choose(*row("position").findChild<QLineEdit*>(), {"position.x", "Who Changed This?"});
    EXPECT_THAT(why(), HasSubstr("2 → 3 in frame 3, by motion"));
    choose(row("bag"), {"bag[2] = 6", "Plot in the Timeline"});
    EXPECT_THAT(plotted(), ElementsAre("6"));
    choose(row("bag"), {"bag[2]", "Unpin"});
    EXPECT_THAT(services().pins.all(), IsEmpty());
    choose(*row("visible").findChild<QCheckBox*>(), {"Plot in the Timeline"});
    EXPECT_THAT(plotted(), ElementsAre("true"));
    choose(*row("Spin").findChild<QWidget*>("speed"), {"Who Changed This?"});
    EXPECT_THAT(label("whySubject"), HasSubstr("Spin.speed"));
    EXPECT_THAT(why(), HasSubstr("Nothing has written it"));
}

TEST_F(WhoChangedThis, WhyTakesANameAndSaysWhatIsWrongWithOne) {
    playTrap(4);
    askByName("speed");
    EXPECT_THAT(label("whyValueMessage"), HasSubstr("give Script.speed or Spin.speed"));
    askByName("stats..hp");
    EXPECT_THAT(label("whyValueMessage"), HasSubstr("is no value's name"));
    askByName("moood");
    EXPECT_THAT(label("whyValueMessage"), HasSubstr("has no value \"moood\""));
    const auto* names = qobject_cast<QStringListModel*>(child<QLineEdit>("whyValue").completer()->model());
    EXPECT_THAT(names->stringList(), testing::IsSupersetOf({"position.y", "stats.hp", "bag[2]", "Spin.speed"}));
    askByName("stats.hp");
    EXPECT_THAT(why(), HasSubstr("10 → 7 in update of frame 2"));
    press(Qt::Key_F7);
    EXPECT_THAT(why(), HasSubstr("State"));
}

TEST_F(WhoChangedThis, APlotStepsWhereTheCursorStandsAfterTheWrite) {
    playTrap(6);
    choose(row("stats"), {"stats.hp", "Plot in the Timeline"});
    const QPoint onPlot = timeline().chart().layout.plotRow(0).center();
    choose(*timeline().viewport(), {"Who Changed This?"}, onPlot);
    clickInWhy("update of frame 4");
    click("timelineOneFrame");
    const Chart chart = timeline().chart();
    const std::vector<PlotStep> steps = plotSteps(chart, chart.pins[0].track);
    ASSERT_THAT(plotted(), ElementsAre("7", "4"));
    EXPECT_DOUBLE_EQ(steps[1].left, chart.axis.xOfTime(chart.axis.timeOf(session().moment()->position())));
    EXPECT_THAT(plotHelp(chart, chart.pins[0], qRound(steps[1].left) + 5).toStdString(),
                HasSubstr("\n4\nsince frame 4 · update"));
    QTest::mouseClick(timeline().viewport(), Qt::LeftButton, {}, chart.layout.unpinButton(0).center());
    EXPECT_THAT(services().pins.all(), IsEmpty());
}

TEST_F(WhoChangedThis, PinsFollowBranchesEditsAndStopUntilAnotherSceneIsOpened) {
    playTrap(6);
    pin(field({"stats", "hp"}));
    session().seekFrame(2);
    session().tapKey("A");
    session().stepThroughComingFrame();
    settle();
    EXPECT_THAT(plotted(), ElementsAre("10", "7", "99"));
    EXPECT_EQ(sampled(4), "unsampled");

    folder.write("trap.lua", "");
    press(Qt::Key_F6);
    settle();
    EXPECT_THAT(plotted(), ElementsAre("10", "99"));

    press(QKeySequence("Shift+F5"));
    stepTo(2);
    EXPECT_THAT(plotted(), ElementsAre("10"));
    openScene(rangeScene, "other.json");
    EXPECT_THAT(services().pins.all(), IsEmpty());
}

TEST_F(WhoChangedThis, SamplesAndTheAnswerOutlastDroppedFrames) {
    playTrap(6);
    pin({"hero", ValueAddress::Kind::Transform, 0, {"position", "x"}});
    stepTo(40);
    session().setBudgetBytes(1);
    ASSERT_GT(session().history()->firstFrame(), 10);
    EXPECT_EQ(sampled(5), "5");

    askByName("stats.hp");
    clickInWhy("update of frame 2");
    EXPECT_EQ(frame(), 2);
    EXPECT_THAT(why(), HasSubstr("Asked at Frame 40 · end, when it was 4"));
    EXPECT_EQ(sampled(30), "30");
    click("whyBack");
    settle();
    EXPECT_EQ(frame(), 40);
    EXPECT_EQ(sampled(40), "40");
}

TEST_F(WhoChangedThis, SamplesAgreeWithTheMomentAtEveryCall) {
    openScript(R"(function update(self)
      self.object.position = vec(world.frame() // 2, 1, 0)
      self.list = world.frame() % 3 == 0 and { world.frame(), true } or nil
      if world.frame() == 20 then self.object:remove() end
    end)");
    stepTo(3);
    pin({"hero", ValueAddress::Kind::Transform, 0, {"position"}});
    pin(field({"list", "[1]"}));
    stepTo(22);
    pin(field({"list"}));
    waitUntil([this] { return services().pins.all().back().track.stretches().back().lastFrame() == 22; });

    const History& history = *session().history();
    Moment moment(history);
    for (auto at = std::optional(history.begin()); at; at = history.step(*at, Step::Call, Direction::Forward)) {
        moment.seek(*at);
        for (const Pin& each : services().pins.all()) {
            const auto samples = each.track.stretches().at(0).all();
            const auto after =
                std::ranges::upper_bound(samples, std::pair(at->frame, history.instantAt(*at)), {},
                                         [](const ValueSample& it) { return std::pair(it.frame, it.at); });
            ASSERT_EQ(std::prev(after)->text(), sampleAt(moment, each.track.value()).text()) << "frame " << at->frame;
        }
    }
}

TEST_F(WhoChangedThis, ATraceAnswersAndPlotsToo) {
    playTrap(6);
    const auto trace = saveWith("exportTrace", "trap.jsonl");
    waitUntil([&] { return std::filesystem::exists(trace); });
    services().openers.open(trace);
    waitUntil([this] { return session().isTrace(); });
    session().seekFrame(6);
    selection().select("hero");
    askByName("stats.hp");
    EXPECT_THAT(why(), HasSubstr("7 → 4 in update of frame 4\nby Trap"));
    click("whyPin");
    click("timelineWholeRun");
    EXPECT_THAT(plotted(), ElementsAre("10", "7", "4"));
}

TEST_F(WhoChangedThis, APlotShowsWhenItsObjectDoesNotExist) {
    openScene(rangeScene);
    stepTo(3);
    pin({"Bullet#1", ValueAddress::Kind::Transform, 0, {"scale"}});
    press(QKeySequence("Shift+F5"));
    stepTo(7);
    EXPECT_EQ(sampled(1), "does not exist");
    EXPECT_EQ(sampled(3), "(1, 1, 1)");
    EXPECT_EQ(sampled(6), "does not exist");
}

TEST_F(WhoChangedThis, ZoomedOutAPlotHasAStepForEachPixelAndKeepsItsPeaks) {
    openScript(R"(function update(self)
      local odd = { [500] = 1.7e308, [900] = -1.7e308, [1000] = 0 / 0, [1100] = math.huge }
      self.n = odd[world.frame()] or world.frame() % 7
    end)");
    session().open({.scene = document().snapshot(), .lastFrame = 2500}, endOfFrame(2500));
    settle();
    pin(field({"n"}));
    waitUntil([this] { return sampled(2500) == "1"; });
    click("timelineWholeRun");
    const Chart chart = timeline().chart();
    const std::vector<PlotStep> steps = plotSteps(chart, chart.pins[0].track);
    EXPECT_LE(steps.size(), chart.axis.right() - chart.axis.left() + 2);
    ValueSpread all;
    for (const PlotStep& step : steps) {
        all.include(step.spread);
    }
    EXPECT_EQ(all.high[0], 1.7e308);
    EXPECT_EQ(all.low[0], -1.7e308);
    EXPECT_THAT(sampled(1000), HasSubstr("NaN"));

    const QImage picture = timeline().viewport()->grab().toImage();
    const QPoint middle(qRound(chart.axis.xOfFrame(2000)), chart.layout.plotRow(0).center().y());
    EXPECT_EQ(picture.pixelColor(middle), services().theme.colors().accent);
}

TEST_F(WhoChangedThis, ManyPlotsLeaveRoomForLanesAndAllAreExported) {
    playTrap(6);
    for (const char* part : {"position", "rotation", "scale"}) {
        for (const char* axis : {"x", "y", "z"}) {
            pin({"hero", ValueAddress::Kind::Transform, 0, {part, axis}});
        }
    }
    pin(field({"mood"}));
    const ChartLayout layout = timeline().chart().layout;
    EXPECT_GE(layout.wholeRows(), 2);
    EXPECT_EQ(layout.firstPlot + layout.plots, 10);

    const std::string svg = readBytes(saveWith("exportTimeline", "plots.svg"));
    EXPECT_TRUE(QSvgRenderer(QByteArray::fromStdString(svg)).isValid());
    EXPECT_THAT(svg, HasSubstr("position.x"));
    EXPECT_THAT(svg, HasSubstr("&lt;i&gt;hurt&lt;/i&gt;"));
}

} // namespace
} // namespace fw::test
