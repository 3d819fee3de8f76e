#include "core/local/local_source.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/session/run_text.h"
#include "editor/panels/timeline/timeline_view.h"
#include "tests/editor/support/play_test.h"
#include "tests/support/random_scene.h"

#include <QApplication>
#include <QSvgRenderer>

namespace fw::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Timeline : public PlayTest {
protected:
    void playRange(FrameNumber frames) {
        openScene(rangeScene);
        stepTo(frames);
        click("timelineWholeRun");
    }

    [[nodiscard]] TimelineView& view() { return child<TimelineView>(); }

    [[nodiscard]] std::vector<std::string> lanes() {
        std::vector<std::string> ids;
        for (const Lane& lane : view().chart().lanes.shown()) {
            ids.push_back(std::string(lane.depth, ' ') + session().history()->info(lane.object).id);
        }
        return ids;
    }

    [[nodiscard]] std::string textOf(const Mark& mark) {
        return recordText(*session().history(), session().history()->record(mark.seq).value_or(Record())).toStdString();
    }

    [[nodiscard]] std::vector<std::string> marks(Glyph glyph) {
        std::vector<std::string> texts;
        for (const Mark& mark : findMarks(view().chart()).marks) {
            if (mark.glyph == glyph && mark.at.x() > view().chart().axis.left() &&
                mark.at.x() < view().viewport()->width()) {
                texts.push_back(textOf(mark));
            }
        }
        return texts;
    }

    /// Of the last mark in view with that text.
    [[nodiscard]] QPointF placeOf(std::string_view text) {
        QPointF place;
        for (const Mark& mark : findMarks(view().chart()).marks) {
            if (textOf(mark) == text && mark.at.x() < view().viewport()->width()) {
                place = mark.at;
            }
        }
        EXPECT_FALSE(place.isNull()) << text;
        return place;
    }

    [[nodiscard]] QPoint inRuler(double time) { return {qRound(view().chart().axis.xOfTime(time)), 5}; }
    void clickAt(QPointF place) { QTest::mouseClick(view().viewport(), Qt::LeftButton, {}, place.toPoint()); }
};

TEST_F(Timeline, HasLanesInTheTreesOrderThatFoldAndFilter) {
    playRange(7);
    const std::vector<std::string> all{"turret", " Bullet#1", "switch", "door", " knob"};
    EXPECT_EQ(lanes(), all);
    session().seekFrame(0);
    EXPECT_EQ(lanes(), all);

    const Chart chart = view().chart();
    clickAt(chart.layout.foldArrow(3, *chart.laneAt(3)).center());
    EXPECT_TRUE(services().folding.isFolded("door"));
    services().folding.setFolded("turret", true);
    EXPECT_THAT(lanes(), ElementsAre("turret", "switch", "door"));
    EXPECT_THAT(marks(Glyph::Transition), Contains("Bullet#1 destroyed"));

    type("timelineSearch", "KNOB");
    EXPECT_THAT(lanes(), ElementsAre("knob"));
    trigger("timelineClearFilters");
    trigger("timelineOnlyBusy");
    EXPECT_THAT(lanes(), ElementsAre("turret", "Bullet#1", "switch", "door"));
    trigger("timelineOnlySelected");
    selection().select("switch");
    EXPECT_THAT(lanes(), ElementsAre("switch"));
    trigger("timelineClearFilters");

    session().seekFrame(7);
    Action reparent;
    reparent.kind = ActionKind::SetParent;
    reparent.target = "door";
    reparent.parent = "switch";
    session().request(reparent);
    stepTo(8);
    EXPECT_THAT(lanes(), ElementsAre("turret", "switch", " door"));
    press(Qt::SHIFT | Qt::Key_F10);
    EXPECT_THAT(lanes(), ElementsAre("turret", "switch", "door"));
}

TEST_F(Timeline, FiltersDoNotOutliveTheirScene) {
    playRange(1);
    type("timelineSearch", "knob");
    ASSERT_THAT(lanes(), ElementsAre("knob"));
    openScene(rangeScene, "other.json");
    stepTo(1);
    EXPECT_THAT(lanes(), ElementsAre("turret", "switch", "door", " knob"));
}

TEST(TimelineMarks, AClickMeansTheMarkOnTop) {
    Marks found;
    found.marks = {{.glyph = Glyph::Alarm, .at = {100, 10}},
                   {.glyph = Glyph::Warning, .at = {101, 10}},
                   {.glyph = Glyph::Alarm, .at = {108, 10}}};
    EXPECT_EQ(found.markAt({99, 10}, 20), &found.marks[1]);
    EXPECT_EQ(found.markAt({106, 10}, 20), &found.marks[2]);
}

TEST(TimelineLanes, FollowTheTreeOfRandomScenesWhereverTimeGoes) {
    const Registry registry = Registry::withBuiltIns();
    const Folding folding;
    for (unsigned seed = 1; seed <= 25; ++seed) {
        auto started = Player::start(localSource({.scene = randomScene(seed), .lastFrame = 12}, registry));
        ASSERT_TRUE(started);
        Player& player = **started;
        Lanes lanes(folding);
        for (const FrameNumber frame : {1, 2, 3, 7, 12, 0, 9, 4, 5, 11}) {
            player.seekFrame(frame);
            player.finishJob();
            lanes.update(player.moment(), 0, 12);
            std::vector<Serial> alive;
            for (const Lane& lane : lanes.shown()) {
                if (player.moment().object(lane.object).alive()) {
                    alive.push_back(lane.object);
                }
            }
            ASSERT_EQ(alive, player.moment().objects()) << "seed " << seed << ", frame " << frame;
            ASSERT_EQ(lanes.shown().size(), player.history().lastSerial()) << "seed " << seed << ", frame " << frame;
        }
    }
}

TEST_F(Timeline, JoinsRequestsToWhatTheyCausedAcrossFrames) {
    playRange(7);
    const Marks found = findMarks(view().chart());
    const auto joined = [&](std::string_view request, std::string_view effect) {
        return std::any_of(found.arrows.begin(), found.arrows.end(), [&](const CauseArrow& arrow) {
            return arrow.from == placeOf(request) && arrow.to == placeOf(effect);
        });
    };
    EXPECT_TRUE(joined("spawn Bullet#1 under Turret", "Bullet#1 created"));
    EXPECT_TRUE(joined("send \"hit\" to Switch", "onEvent Switch"));
    EXPECT_TRUE(joined("disable Door", "Door disabled"));

    const Chart chart = view().chart();
    const QImage picture = view().viewport()->grab().toImage();
    const auto colorAt = [&](double time, int row) {
        return picture.pixelColor(QPointF(chart.axis.xOfTime(time), chart.layout.middleOf(row) + 2).toPoint());
    };
    EXPECT_EQ(colorAt(1.5, 1), services().theme.colors().field) << "the bullet is yet to be asked for";
    EXPECT_NE(colorAt(7.5, 0), services().theme.colors().field) << "the turret is alive";
    EXPECT_EQ(colorAt(7.5, 1), services().theme.colors().field) << "the bullet is gone";

    clickAt(placeOf("disable Door"));
    EXPECT_EQ(readout(), "Frame 5 · events · done");
    EXPECT_EQ(selection().current(), "switch");
}

TEST_F(Timeline, ShowsAWaitBeforeItsTransitionHasHappened) {
    playRange(4);
    EXPECT_THAT(findMarks(view().chart()).waits, IsEmpty());
    stepTo(5);
    const auto waits = findMarks(view().chart()).waits;
    ASSERT_EQ(waits.size(), 2U) << "the door and its knob";
    EXPECT_EQ(waits[1].left(), placeOf("disable Door").x());
}

TEST_F(Timeline, ScrubsAndZoomsInToSingleCalls) {
    playRange(7);
    EXPECT_THAT(marks(Glyph::Call), IsEmpty());
    QTest::mousePress(view().viewport(), Qt::LeftButton, {}, inRuler(1.5));
    EXPECT_EQ(readout(), "Frame 1 · end");
    QTest::mouseMove(view().viewport(), inRuler(3.5));
    EXPECT_EQ(readout(), "Frame 3 · end");
    EXPECT_TRUE(stateOf("Bullet#1").alive());
    QTest::mouseRelease(view().viewport(), Qt::LeftButton, {}, inRuler(3.5));

    const QPoint place = inRuler(4.5);
    const double before = view().chart().axis.pixelsPerFrame();
    QWheelEvent wheel(place, view().viewport()->mapToGlobal(place), {}, {0, 240}, {}, Qt::ControlModifier,
                      Qt::NoScrollPhase, false);
    QApplication::sendEvent(view().viewport(), &wheel);
    EXPECT_GT(view().chart().axis.pixelsPerFrame(), before * 1.5);
    EXPECT_NEAR(view().chart().axis.timeAt(place.x()), 4.5, 0.05);

    QTest::mouseDClick(view().viewport(), Qt::LeftButton, {}, place);
    EXPECT_THAT(marks(Glyph::Call), ElementsAre("update Turret", "update Bullet#1", "update Door", "draw Door"));
    clickAt(placeOf("update Bullet#1"));
    EXPECT_EQ(readout(), "Frame 4 · update · call 2 of 3");
    press(Qt::Key_Right);
    EXPECT_EQ(readout(), "Frame 4 · update · call 3 of 3");

    trigger("timelineCallback:draw");
    EXPECT_THAT(marks(Glyph::Call), ElementsAre("draw Door"));
    trigger("timelineClearFilters");
    trigger("timelinePhase:delete");
    EXPECT_THAT(marks(Glyph::Call), IsEmpty());
    EXPECT_THAT(marks(Glyph::Transition), ElementsAre("Bullet#1 destroyed"));
}

TEST_F(Timeline, ShowsDroppedFramesAndReplaysToThem) {
    playRange(9);
    session().setBudgetBytes(1);
    EXPECT_THAT(label("timelineKept"), HasSubstr("kept from frame 9"));
    EXPECT_THAT(lanes(), testing::Not(Contains(" Bullet#1")));
    clickAt(inRuler(3.5));
    EXPECT_EQ(session().mode(), PlaySession::Mode::Replaying);
    waitForReplay();
    EXPECT_EQ(readout(), "Frame 3 · end");
    EXPECT_THAT(lanes(), Contains(" Bullet#1"));
    clickAt(inRuler(9.5));
    waitForReplay();
    EXPECT_EQ(readout(), "Frame 9 · end");
}

TEST_F(Timeline, ExportsSvgAndPng) {
    playRange(7);
    const auto svg = saveWith("exportTimeline", "lanes.svg");
    QSvgRenderer drawing(pathText(svg));
    ASSERT_TRUE(drawing.isValid());
    EXPECT_THAT(readBytes(svg),
                testing::AllOf(HasSubstr(">Turret<"), HasSubstr("&lt;b&gt;Knob"), HasSubstr("Pending spawn")));

    const QImage png(pathText(saveWith("exportTimeline", "lanes.png")));
    EXPECT_EQ(png.size(), drawing.viewBox().size() * 2);
    EXPECT_EQ(png.pixelColor(2, 2), services().theme.colors().panel);
}

} // namespace
} // namespace fw::test
