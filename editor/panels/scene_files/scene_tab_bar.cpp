#include "editor/panels/scene_files/scene_tab_bar.h"

#include "editor/model/base/qt_text.h"
#include "editor/panels/scene_files/tab_titles.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/theme.h"
#include "editor/widgets/widgets.h"

#include <QMouseEvent>
#include <QScopedValueRollback>
#include <QTabBar>

namespace fw {
namespace {

class SceneTabBar final : public QTabBar {
public:
    SceneTabBar(const SceneFilesContext& context, SceneFiles& files) : context_(context), files_(files) {
        setObjectName("sceneTabs");
        setAccessibleName(tr("Open scenes"));
        setMovable(true);
        setExpanding(false);
        setElideMode(Qt::ElideNone);
        setFocusPolicy(Qt::NoFocus);
        setIconSize({14, 14});
        connect(&context.tabs, &SceneTabs::changed, this, &SceneTabBar::refresh);
        connect(this, &QTabBar::tabMoved, &context.tabs, &SceneTabs::move);
        connect(this, &QTabBar::currentChanged, this, [this](int index) {
            if (!refreshing_) {
                files_.show(tabData(index).toUuid());
                refresh();
            }
        });
        refresh();
    }

    /// Qt's own leaves room for the scroll buttons, and so a gap after a short tab.
    [[nodiscard]] QSize minimumSizeHint() const override { return QTabBar::minimumSizeHint().boundedTo(sizeHint()); }

protected:
    void mouseReleaseEvent(QMouseEvent* event) override {
        QTabBar::mouseReleaseEvent(event);
        if (const int index = tabAt(event->position().toPoint()); event->button() == Qt::MiddleButton && index >= 0) {
            files_.close(tabData(index).toUuid());
        }
    }

    /// A switch stops the run, which a stray turn of the wheel should not.
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }

private:
    void insert(int index, TabId tab) {
        insertTab(index, {});
        setTabData(index, tab);
        QToolButton* close = iconButton(context_.theme.icon("close", &ThemeColors::dimText), "closeSceneTab",
                                        tr("Close"), [this, tab] { files_.close(tab); });
        close->setFocusPolicy(Qt::NoFocus);
        setTabButton(index, RightSide, close);
    }

    void refresh() {
        const QScopedValueRollback refreshing(refreshing_, true);
        const QStringList titles = tabTitles(context_.tabs);
        int index = 0;
        for (const SceneDocument* document : context_.tabs.all()) {
            while (index < count() && tabData(index).toUuid() != document->tab()) {
                removeTab(index);
            }
            if (index == count()) {
                insert(index, document->tab());
            }
            const QString title = fontMetrics().elidedText(titles[index], Qt::ElideMiddle, 260);
            setTabText(index, plainMenuText(title) + (document->isModified() ? " •" : ""));
            setTabIcon(index, context_.theme.icon(document->homeScope().empty() ? "scene" : "prefab"));
            setTabToolTip(index++, document->path().empty() ? tr("It has no file yet")
                                                            : plainToolTip(pathText(document->path())));
        }
        while (count() > index) {
            removeTab(index);
        }
        setCurrentIndex(context_.tabs.indexOf(context_.document.tab()));
    }

    const SceneFilesContext context_;
    SceneFiles& files_;
    bool refreshing_ = false;
};

void tellWhenASwitchStopsTheRun(const SceneFilesContext& context, QObject& owner) {
    const auto running = std::make_shared<TabId>();
    context.unsavedWork.addDiscardGuard([running, context] {
        *running = context.session.canAct() ? context.document.tab() : TabId();
        return true;
    });
    QObject::connect(&context.document, &SceneDocument::replaced, &owner, [running, context] {
        const SceneDocument* left = context.tabs.find(std::exchange(*running, {}));
        if (left != nullptr && left != &context.document) {
            context.notices.showStatus(
                QObject::tr("The run of %1 has stopped. In its tab, F6 replays it to the same moment.")
                    .arg(left->name()));
        }
    });
}

} // namespace

void installSceneTabBar(const SceneFilesContext& context, SceneFiles& files) {
    auto* row = new QWidget;
    QToolButton* add = iconButton(context.theme.icon("add"), "newSceneTab", QObject::tr("New Scene (Ctrl+N)"),
                                  [&files] { files.newScene(); });
    add->setFocusPolicy(Qt::NoFocus);
    layOutRow(row, {new SceneTabBar(context, files), add}, {}, 2)->addStretch(1);
    context.docks.setTabBar(row);
    tellWhenASwitchStopsTheRun(context, *row);
}

} // namespace fw
