#include "editor/panels/transport/transport.h"

#include "editor/model/base/qt_text.h"
#include "editor/model/session/run_text.h"
#include "editor/shell/dialogs.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/widgets.h"

#include <QInputDialog>
#include <QMenu>
#include <QProgressBar>
#include <QToolBar>
#include <QWindow>

namespace fw {
namespace {

using Mode = PlaySession::Mode;

class Transport final : public QObject {
public:
    explicit Transport(const TransportContext& context)
        : QObject(&context.window), context_(context), session_(context.session) {
        addRunCommands();
        addSteps();
        addHistoryCommands();
        addReadout();
        LongFrameWatch& watch = session_.longFrameWatch();
        watch.allow(*stop_);
        for (QWidget* button :
             std::initializer_list<QWidget*>{context.commands.toolBar().widgetForAction(stop_), cancel_}) {
            watch.allow(*button, [button](const QObject* window, QPoint globalPosition) {
                return button->isVisible() && button->window()->windowHandle() == window &&
                       button->rect().contains(button->mapFromGlobal(globalPosition));
            });
        }
        connect(&watch, &LongFrameWatch::longChanged, this, &Transport::showLongFrame);
        connect(&session_, &PlaySession::modeChanged, this, &Transport::showMode);
        connect(&session_, &PlaySession::momentChanged, this, &Transport::showPosition);
        connect(&session_, &PlaySession::settingsChanged, this, &Transport::showPosition);
        connect(&session_, &PlaySession::noticed, &context.notices, &Notices::showStatus);
        connect(&session_, &PlaySession::failed, this,
                [this](const Diagnostic& error) { showError(context_.window, tr("The scene cannot run"), error); });
        // Queued, since a dialog must not open in the middle of the session's signals.
        connect(&session_, &PlaySession::crashed, this, &Transport::showCrash, Qt::QueuedConnection);
        showMode();
        showPosition();
    }

private:
    QAction* add(const MenuCommand& command, const std::function<void()>& run) {
        QAction* action = context_.commands.add(Menu::Play, command, run);
        if (!command.shortcut.isEmpty()) {
            action->setToolTip(action->toolTip() + " (" + command.shortcut.toString(QKeySequence::NativeText) + ')');
        }
        return action;
    }

    void addRunCommands() {
        play_ = add({"play", tr("&Play"), Qt::Key_F5, "play"}, [this] {
            if (session_.mode() == Mode::Playing) {
                session_.pause();
            } else {
                session_.play();
            }
        });
        play_->setAutoRepeat(false);
        stop_ = add({"stop", tr("&Stop"), Qt::SHIFT | Qt::Key_F5, "stop"},
                    [this] { session_.isLive() ? session_.endGame() : session_.stop(); });
        replay_ = add({"replayWithEdits", tr("&Replay with My Edits"), Qt::Key_F6, "replay"},
                      [this] { session_.replayWithEdits(); });
        replay_->setToolTip(tr("Replay with my edits: the same input, to the same moment, with the scene and its "
                               "scripts as they are now (F6)"));
        context_.commands.toolBar().addSeparator();
        context_.commands.toolBar().addActions({play_, stop_, replay_});
    }

    void addSteps() {
        addStep(Step::Frame, "Frame", tr("Step a &Frame"), tr("Back a Frame"), tr("Frame"), Qt::Key_F10);
        addStep(Step::Phase, "Phase", tr("Step a P&hase"), tr("Back a Phase"), tr("Phase"), Qt::CTRL | Qt::Key_F10);
        addStep(Step::Call, "Call", tr("Step a &Call"), tr("Back a Call"), tr("Call"), Qt::Key_F11);

        context_.commands.menu(Menu::Play).addSeparator();
        const auto [back, forward] =
            addLineStep(LineStep::Over, "Over", tr("Step &Over a Line"), tr("Back Over a Line"), Qt::Key_F12);
        addToToolBar(back, forward, tr("Line"));
        addLineStep(LineStep::Into, "Into", tr("Step &Into a Function"), tr("Back Into a Function"), Qt::Key_F3);
        addLineStep(LineStep::Out, "Out", tr("Step O&ut of the Function"), tr("Back Out of the Function"), Qt::Key_F4);
    }

    /// Gives the actions that go back and forwards.
    std::pair<QAction*, QAction*> addLineStep(LineStep step, const QString& name, const QString& text,
                                              const QString& backText, Qt::Key key) {
        const QString icon = "step-" + name.toLower();
        QAction* forward = add({"step" + name, text, key, icon}, [this, step] { session_.stepLine(step); });
        QAction* back = add({"step" + name + "Back", backText, Qt::SHIFT | key, icon + "-back"},
                            [this, step] { session_.stepLine(step, Direction::Backward); });
        const auto enable = [this, step, forward, back] {
            const bool applies = step != LineStep::Out || session_.line() != nullptr;
            forward->setEnabled(applies && !session_.isTrace());
            back->setEnabled(applies && session_.canAct());
        };
        connect(&session_, &PlaySession::momentChanged, this, enable);
        enable();
        return {back, forward};
    }

    void addStep(Step unit, const QString& name, const QString& text, const QString& backText, const QString& label,
                 QKeyCombination keys) {
        const QString icon = "step-" + name.toLower();
        context_.commands.menu(Menu::Play).addSeparator();
        QAction* forward = add({"step" + name, text, keys, icon}, [this, unit] { session_.step(unit); });
        QAction* back = add({"step" + name + "Back", backText,
                             (keys.keyboardModifiers() | Qt::ShiftModifier) | keys.key(), icon + "-back"},
                            [this, unit] { session_.step(unit, Direction::Backward); });
        needRun_.push_back(back);
        addToToolBar(back, forward, label);
    }

    void addToToolBar(QAction* back, QAction* forward, const QString& label) {
        QToolBar& bar = context_.commands.toolBar();
        bar.addSeparator();
        bar.addActions({back, forward});
        forward->setIconText(label);
        qobject_cast<QToolButton*>(bar.widgetForAction(forward))->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    }

    void addHistoryCommands() {
        context_.commands.menu(Menu::Play).addSeparator();
        needRun_.push_back(add({"goToLatest", tr("Go to the &Latest Frame"), {}, "forward"},
                               [this] { session_.seekFrame(session_.player()->lastFrame()); }));
        needRun_.push_back(add({"goToFrame", tr("&Go to Frame…"), {}, "timeline"}, [this] { askForFrame(); }));
        branch_ = add({"branch", tr("&Branch Here"), {}, "branch"}, [this] { session_.branch(); });
        branch_->setToolTip(tr("Forget the later frames and their input, and go on afresh from this one"));
    }

    void addReadout() {
        auto* readout = new QWidget;
        readout->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
        position_->setObjectName("positionReadout");
        note_->setObjectName("runNote");
        progress_->setObjectName("replayProgress");
        progress_->setFixedSize(140, 14);
        progress_->setTextVisible(false);
        cancel_->setObjectName("cancelReplay");
        cancel_->setText(tr("Cancel"));
        cancel_->setShortcut(Qt::Key_Escape);
        connect(cancel_, &QToolButton::clicked, &session_, &PlaySession::cancelReplay);

        layOutRow(readout, {position_, progress_, cancel_, {note_, 1}}, {8, 0, 4, 0}, 10);
        context_.commands.toolBar().addSeparator();
        context_.commands.toolBar().addWidget(readout);
    }

    void showCrash(const QString& clause) {
        showError(
            context_.window, tr("A process of the run has ended"),
            failure(tr("%1. The scene, the recording and the frames so far are intact. Play > Replay with My Edits "
                       "runs them again.")
                        .arg(capitalized(clause))
                        .toStdString()));
    }

    void askForFrame() {
        session_.pause();
        const auto asInt = [](FrameNumber frame) {
            return static_cast<int>(std::clamp<FrameNumber>(frame, 0, INT_MAX));
        };
        bool accepted = false;
        const int frame = QInputDialog::getInt(&context_.window, tr("Go to Frame"), tr("Go to the end of frame:"),
                                               asInt(session_.moment()->position().frame), 0,
                                               asInt(session_.player()->lastFrame()), 1, &accepted);
        if (accepted) {
            session_.seekFrame(frame);
        }
    }

    void showMode() {
        const Mode mode = session_.mode();
        const bool playing = mode == Mode::Playing;
        play_->setText(playing ? tr("&Pause") : tr("&Play"));
        play_->setToolTip(playing ? tr("Pause (F5)") : tr("Play (F5)"));
        play_->setIcon(playing ? context_.theme.icon("pause", &ThemeColors::warning)
                               : context_.theme.icon("play", &ThemeColors::success));
        play_->setEnabled(!session_.isActive() || session_.canAct() || session_.isLive());
        stop_->setEnabled(session_.isActive());
        replay_->setEnabled(session_.canReplay());
        for (QAction* action : needRun_) {
            action->setEnabled(session_.isActive());
        }
        progress_->setVisible(mode == Mode::Replaying);
        cancel_->setVisible(mode == Mode::Replaying);
    }

    void showPosition() {
        const Player* player = session_.player();
        branch_->setEnabled(session_.canAct() && !player->inPresent());
        if (player == nullptr) {
            position_->setText(tr("Editing"));
            note_->setText(tr("F5 plays; F10 steps a frame"));
        } else if (player->busy()) {
            showProgress(player->progress());
        } else {
            const LineState* line = player->line();
            position_->setText(line != nullptr ? positionText(player->moment(), line->stop)
                                               : positionText(player->moment()));
            note_->setText(noteOn(*player));
        }
    }

    void showLongFrame(bool isLong) {
        // Panels read the history as they paint.
        context_.docks.setUpdatesEnabled(!isLong);
        if (!isLong) {
            showMode();
            return;
        }
        stop_->setEnabled(true);
        progress_->setMaximum(0);
        progress_->show();
        cancel_->show();
        position_->setText(tr("A long frame is running"));
        note_->setText(tr("Esc cuts it short"));
    }

    void showProgress(Player::Progress progress) {
        constexpr int steps = 1000;
        progress_->setMaximum(progress.total > 0 ? steps : 0);
        progress_->setValue(progress.total > 0 ? static_cast<int>(progress.done * steps / progress.total) : 0);
        position_->setText(session_.isSearching() ? tr("Running to a breakpoint") : tr("Replaying"));
        note_->setText(progress.total > 0 ? tr("%L1 of %L2 frames").arg(progress.done).arg(progress.total)
                                          : tr("%L1 frames").arg(progress.done));
    }

    [[nodiscard]] QString noteOn(const Player& player) const {
        QStringList notes;
        if (player.isLive()) {
            notes << (player.inPresent() ? tr("live")
                                         : tr("recorded; the game waits after frame %1").arg(player.lastFrame()));
        } else if (!player.canReplay()) {
            notes << tr("a trace of %L1 frames").arg(player.lastFrame());
            if (const auto reason = player.stopReason()) {
                notes << toQString(reason->text);
            }
        } else if (!player.inPresent()) {
            notes << tr("the latest frame is %1; acting here branches").arg(player.lastFrame());
        } else if (const auto reason = player.stopReason()) {
            notes << toQString(reason->text);
        }
        const LineState* line = player.line();
        if (const auto call = player.moment().nextCall(); call && (line == nullptr || line->stop.inCall)) {
            notes.prepend((line != nullptr ? tr("in %1") : tr("next: %1")).arg(recordText(player.history(), *call)));
        }
        if (session_.timeScale() != 1) {
            notes << tr("time × %1").arg(session_.timeScale());
        }
        return notes.join(" · ");
    }

    const TransportContext context_;
    PlaySession& session_;
    QAction* play_ = nullptr;
    QAction* stop_ = nullptr;
    QAction* replay_ = nullptr;
    QAction* branch_ = nullptr;
    std::vector<QAction*> needRun_;
    QLabel* position_ = plainLabel({}, "heading");
    QLabel* note_ = new ElidedLabel({}, "dim");
    QProgressBar* progress_ = new QProgressBar;
    QToolButton* cancel_ = new QToolButton;
};

} // namespace

void installTransport(const TransportContext& context) {
    new Transport(context);
}

} // namespace fw
