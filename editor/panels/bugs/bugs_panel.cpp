#include "editor/panels/bugs/bugs_panel.h"

#include "editor/model/base/qt_text.h"
#include "editor/panels/bugs/bug_search.h"
#include "editor/panels/bugs/results_view.h"
#include "editor/panels/bugs/run_comparison.h"
#include "editor/panels/bugs/searched_scene.h"
#include "editor/shell/session_panel.h"
#include "editor/widgets/notice_bar.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/widgets.h"

#include <QDockWidget>
#include <QMenu>
#include <QProgressBar>
#include <QPushButton>
#include <QToolBar>

namespace fw {
namespace {

/// Starts and cancels searches, and says how the last one stands.
class BugsPanel final : public SessionPanel {
public:
    explicit BugsPanel(const BugsContext& context)
        : SessionPanel(context.session, context.theme), context_(context), opener_(context),
          results_(new ResultsView(context, opener_)) {
        layOut();
        ticker_.setInterval(100);
        connect(&ticker_, &QTimer::timeout, this, &BugsPanel::showState);
        connect(frames_, &QSpinBox::valueChanged, this, [this] { framesChosen_ = true; });
        connect(&context.document, &SceneDocument::aboutToBeReplaced, this, &BugsPanel::reset);
        connect(&context.document, &SceneDocument::historyChanged, this, &BugsPanel::noteChange);
        connect(&context.document, &SceneDocument::changed, this, [this](const DocumentChange& change) {
            if (change.accepted) {
                mayNeedRoom_ = true; // For the reason.
                noteChange();
            }
        });
        connect(&context.theme, &Theme::changed, this, &BugsPanel::noteChange);
        connect(&context.scripts, &ScriptLibrary::fileChanged, this, [this] {
            scriptEdited_ = true;
            noteChange();
        });
        showState();
    }

    void start() {
        if (search_) {
            return;
        }
        session().pause();
        dropResults();
        isOfTrace_ = session().isTrace();
        const auto report = [this](Result<Analysis> result) { finish(std::move(result)); };
        searched_ = isOfTrace_ ? nullptr : std::make_shared<const RunSetup>(setupToSearch());
        opener_.setSearched(searched_);
        search_ = isOfTrace_ ? std::make_unique<BugSearch>(*session().history(), report)
                             : std::make_unique<BugSearch>(*searched_, context_.document.registry(), report);
        ticker_.start();
        showState();
    }

private:
    static constexpr int leastFrames = 120;
    static constexpr int progressSteps = 1000;

    [[nodiscard]] RunSetup setupToSearch() {
        RunSetup setup = session().setupWithEdits();
        if (!framesChosen_) {
            const QSignalBlocker blocker(frames_);
            frames_->setValue(
                static_cast<int>(std::clamp<FrameNumber>(setup.lastFrame, leastFrames, frames_->maximum())));
        }
        setup.lastFrame = frames_->value();
        context_.scripts.refresh(); // So that no earlier change is reported as a later one.
        sceneEdited_ = scriptEdited_ = false;
        return setup;
    }

    void layOut() {
        frames_->setObjectName("bugFrames");
        frames_->setAccessibleName(tr("Frames to run"));
        frames_->setRange(0, 1'000'000);
        frames_->setValue(leastFrames);
        frames_->setSuffix(tr(" frames"));
        frames_->setToolTip(tr("How far to run the scene. The input is that of the current or the last run."));
        progress_->setObjectName("bugProgress");
        progress_->setAccessibleName(tr("Progress of the search"));
        progress_->setRange(0, progressSteps);
        progress_->setTextVisible(false);
        progress_->setFixedWidth(140);
        setRole(*progress_, "thin");
        status_->setObjectName("bugStatus");
        outdated_->setObjectName("bugsOutdated");
        outdated_->setToolTip(tr("These are the results for the scene as it was. Find Bugs searches it as it is now."));
        placeholder_->setObjectName("bugPlaceholder");
        placeholder_->setAlignment(Qt::AlignCenter);
        placeholder_->setMargin(12);
        placeholder_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);

        QHBoxLayout& bar = addBar();
        bar.addWidget(start_);
        bar.addWidget(frames_);
        bar.addSpacing(4);
        bar.addWidget(progress_);
        bar.addWidget(status_, 1);
        bar.addWidget(outdated_);
        column().addWidget(results_, 1);
        column().addWidget(placeholder_, 1);
    }

    /// What was found in a trace points into its history, and what was found in a scene cannot be shown in a trace.
    void forgetRun() override { isOfTrace_ || session().isTrace() ? reset() : showState(); }

    void refresh() override {
        if (std::exchange(changed_, false) && (searched_ || isOfTrace_)) {
            sceneEdited_ = searched_ && !holdsScene(context_.document, searched_->scene);
            results_->refresh();
            showState();
        }
        if (std::exchange(mayNeedRoom_, false)) {
            QTimer::singleShot(0, this, &BugsPanel::makeRoom); // Once the results are laid out.
        }
    }

    void noteChange() {
        changed_ = true;
        invalidate();
    }

    void startOrCancel() {
        if (search_) {
            search_->progress().cancel();
            showState();
        } else {
            start();
        }
    }

    void dropResults() {
        closeComparison(context_);
        results_->setAnalysis({});
        hasResults_ = sceneEdited_ = scriptEdited_ = false;
        failure_.clear();
    }

    void reset() {
        search_.reset();
        ticker_.stop();
        dropResults();
        searched_.reset();
        opener_.setSearched(nullptr);
        framesChosen_ = isOfTrace_ = false;
        showState();
    }

    void finish(Result<Analysis> result) {
        search_.reset();
        ticker_.stop();
        hasResults_ = static_cast<bool>(result);
        if (result) {
            results_->setAnalysis(std::move(*result));
        } else {
            failure_ = tr("Nothing was searched, since the scene cannot run: %1").arg(toQString(result.error().text()));
        }
        showState();
        mayNeedRoom_ = true;
        invalidate();
    }

    void makeRoom() {
        if (results_->visibleRegion().isEmpty()) {
            return;
        }
        if (const int missing = results_->missingHeight(); missing > 0) {
            constexpr int mostPercent = 48;
            QDockWidget& dock = *context_.docks.find(bugsDockName);
            const int tabs = 2 * fontMetrics().height(); // They count for the share, but not for the dock's height.
            const int percent = (dock.height() + tabs + missing) * 100 / context_.window.height() + 1;
            context_.docks.growToShare(dock, std::min(percent, mostPercent));
        }
    }

    [[nodiscard]] QString statusText() const {
        if (!search_) {
            return hasResults_ ? toQString(results_->findings().analysis().summary()) : QString();
        }
        const SearchProgress& progress = search_->progress();
        return progress.isCancelled()     ? tr("Cancelling…")
               : progress.runsBegun() > 0 ? tr("Searching: run %L1…").arg(progress.runsBegun())
                                          : tr("Searching…");
    }

    void showState() {
        start_->setText(search_ ? tr("Cancel") : tr("Find Bugs"));
        frames_->setEnabled(!search_);
        frames_->setVisible(!session().isTrace());
        progress_->setVisible(search_ != nullptr);
        progress_->setValue(search_ ? static_cast<int>(search_->progress().share() * progressSteps) : 0);
        status_->setText(statusText());
        setRole(*status_, search_ ? "dim" : results_->findings().hasBugs() ? "error" : "");
        outdated_->setVisible(hasResults_ && !isOfTrace_ && (sceneEdited_ || scriptEdited_));
        results_->setVisible(hasResults_);
        placeholder_->setVisible(!hasResults_);
        placeholder_->setText(!failure_.isEmpty() ? failure_
                              : session().isTrace()
                                  ? tr("Searches the recorded frames for what is done twice, done after removal or "
                                       "overwritten, and for errors. The game is not run again.")
                                  : tr("Runs the scene while watching what each call reads and writes, then again in "
                                       "other orders and at other frame rates, to find bugs of order and lifetime."));
        setRole(*placeholder_, failure_.isEmpty() ? "dim" : "error");
    }

    const BugsContext context_;
    FindingOpener opener_;
    ResultsView* results_;
    QPushButton* start_ = pushButton("startBugSearch", {}, [this] { startOrCancel(); });
    QSpinBox* frames_ = new QSpinBox;
    QProgressBar* progress_ = new QProgressBar;
    QLabel* status_ = new ElidedLabel;
    QLabel* outdated_ = new ElidedLabel(tr("Scene edited since this search"), "warning");
    QLabel* placeholder_ = wrappedLabel();
    QTimer ticker_;

    std::shared_ptr<const RunSetup> searched_;
    std::unique_ptr<BugSearch> search_;
    QString failure_;
    bool hasResults_ = false;
    bool isOfTrace_ = false; ///< The search or its results.
    bool framesChosen_ = false;
    bool changed_ = false; ///< The document, a script or the theme, since the last `refresh`.
    bool mayNeedRoom_ = false;
    bool sceneEdited_ = false;
    bool scriptEdited_ = false;
};

} // namespace

void installBugsPanel(const BugsContext& context) {
    auto* panel = new BugsPanel(context);
    panel->dock(context.docks, bugsDockName, QObject::tr("Bugs"), DockPlace::Bottom);
    auto* caveat = new NoticeBar(context.theme, "race", &ThemeColors::warning);
    caveat->setObjectName("runCaveat");
    context.docks.addBanner(caveat);
    QObject::connect(&context.session, &PlaySession::caveatChanged, caveat,
                     [caveat](const QString& text) { caveat->present(text); });
    context.commands.menu(Menu::Play).addSeparator();
    QAction* find =
        context.commands.add(Menu::Play, {"findBugs", QObject::tr("Fi&nd Bugs"), {}, "bug"}, [context, panel] {
            context.docks.show(bugsDockName);
            panel->start();
        });
    find->setIconText(QObject::tr("Find Bugs"));
    find->setToolTip(QObject::tr("Search for bugs of order and lifetime"));
    QToolBar& bar = context.commands.toolBar();
    bar.addAction(find);
    qobject_cast<QToolButton*>(bar.widgetForAction(find))->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
}

} // namespace fw
