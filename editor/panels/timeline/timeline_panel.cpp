#include "editor/panels/timeline/timeline_panel.h"

#include "editor/model/base/qt_text.h"
#include "editor/panels/timeline/chart_export.h"
#include "editor/panels/timeline/glyphs.h"
#include "editor/panels/timeline/timeline_view.h"
#include "editor/shell/session_panel.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/widgets.h"

#include <QLineEdit>
#include <QMenu>
#include <QPainter>

namespace fw {
namespace {

class TimelineKey final : public QWidget {
public:
    explicit TimelineKey(const Theme& theme) : theme_(theme) {
        setFixedSize(keyWidth + 2 * margin, keyHeight(font(), theme, keyWidth) + 2 * margin);
    }

private:
    static constexpr int keyWidth = 400;
    static constexpr int margin = 8;

    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.fillRect(rect(), theme_.colors().field);
        paintKey(painter, theme_, {margin, margin}, keyWidth);
    }

    const Theme& theme_;
};

class TimelinePanel final : public SessionPanel {
public:
    explicit TimelinePanel(const TimelineContext& context)
        : SessionPanel(context.session, context.theme, 50), context_(context), view_(new TimelineView(context)) {
        QHBoxLayout& bar = addBar();
        search_->setFixedWidth(124);
        bar.addWidget(search_);
        addFilterMenu(bar);
        addZoomButtons(bar);
        kept_->setObjectName("timelineKept");
        kept_->setToolTip(tr("The memory of the history and its checkpoints. Past the budget the oldest frames are "
                             "dropped, and reached by replay."));
        kept_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        bar.addWidget(kept_, 1);
        addKeyAndExport(bar);

        column().addWidget(view_);

        connect(&context.pins, &Pins::added, this, [this] { context_.docks.show("timeline"); });
        connect(search_, &QLineEdit::textChanged, this, &TimelinePanel::applyFilters);
        connect(&context.document, &SceneDocument::replaced, this, [this, shown = context.document.tab()]() mutable {
            if (std::exchange(shown, context_.document.tab()) !=
                context_.document.tab()) { // A file that is only read again keeps them.
                clearFilters();
            }
        });
        connect(&context.selection, &Selection::changed, this, [this] {
            if (onlySelected_->isChecked()) {
                applyFilters();
            }
        });
    }

private:
    QMenu* addMenuButton(QHBoxLayout& bar, const QString& name, const QString& icon, const QString& help) {
        QToolButton* button = addButton(bar, name, icon, help);
        button->setMenu(new QMenu(button));
        button->setPopupMode(QToolButton::InstantPopup);
        return button->menu();
    }

    QAction* addOption(QMenu& menu, const QString& name, const QString& text) {
        QAction* option = menu.addAction(text);
        option->setObjectName(name);
        option->setCheckable(true);
        connect(option, &QAction::triggered, this, &TimelinePanel::applyFilters);
        return option;
    }

    void addFilterMenu(QHBoxLayout& bar) {
        QMenu& menu = *addMenuButton(bar, "timelineFilter", "filter", tr("Filter by object, callback or phase"));
        filterButton_ = qobject_cast<QToolButton*>(menu.parent());
        onlySelected_ = addOption(menu, "timelineOnlySelected", tr("Only Selected Objects"));
        onlyBusy_ = addOption(menu, "timelineOnlyBusy", tr("Only Objects with Requests or Messages"));
        callbacks_ = menu.addMenu(tr("Only Callbacks"));
        phases_ = menu.addMenu(tr("Only Phases"));
        offerNames();
        menu.addAction(tr("Clear Filters"), this, &TimelinePanel::clearFilters)->setObjectName("timelineClearFilters");
        menu.addSeparator();
        idlePhases_ = addOption(menu, "timelineIdlePhases", tr("Show Idle Phases"));
        arrows_ = addOption(menu, "timelineArrows", tr("Show Arrows"));
        arrows_->setChecked(true);
    }

    /// Those of the run's profile. A name that stays keeps its tick.
    void offerNames() {
        constexpr std::size_t mostNames = 300;
        const auto offer = [&](QMenu& menu, const QString& prefix, const auto& entries) {
            QStringList checked;
            for (const QAction* option : menu.actions()) {
                checked << (option->isChecked() ? option->data().toString() : QString());
            }
            menu.clear();
            for (std::size_t index = 0; index < std::min(entries.size(), mostNames); ++index) {
                const QString name = toQString(entries[index].name);
                QAction* option = addOption(menu, prefix + name, plainMenuText(name));
                option->setData(name);
                option->setChecked(!name.isEmpty() && checked.contains(name));
            }
        };
        offer(*callbacks_, "timelineCallback:", session().profile().callbacks);
        offer(*phases_, "timelinePhase:", session().profile().phases);
    }

    void addZoomButtons(QHBoxLayout& bar) {
        const auto add = [&](const QString& name, const QString& icon, const QString& help, std::function<void()> run) {
            QToolButton* button = addButton(bar, name, icon, help);
            connect(button, &QToolButton::clicked, this, std::move(run));
            needRun_.push_back(button);
            return button;
        };
        add("timelineZoomOut", "zoom-out", tr("Zoom out (Ctrl+wheel)"), [this] { view_->zoom(0.5); });
        add("timelineZoomIn", "zoom-in", tr("Zoom in (Ctrl+wheel)"), [this] { view_->zoom(2); });
        add("timelineWholeRun", "timeline", tr("Show the whole run"), [this] {
            const FrameNumber first = session().canAct() ? 0 : session().history()->firstFrame();
            view_->showFrames(first, std::max(session().player()->lastFrame(), first + 5));
        })->setText(tr("Run"));
        needRun_.back()->setToolButtonStyle(Qt::ToolButtonTextOnly);
        add("timelineOneFrame", "frame", tr("Show this frame's phases and calls"), [this] {
            view_->showFrames(session().moment()->position().frame, session().moment()->position().frame);
        })->setText(tr("Frame"));
        needRun_.back()->setToolButtonStyle(Qt::ToolButtonTextOnly);
    }

    void addKeyAndExport(QHBoxLayout& bar) {
        addToMenu(*addMenuButton(bar, "timelineKey", "help", tr("What the bars and marks mean")),
                  new TimelineKey(context_.theme));

        QAction* save = context_.commands.add(
            Menu::Play, {"exportTimeline", tr("Export the Timeline as SVG or PNG…"), {}, "export"},
            [this] { exportPicture(); });
        save->setEnabled(false);
        addButton(bar, "timelineExport", "export", save->text())->setDefaultAction(save);
        connect(&session(), &PlaySession::modeChanged, save, [this, save] { save->setEnabled(session().isActive()); });
    }

    void exportPicture() {
        session().pause();
        const auto path = context_.exportPrompt.askWhereToSave(
            tr("Export the Timeline"), "-timeline",
            {{tr("SVG drawing"), ".svg", OutputKind::Svg}, {tr("PNG image"), ".png", OutputKind::Png}});
        if (path && session().isActive()) {
            const Chart chart = view_->chart();
            if (context_.exportPrompt.reportSaved(exportChart(chart, view_->font(), *path), *path) &&
                chart.lanes.shown().size() > mostExportedLanes) {
                context_.notices.showStatus(tr("Saved %1 with %2 of the %L3 lanes. Filter or fold to choose others.")
                                                .arg(pathText(path->filename()), QString::number(mostExportedLanes))
                                                .arg(chart.lanes.shown().size()));
            }
        }
    }

    void clearFilters() {
        for (QAction* option : callbacks_->actions() + phases_->actions() + QList{onlySelected_, onlyBusy_}) {
            option->setChecked(false);
        }
        search_->clear();
        applyFilters();
    }

    void applyFilters() {
        const auto checkedIn = [](const QMenu& menu) {
            MarkFilter::Names names;
            for (const QAction* option : menu.actions()) {
                if (option->isChecked()) {
                    names.insert(option->data().toString().toStdString());
                }
            }
            return names;
        };
        LaneFilter lanes{.text = search_->text().trimmed(), .onlyBusy = onlyBusy_->isChecked()};
        if (onlySelected_->isChecked() && session().isActive()) {
            lanes.objects = session().history()->findAll(context_.selection.ids());
        }
        MarkFilter marks{checkedIn(*callbacks_), checkedIn(*phases_), arrows_->isChecked()};
        const bool filtering =
            onlySelected_->isChecked() || lanes.onlyBusy || !marks.callbacks.empty() || !marks.phases.empty();
        filterButton_->setIcon(context_.theme.icon("filter", filtering ? &ThemeColors::warning : &ThemeColors::text));
        view_->setFilters(std::move(lanes), std::move(marks), idlePhases_->isChecked());
    }

    void forgetRun() override {
        view_->forgetRun();
        offerNames();
        applyFilters();
    }

    void refresh() override {
        if (onlySelected_->isChecked()) {
            applyFilters();
        }
        view_->followRun();
        for (QToolButton* button : needRun_) {
            button->setEnabled(session().isActive());
        }
        if (!session().canAct()) {
            kept_->clear();
            return;
        }
        const History& history = *session().history();
        const bool dropped = history.firstFrame() > 0;
        const std::size_t bytes = history.bytes() + session().player()->checkpoints().bytes();
        const QString memory = tr("%L1 of %L2 MB")
                                   .arg(static_cast<double>(bytes) / (1U << 20U), 0, 'f', 1)
                                   .arg(session().budgetBytes() >> 20U);
        kept_->setText(dropped ? tr("kept from frame %L1 · %2").arg(history.firstFrame()).arg(memory) : memory);
        setRole(*kept_, dropped ? "warning" : "dim");
    }

    const TimelineContext context_;
    TimelineView* view_;
    QLineEdit* search_ = filterField("timelineSearch", tr("Filter objects"), tr("Filter the timeline's objects"));
    QLabel* kept_ = new ElidedLabel;
    QToolButton* filterButton_ = nullptr;
    QMenu* callbacks_ = nullptr;
    QMenu* phases_ = nullptr;
    QAction* onlySelected_ = nullptr;
    QAction* onlyBusy_ = nullptr;
    QAction* idlePhases_ = nullptr;
    QAction* arrows_ = nullptr;
    std::vector<QToolButton*> needRun_;
};

} // namespace

void installTimeline(const TimelineContext& context) {
    (new TimelinePanel(context))->dock(context.docks, "timeline", QObject::tr("Timeline"), DockPlace::Bottom);
}

} // namespace fw
