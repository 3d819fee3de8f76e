// What a user does in the real window at 100,000 objects, with the tree expanded. Each renderable includes all that the
// panels do in answer, their painting too, but not the viewport's OpenGL drawing.

#include "editor/model/session/play_session.h"
#include "editor/panels/timeline/timeline_view.h"
#include "editor/panels/tree/tree_view.h"
#include "editor/panels/viewport/viewport.h"
#include "editor/window/main_window.h"
#include "editor/window/services.h"
#include "tests/benchmarks/big_scene.h"
#include "tests/benchmarks/compare.h"
#include "tests/editor/support/gizmo_handles.h"

#include <QAction>
#include <QApplication>
#include <QLineEdit>
#include <QSettings>
#include <QTemporaryDir>
#include <QTest>
#include <QTreeView>

namespace fw::bench {
namespace {

/// The shape of `bigScene`, and nothing else. An index points to its own node: Qt hashes small numbers so badly that
/// they would make the baseline many times slower.
class BareTreeModel final : public QAbstractItemModel {
public:
    BareTreeModel() { grow(root_, std::array{1000, 9, 10}); }

    [[nodiscard]] QModelIndex index(int row, int column, const QModelIndex& parent) const override {
        return createIndex(row, column, nodeAt(parent).children[static_cast<std::size_t>(row)].get());
    }
    [[nodiscard]] QModelIndex parent(const QModelIndex& child) const override {
        const Node* parent = nodeAt(child).parent;
        return parent == nullptr || parent == &root_ ? QModelIndex() : createIndex(parent->row, 0, parent);
    }
    [[nodiscard]] int rowCount(const QModelIndex& parent) const override {
        return static_cast<int>(nodeAt(parent).children.size());
    }
    [[nodiscard]] int columnCount(const QModelIndex& /*parent*/) const override { return 1; }
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
        return role == Qt::DisplayRole ? QVariant(QString::number(index.row())) : QVariant();
    }

private:
    struct Node {
        const Node* parent = nullptr;
        int row = 0;
        std::vector<std::unique_ptr<Node>> children{};
    };

    static void grow(Node& node, std::span<const int> widths) {
        for (int row = 0; !widths.empty() && row < widths.front(); ++row) {
            grow(*node.children.emplace_back(std::make_unique<Node>(Node{&node, row})), widths.subspan(1));
        }
    }
    [[nodiscard]] const Node& nodeAt(const QModelIndex& index) const {
        return index.isValid() ? *static_cast<const Node*>(index.constInternalPointer()) : root_;
    }

    Node root_;
};

double expandBareTree() {
    BareTreeModel model;
    QTreeView view;
    view.setUniformRowHeights(true);
    view.setModel(&model);
    return timed([&] { view.expandAll(); });
}

constexpr double changesRows = 2;
constexpr double changesNoRows = 0.25;

void expect(benchmark::State& state, bool happened) {
    if (!happened) {
        state.SkipWithError("the window did not do what was timed");
    }
}

struct PaintCounter final : QObject {
    PaintCounter() { QCoreApplication::instance()->installEventFilter(this); }
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        count += event->type() == QEvent::Paint ? 1 : 0;
        return false;
    }
    int count = 0;
};

class BigWindow {
public:
    BigWindow() {
        viewport.setUpdatesEnabled(false);
        window.show();
        window.activateWindow();
        (void)QTest::qWaitForWindowActive(&window);
        document.replace(bigScene());
        tree.setFocus();
    }

    /// Times `act` with the events that it causes. `prepare` runs untimed before each, and gets the trial's number.
    void measure(benchmark::State& state, double target, const std::function<void(int)>& prepare,
                 const std::function<void()>& act) {
        int trial = 0;
        int painted = 0;
        const auto ours = [&] {
            prepare(trial++);
            updateTransforms();
            PaintCounter paints;
            // A run's frames are made in a worker, whose time is not this process's.
            const double seconds = (session.isActive() ? wallTimed : timed)([&] {
                act();
                answer();
            });
            painted += paints.count > 0 ? 1 : 0;
            updateTransforms();
            return seconds;
        };
        compare(state, ours, "QTreeView::expandAll", expandBareTree, atMost(target));
        expect(state, 2 * painted > trial);
    }

    void answer() {
        QApplication::processEvents();
        QApplication::processEvents(); // Paints that the first round asked for.
        benchmark::DoNotOptimize(&viewport.renderScene());
    }

    [[nodiscard]] QPoint centreOf(int row) const { return tree.visualRect(tree.rows().index(row)).center(); }
    void click(int row) const { QTest::mouseClick(tree.viewport(), Qt::LeftButton, {}, centreOf(row)); }
    void trigger(const char* action) const { services.commands.find(action)->trigger(); }

    void selectThousandLeaves() const {
        std::vector<ObjectId> ids;
        ids.reserve(1000);
        for (int root = 0; root < 1000; ++root) {
            ids.push_back("o" + std::to_string(root * 100 + 5));
        }
        services.selection.set(std::move(ids));
    }

    void record(int frames) {
        for (int frame = 0; frame <= frames; ++frame) {
            session.step(Step::Frame);
        }
    }

    QTemporaryDir folder;
    Registry registry = Registry::withBuiltIns();
    QSettings settings{folder.filePath("settings.ini"), QSettings::IniFormat};
    MainWindow window{registry, settings};
    Services& services = window.services();
    SceneDocument& document = services.document;
    PlaySession& session = services.session;
    TreeView& tree = *window.findChild<TreeView*>();
    gfx::Viewport& viewport = *window.findChild<gfx::Viewport*>();

private:
    /// Lets work that follows an edit on other threads, such as the check for problems, come to an end.
    void updateTransforms() {
        answer();
        while (timed([] { QTest::qWait(400); }) > 0.03) {
        }
    }
};

void windowSelect(benchmark::State& state) {
    BigWindow big;
    int row = 0;
    big.measure(
        state, changesNoRows, [&](int trial) { row = trial % 4; }, [&] { big.click(row); });
    expect(state, big.services.selection.current() == big.tree.rows().idAt(row));
}

void windowEditProperty(benchmark::State& state) {
    BigWindow big;
    big.click(0);
    QLineEdit* field = nullptr;
    const auto type = [&](int trial) {
        field = big.window.findChild<QWidget*>("speed")->findChild<QLineEdit*>();
        field->setFocus();
        field->selectAll();
        QTest::keyClicks(field, QString::number(trial + 1));
    };
    big.answer();
    big.measure(state, changesNoRows, type, [&] { QTest::keyClick(field, Qt::Key_Return); });
    expect(state, big.document.undoStack().count() == state.max_iterations);
}

void windowDragGizmo(benchmark::State& state) {
    BigWindow big;
    big.click(0);
    big.viewport.frameSelection();
    big.answer();
    const auto gizmo = big.viewport.gizmo();
    QPoint point =
        gizmo ? test::gripOf(*gizmo, {gfx::Handle::Kind::Axis, 0}, big.viewport.rect().center()).toPoint() : QPoint();
    QTest::mousePress(&big.viewport, Qt::LeftButton, {}, point);
    big.measure(
        state, changesNoRows, [&](int) { point += QPoint(8, 0); }, [&] { QTest::mouseMove(&big.viewport, point); });
    QTest::mouseRelease(&big.viewport, Qt::LeftButton, {}, point);
    expect(state, big.document.undoStack().count() == 1);
}

void windowReparent(benchmark::State& state) {
    BigWindow big;
    const auto hold = [&](int) {
        big.document.undoStack().setIndex(0);
        QTest::mousePress(big.tree.viewport(), Qt::LeftButton, {}, big.centreOf(2));
        QTest::mouseMove(big.tree.viewport(), big.centreOf(5));
    };
    big.measure(state, changesRows, hold,
                [&] { QTest::mouseRelease(big.tree.viewport(), Qt::LeftButton, {}, big.centreOf(5)); });
    expect(state, big.document.find("o2")->parent == "o5");
}

void windowDeleteThousandRows(benchmark::State& state) {
    BigWindow big;
    const auto select = [&](int) {
        big.document.undoStack().setIndex(0);
        big.selectThousandLeaves();
    };
    big.measure(state, changesRows, select, [&] { big.trigger("delete"); });
    expect(state, big.tree.rows().rowCount() == 99'000);
}

void windowUndoThatDelete(benchmark::State& state) {
    BigWindow big;
    const auto remove = [&](int) {
        big.selectThousandLeaves();
        big.trigger("delete");
    };
    big.measure(state, changesRows, remove, [&] { big.trigger("undo"); });
    expect(state, big.tree.rows().rowCount() == 100'000 && big.document.undoStack().canRedo());
}

void windowTypeInSearch(benchmark::State& state) {
    BigWindow big;
    auto* field = big.window.findChild<QLineEdit*>("treeSearch");
    big.measure(
        state, changesRows, [&](int) { field->clear(); }, [&] { QTest::keyClicks(field, "7"); });
    expect(state, big.tree.rows().matchCount() > 1000 && big.tree.rows().matchCount() < 100'000);
}

void windowStepFrame(benchmark::State& state) {
    BigWindow big;
    big.record(3);
    big.measure(
        state, changesNoRows, [](int) {}, [&] { big.session.step(Step::Frame); });
    expect(state, big.session.moment()->position().frame == 3 + state.max_iterations);
}

void windowStepBack(benchmark::State& state) {
    BigWindow big;
    big.record(20);
    big.measure(
        state, changesNoRows, [](int) {}, [&] { big.session.step(Step::Frame, Direction::Backward); });
    expect(state, big.session.moment()->position().frame == 20 - state.max_iterations);
}

void windowSeekThousandFrames(benchmark::State& state) {
    BigWindow big;
    big.session.setBudgetBytes(2 * big.session.budgetBytes()); // For all these frames and their checkpoints.
    big.record(1001);
    FrameNumber goal = 0;
    big.measure(
        state, changesNoRows, [&](int trial) { goal = trial % 2 == 0 ? 1 : 1001; },
        [&] { big.session.seekFrame(goal); });
    expect(state, big.session.history()->keeps(1) && big.session.history()->keeps(1001) &&
                      big.session.moment()->position().frame == goal);
}

void windowZoomTimeline(benchmark::State& state) {
    BigWindow big;
    big.record(1001);
    auto& timeline = *big.window.findChild<TimelineView*>();
    // From the whole run down to the calls of one frame.
    const auto start = [&](int trial) { timeline.showFrames(1001 - (1000 >> (2 * trial % 12)), 1001); };
    big.measure(state, changesNoRows, start, [&] { timeline.zoom(1.35); });
    expect(state, timeline.isVisible());
}

BENCHMARK(windowSelect)->Iterations(7);
BENCHMARK(windowEditProperty)->Iterations(7);
BENCHMARK(windowDragGizmo)->Iterations(7);
BENCHMARK(windowReparent)->Iterations(7);
BENCHMARK(windowDeleteThousandRows)->Iterations(7);
BENCHMARK(windowUndoThatDelete)->Iterations(7);
BENCHMARK(windowTypeInSearch)->Iterations(7);
BENCHMARK(windowStepFrame)->Iterations(7);
BENCHMARK(windowStepBack)->Iterations(7);
BENCHMARK(windowSeekThousandFrames)->Iterations(7);
BENCHMARK(windowZoomTimeline)->Iterations(7);

} // namespace
} // namespace fw::bench
