#include "editor/panels/tuning/tuning_banner.h"

#include "core/base/text.h"
#include "core/base/value_text.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/scripts/changed_scripts.h"
#include "editor/model/session/play_session.h"
#include "editor/model/tuning/keep_edits.h"
#include "editor/shell/commands.h"
#include "editor/shell/docks.h"
#include "editor/shell/file_openers.h"
#include "editor/shell/notices.h"
#include "editor/widgets/notice_bar.h"
#include "editor/widgets/plain_text.h"

#include <QAction>
#include <QGuiApplication>
#include <QMenu>
#include <QTimer>

namespace fw {
namespace {

/// `a, b and 3 more`
QString firstFew(const QStringList& names) {
    constexpr qsizetype shown = 2;
    return names.size() <= shown + 1
               ? QLocale(QLocale::English).createSeparatedList(names)
               : QObject::tr("%1 and %2 more").arg(names.mid(0, shown).join(", ")).arg(names.size() - shown);
}

bool runsAlike(const Scene& first, const Scene& second) {
    return first.settings == second.settings && first.prefabs == second.prefabs && first.objects == second.objects;
}

/// A banner that stays dismissed until it has something else to say.
class DifferenceBar {
public:
    DifferenceBar(const TuningContext& context, const QString& name, const QString& icon)
        : bar_(new NoticeBar(context.theme, icon, &ThemeColors::warning)) {
        bar_->setObjectName(name);
        context.docks.addBanner(bar_);
    }

    void addButton(const QString& text, const QString& toolTip, const std::function<void()>& run) {
        auto* action = new QAction(text, bar_);
        action->setToolTip(toolTip);
        QObject::connect(action, &QAction::triggered, bar_, run);
        bar_->addButton(action);
    }

    void say(const QString& text) {
        if (std::exchange(text_, text) != text) {
            bar_->present(text);
        }
    }

private:
    NoticeBar* bar_;
    QString text_;
};

class TuningBanners final : public QObject {
public:
    explicit TuningBanners(const TuningContext& context)
        : QObject(&context.docks.centre()), context_(context), edits_(context.tabs, context.session),
          scripts_(context.tabs.front(), context.session, context.scripts),
          keep_(context.commands.add(Menu::Play,
                                     {"keepLiveEdits", tr("&Keep Live Edits in the Scene"), Qt::SHIFT | Qt::Key_F6},
                                     [this] { keep(edits_.unkept()); })),
          keepOne_(context.commands.menu(Menu::Play).addMenu(tr("Keep Onl&y"))),
          unkept_(context, "unkeptEdits", "edit"), outdated_(context, "outdatedRun", "replay") {
        keep_->setToolTip(tr("Write the values that you changed during the run into the scene (Shift+F6)"));
        keepOne_->setObjectName("keepOnly");
        connect(keepOne_, &QMenu::aboutToShow, this, &TuningBanners::listEdits);
        enableKeeping();
        unkept_.addButton(tr("Keep"), keep_->toolTip(), [this] { keep_->trigger(); });
        unkept_.addButton(tr("Keep Only…"), tr("Choose one value to keep"),
                          [this] { keepOne_->popup(QCursor::pos()); });
        QAction* replay = context.commands.find("replayWithEdits");
        outdated_.addButton(tr("Replay"), replay->toolTip(), [replay] { replay->trigger(); });
        delay_.setSingleShot(true);
        delay_.setInterval(std::chrono::milliseconds(200));
        connect(&delay_, &QTimer::timeout, this, &TuningBanners::showDifferences);
        connect(&edits_, &LiveEdits::changed, this, [this] {
            enableKeeping();
            showSoon();
        });
        connect(&scripts_, &ChangedScripts::changed, this, &TuningBanners::showSoon);
        connect(&context.tabs, &SceneTabs::edited, this, &TuningBanners::noteEdit);
        connect(&context.session, &PlaySession::historyReplaced, this, &TuningBanners::noteHistory);
    }

private:
    using UndoSteps = std::map<TabId, const QUndoCommand*>; ///< Each tab's last. Only compared.

    void enableKeeping() {
        keep_->setEnabled(!edits_.unkept().empty());
        keepOne_->menuAction()->setEnabled(keep_->isEnabled());
    }

    void listEdits() {
        keepOne_->clear();
        for (const LiveEdit& edit : edits_.unkept()) {
            const QString text = toQString(edit.text() + " = " + valueText(edit.value));
            keepOne_->addAction(plainMenuText(keepOne_->fontMetrics().elidedText(text, Qt::ElideRight, 480)), this,
                                [this, edit] { keep({edit}); });
        }
    }

    void noteEdit(TabId tab) {
        if (context_.session.canAct()) {
            editedTabs_.insert(tab);
        }
        showSoon();
    }

    void noteHistory() {
        const Player* player = context_.session.player();
        if (const auto run = std::pair(player, player != nullptr ? player->sceneNumber() : 0);
            std::exchange(run_, run) != run) {
            editedTabs_.clear();
        }
        showSoon();
    }

    /// Only for a tab that was edited: a run in another order differs from its scene too.
    [[nodiscard]] bool differsFromRun(const SceneDocument& document) const {
        const RunSetup& setup = context_.session.player()->setup();
        if (&document == &context_.tabs.front()) {
            return !runsAlike(context_.session.sceneToPlay(), setup.scene);
        }
        const auto file = SceneFolder(setup.scene).fromProject(document.header().pathInProject);
        return file && setup.files.contains(file->path);
    }

    [[nodiscard]] UndoSteps undoSteps() const {
        UndoSteps steps;
        for (SceneDocument* document : context_.tabs.all()) {
            steps[document->tab()] = document->undoStack().command(document->undoStack().index() - 1);
        }
        return steps;
    }

    [[nodiscard]] bool differsOnlyByKept() const {
        return scripts_.files().empty() && stepsAfterKeeping_ == undoSteps();
    }

    void showSoon() {
        if (!delay_.isActive()) {
            delay_.start();
        }
    }

    void showDifferences() {
        // A banner that came now would move the viewport under a drag.
        if (QGuiApplication::mouseButtons() != Qt::NoButton || context_.session.longFrameWatch().isInsideFrame()) {
            return delay_.start();
        }
        QStringList edits;
        for (const LiveEdit& edit : edits_.unkept()) {
            edits << toQString(edit.text());
        }
        const QString where =
            context_.session.isActive() ? tr("Changed in this run only: %1.") : tr("Changed in the last run only: %1.");
        unkept_.say(edits.isEmpty() ? QString() : where.arg(firstFew(edits)));
        const QStringList outdated = context_.session.canAct() ? changedSinceStart() : QStringList();
        const QString lack = differsOnlyByKept()
                                 ? tr("Kept in %1. A replay starts with those values, so it may go differently.")
                                 : tr("The run does not have your changes to %1.");
        outdated_.say(outdated.isEmpty() ? QString() : lack.arg(firstFew(outdated)));
    }

    [[nodiscard]] QStringList changedSinceStart() const {
        QStringList names;
        for (const SceneDocument* document : context_.tabs.all()) {
            if (editedTabs_.contains(document->tab()) && differsFromRun(*document)) {
                names << document->name();
            }
        }
        for (const std::string& file : scripts_.files()) {
            names << toQString(pathToUtf8(pathFromUtf8(file).filename()));
        }
        return names;
    }

    void keep(const std::vector<LiveEdit>& chosen) {
        const bool wasAlike = differsOnlyByKept() || !context_.session.canAct() || changedSinceStart().isEmpty();
        std::set<std::filesystem::path> tried;
        for (const LiveEdit& edit : chosen) {
            if (edits_.documentOf(edit) == nullptr && tried.insert(edits_.fileOf(edit)).second) {
                context_.openers.openBehind(edits_.fileOf(edit));
            }
        }
        KeptEdits kept;
        QStringList scenes;
        for (SceneDocument* document : std::vector(context_.tabs.all())) {
            const std::size_t before = kept.count;
            keepEdits(edits_, chosen, *document, kept);
            if (kept.count > before) {
                scenes << document->name();
            }
        }
        stepsAfterKeeping_ = wasAlike ? undoSteps() : UndoSteps();
        if (kept.count > 0) {
            context_.notices.showStatus(
                tr("Kept %1 in %2.").arg(toQString(counted(kept.count, "live edit")), firstFew(scenes)));
        }
        if (!kept.refusals.isEmpty()) {
            context_.notices.showNotice(tr("Not kept: %1").arg(kept.refusals.front()),
                                        kept.refusals.size() > 1 ? kept.refusals.join('\n') : QString());
        }
    }

    const TuningContext context_;
    LiveEdits edits_;
    ChangedScripts scripts_;
    QAction* keep_;
    QMenu* keepOne_;
    DifferenceBar unkept_;
    DifferenceBar outdated_;
    std::pair<const Player*, std::uint64_t> run_{}; ///< With its `sceneNumber`. Only compared.
    std::set<TabId> editedTabs_;                    ///< Since it began.
    UndoSteps stepsAfterKeeping_;                   ///< Empty if the run differed before.
    QTimer delay_;
};

} // namespace

void installTuning(const TuningContext& context) {
    new TuningBanners(context);
}

} // namespace fw
