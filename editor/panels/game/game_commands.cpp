#include "editor/panels/game/game_commands.h"

#include "core/base/text.h"
#include "editor/model/base/preference_keys.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/games/godot_launch.h"
#include "editor/model/games/live_source.h"
#include "editor/shell/dialogs.h"
#include "editor/shell/trace_view.h"
#include "editor/widgets/plain_text.h"

#include <QFileDialog>
#include <QMenu>
#include <QProgressDialog>
#include <QSettings>

namespace fw {
namespace {

using namespace std::chrono_literals;

constexpr auto lastGameKey = "games/lastProject";

class GameCommands final : public QObject {
public:
    explicit GameCommands(const GameContext& context) : QObject(&context.window), context_(context) {
        context.openers.add(
            {tr("Godot projects"), {"project.godot"}, &isGodotProject, [this](const std::filesystem::path& path) {
                 return debug(path);
             }});
        context.commands.add(Menu::File, {"debugGame", tr("De&bug a Game…")}, [this] { chooseGame(); })
            ->setToolTip(tr("Run a Godot 3 project, and follow it here"));
        save_ =
            context.commands.add(Menu::File, {"saveGameTrace", tr("Save the Ga&me's Trace…")}, [this] { saveTrace(); });
        save_->setEnabled(false);
        context.commands.menu(Menu::File).addSeparator();
        connect(&watch_, &QTimer::timeout, this, &GameCommands::tellOfTrouble);
        connect(&context.session, &PlaySession::historyReplaced, this, [this] { watch_.stop(); });
        context.unsavedWork.addDiscardGuard([this] { return offerToSave(); });
        connect(&context.document, &SceneDocument::replaced, this, &GameCommands::leaveGame);
    }

private:
    /// The game has ended with its tab's turn in front, and so that tab has nothing more to show.
    void leaveGame() {
        watch_.stop();
        game_.reset();
        save_->setEnabled(false);
        QTimer::singleShot(0, this, [this, tab = std::exchange(tab_, {})] {
            const SceneDocument* left = context_.tabs.find(tab);
            if (left != nullptr && left != &context_.document && left->path().empty() && !left->isModified()) {
                context_.tabs.close(tab);
            }
        });
    }

    void chooseGame() {
        const QString file = QFileDialog::getOpenFileName(&context_.window, tr("Debug a Game"),
                                                          context_.settings.value(lastGameKey).toString(),
                                                          tr("Godot projects (project.godot)"));
        if (!file.isEmpty()) {
            context_.openers.open(pathOf(file));
        }
    }

    [[nodiscard]] bool mayRun(const GodotProject& project) const {
        return ask(context_.window,
                   {.title = tr("Debug a Game"),
                    .text =
                        tr("Run %1?\n\n%2\n\nThis runs the project's own code with your rights, so run only a game "
                           "that you trust. It plays from a copy: the project and your saved games stay as they are.")
                            .arg(project.name, pathText(project.folder)),
                    .answers = {tr("&Run the Game"), tr("Cancel")},
                    .preferred = 1}) == 0;
    }

    bool fail(const Diagnostic& error) const {
        showError(context_.window, tr("The game cannot be debugged"), error);
        return false;
    }

    bool debug(const std::filesystem::path& path) {
        context_.session.pause();
        const auto project = readGodotProject(path);
        if (!project) {
            return fail(project.error());
        }
        auto launch = godotLaunch(*project, context_.settings.value(preference::godot).toString(), GameWindow::Shown);
        if (!launch) {
            return fail(failure(launch.error().text() + ". Its path can be set in the Preferences."));
        }
        if (!mayRun(*project) || !context_.unsavedWork.mayLeaveTab()) {
            return false;
        }
        context_.settings.setValue(lastGameKey, pathText(project->folder / "project.godot"));
        launch->mostSavedBytes = std::uint64_t{2} << 30U;
        auto game = std::make_shared<GameProcess>(std::move(*launch));
        if (!awaitFirstFrame(*game)) {
            const auto end = game->end();
            return end && fail(failure(capitalized(end->text) + "\n\n" + end->output.join('\n').toStdString()));
        }
        return follow(std::move(game), project->name);
    }

    /// False also if the user cancels.
    bool awaitFirstFrame(const GameProcess& game) const {
        QProgressDialog progress({}, tr("Cancel"), 0, 0, &context_.window);
        QLabel* status = plainLabel(tr("Starting Godot…"));
        progress.setLabel(status);
        progress.setWindowTitle(tr("Debug a Game"));
        progress.setMinimumWidth(360);
        QTimer poll;
        connect(&poll, &QTimer::timeout, &progress, [&] {
            if (game.hasFrame() || game.end()) {
                progress.accept();
            } else if (!game.status().isEmpty()) {
                status->setText(game.status() + "…");
            }
        });
        connect(&progress, &QProgressDialog::canceled, &progress, &QDialog::reject);
        poll.start(30ms);
        return progress.exec() == QDialog::Accepted && game.hasFrame();
    }

    bool follow(std::shared_ptr<GameProcess> game, const QString& name) {
        auto source = std::make_unique<LiveSource>(game);
        const LiveSource* followed = source.get();
        auto player = Player::start(std::move(source), context_.session.budgetBytes());
        if (!player) {
            return fail(player.error());
        }
        makeRoomForTrace((*player)->moment(), name, context_.tabs, context_.docks);
        tab_ = context_.document.tab();
        context_.session.openGame(std::move(*player), game);
        game_ = std::move(game);
        source_ = followed;
        savedFrames_ = 0;
        notice_.clear();
        save_->setEnabled(true);
        watch_.start(200ms);
        return true;
    }

    void tellOfTrouble() {
        QString notice;
        QStringList details;
        for (const Diagnostic& warning : source_->warnings()) {
            details << toQString(warning.text());
            notice = tr("Part of what the game sent could not be read.");
        }
        if (const auto end = game_->end(); end && (end->isFault || notice.isEmpty())) {
            notice = tr("%1. What was recorded is kept, and File > Save the Game's Trace writes it to a file.")
                         .arg(toQString(capitalized(end->text)));
            details << end->output;
        } else if (game_->busyFor() > std::optional(std::chrono::nanoseconds(3s))) {
            notice = tr("The game has not finished its frame for some seconds, and may hang. "
                        "Stop ends it and keeps what was recorded.");
        }
        if (notice != notice_) {
            notice.isEmpty() ? context_.notices.withdrawNotice(notice_)
                             : context_.notices.showNotice(notice, details.join('\n'));
            notice_ = notice;
        }
    }

    /// Unlike a scene's run, a game's cannot be had again.
    bool offerToSave() {
        if (!game_) {
            return true;
        }
        context_.session.pause();
        if (savedFrames_ == game_->frameCount()) {
            return true;
        }
        const int answer = ask(
            context_.window,
            {.title = tr("Save the Game's Trace"),
             .text = tr("Save the trace of %1? Leaving its tab ends the game, which may not play the same way again.")
                         .arg(context_.document.name()),
             .answers = {tr("&Save…"), tr("&Discard"), tr("Cancel")}});
        return answer == 1 || (answer == 0 && saveTrace());
    }

    bool saveTrace() {
        context_.session.pause();
        const auto path = context_.exportPrompt.askWhereToSave(tr("Save the Game's Trace"), "-trace",
                                                               {{tr("JSON Lines"), ".jsonl", OutputKind::Trace}});
        if (!path) {
            return false;
        }
        const FrameNumber frames = game_->frameCount();
        Result<void> saved;
        runWithProgress(context_.window, tr("Saving the trace…"), [&] { saved = game_->saveTrace(*path); });
        if (!context_.exportPrompt.reportSaved(saved, *path)) {
            return false;
        }
        savedFrames_ = frames;
        if (const std::string why = game_->whySavingEnded(); !why.empty()) {
            context_.notices.showNotice(tr("The trace is saved, but %1.").arg(toQString(why)));
        }
        return true;
    }

    const GameContext context_;
    QAction* save_ = nullptr;
    std::shared_ptr<GameProcess> game_; ///< Its trace can be saved also after Stop, until its tab is left.
    TabId tab_;
    FrameNumber savedFrames_ = 0;
    const LiveSource* source_ = nullptr; ///< The session's, while `watch_` runs.
    QTimer watch_;
    QString notice_;
};

} // namespace

void installGameCommands(const GameContext& context) {
    new GameCommands(context);
}

} // namespace fw
