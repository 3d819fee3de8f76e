// The Project panel with 2,000 files in one folder, against Qt's own list of the same names. Only the time of the
// window's thread counts, since that is what a user feels as a pause.

#include "editor/model/base/qt_text.h"
#include "editor/model/project/new_project.h"
#include "editor/panels/project/file_tree.h"
#include "editor/window/main_window.h"
#include "editor/window/services.h"
#include "tests/benchmarks/compare.h"
#include "tests/support/files.h"

#include <QApplication>
#include <QScrollBar>
#include <QSettings>
#include <QTest>
#include <ctime>

namespace fw::bench {
namespace {

constexpr int projectFiles = 2000;

double timedOnThisThread(const std::function<void()>& work) {
    const auto now = [] {
        timespec time{};
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
        return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
    };
    const double start = now();
    work();
    return now() - start;
}

void scrollThroughPages(QTreeWidget& list, int firstPage) {
    for (int page = firstPage; page < firstPage + 20; ++page) {
        list.verticalScrollBar()->setValue(page * list.verticalScrollBar()->pageStep());
        list.viewport()->repaint();
    }
}

struct BigProject {
    BigProject() {
        (void)createProject(root, "Big", ProjectTemplate::Empty);
        QImage image(256, 256, QImage::Format_RGB32);
        const std::string scene = test::readBytes(root / "scenes/main.scene.json");
        for (int index = 0; index < projectFiles; ++index) {
            names << QString("file-%1.%2")
                         .arg(index)
                         .arg(std::array{"png", "lua", "json"}.at(static_cast<std::size_t>(index % 3)));
            if (index % 3 == 0) {
                image.fill(QColor::fromHsv(index % 360, 200, 200));
                image.save(pathText(root / pathOf(names.back())));
            } else {
                folder.write("big/" + names.back().toStdString(), index % 3 == 1 ? "return {}" : scene);
            }
        }
        window.show();
        window.services().docks.show("project");
        (void)QTest::qWaitForWindowExposed(&window);
        bare.setUniformRowHeights(true);
        bare.show();
        (void)QTest::qWaitForWindowExposed(&bare);
    }

    void open() {
        window.services().project.show(root);
        while (tree.itemOf(names.back()) == nullptr) {
            QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        }
        tree.viewport()->repaint();
    }

    void fillBareList() {
        bare.resize(tree.size());
        bare.clear();
        for (const QString& name : names) {
            bare.addTopLevelItem(new QTreeWidgetItem({name}));
        }
        bare.sortItems(0, Qt::AscendingOrder);
        bare.viewport()->repaint();
    }

    test::TempFolder folder;
    const std::filesystem::path root = folder.path() / "big";
    const Registry registry = Registry::withBuiltIns();
    QSettings settings{pathText(folder.path() / "settings.ini"), QSettings::IniFormat};
    MainWindow window{registry, settings};
    FileTree& tree = *window.findChild<FileTree*>();
    QTreeWidget bare;
    QStringList names;
};

void projectOpen(benchmark::State& state) {
    BigProject big;
    const auto ours = [&] {
        big.window.services().project.show(big.root / "scenes");
        QTest::qWait(200);
        return timedOnThisThread([&] { big.open(); });
    };
    compare(
        state, ours, "QTreeWidget", [&] { return timedOnThisThread([&] { big.fillBareList(); }); }, atMost(4));
}

void projectScroll(benchmark::State& state) {
    BigProject big;
    big.open();
    big.fillBareList();
    int page = 0;
    const auto scroll = [&](QTreeWidget& list) {
        QApplication::processEvents();
        return timedOnThisThread([&] { scrollThroughPages(list, page++); });
    };
    compare(
        state, [&] { return scroll(big.tree); }, "QTreeWidget", [&] { return scroll(big.bare); }, atMost(4));
}

BENCHMARK(projectOpen)->Iterations(7);
BENCHMARK(projectScroll)->Iterations(7);

} // namespace
} // namespace fw::bench
