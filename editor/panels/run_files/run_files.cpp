#include "editor/panels/run_files/run_files.h"

#include "core/base/real_path.h"
#include "core/base/replace_file.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/files/unpack_run.h"
#include "editor/panels/run_files/open_recording.h"
#include "editor/panels/run_files/trace_tabs.h"
#include "editor/shell/dialogs.h"
#include "serialization/recording/recording_file.h"
#include "serialization/run/run_contents.h"
#include "serialization/run/run_file.h"

#include <QMenu>
#include <QProgressDialog>
#include <QSettings>

namespace fw {
namespace {

/// Those of the files that the user agrees to share. None if the user would rather not save.
std::optional<std::set<std::string>> askForConsent(QWidget& window, const Scene& scene, std::set<std::string> files) {
    if (files.empty()) {
        return files;
    }
    QStringList places;
    for (const std::string& file : files) {
        // With links resolved, since a harmless name may lead anywhere.
        places << "• " + pathText(realPath(*SceneFolder(scene).locate({file}))).replace('\n', ' ');
    }
    constexpr qsizetype mostShown = 12;
    const bool cut = places.size() > mostShown;
    const Question question{
        .title = QObject::tr("Save the Run"),
        .text =
            QObject::tr(
                "The run uses these files, which are outside the scene's folder or of an unusual type:\n\n%1%2\n\n"
                "Whoever gets the run can read them if you include them. Without them it may look or play differently.")
                .arg(places.mid(0, mostShown).join('\n'),
                     cut ? QObject::tr("\n… and %L1 more, listed in the details").arg(places.size() - mostShown)
                         : QString()),
        .answers = {QObject::tr("&Include Them"), QObject::tr("&Leave Them Out"), QObject::tr("Cancel")},
        .preferred = 1,
        .details = cut ? places.join('\n') : QString()};
    const int answer = ask(window, question);
    return answer == 2 ? std::nullopt : std::optional(answer == 0 ? std::move(files) : std::set<std::string>());
}

void saveCurrentRun(const RunFilesContext& context) {
    const auto path = context.exportPrompt.askWhereToSave(
        QObject::tr("Save the Run"), {},
        {{QObject::tr("Framewalk run"), toQString(runFileExtension), OutputKind::Run}});
    if (!path || !context.session.canAct()) {
        return;
    }
    const Player& player = *context.session.player();
    const bool hasQueuedInput = !player.queued().empty();
    SavedRun run = runToSave(player);
    const QString saving = QObject::tr("Saving the run…");
    std::set<std::string> unapproved;
    runWithProgress(context.window, saving,
                    [&] { unapproved = filesNeedingConsent(run.setup, context.document.registry()); });
    const auto approved = askForConsent(context.window, run.setup.scene, std::move(unapproved));
    if (!approved) {
        return;
    }
    Result<void> saved;
    runWithProgress(context.window, saving,
                    [&] { saved = saveRun(std::move(run), *path, context.document.registry(), *approved); });
    if (context.exportPrompt.reportSaved(saved, *path)) {
        const QString notice = QObject::tr("The run is saved without what you queued for the coming frame. "
                                           "To keep that too, step a frame and save again.");
        hasQueuedInput ? context.notices.showNotice(notice) : context.notices.withdrawNotice(notice);
    }
}

void exportRecording(const RunFilesContext& context) {
    const auto path = context.exportPrompt.askWhereToSave(
        QObject::tr("Export the Recording"), "-input", {{QObject::tr("JSON Lines"), ".jsonl", OutputKind::Recording}});
    if (!path || !context.session.canAct()) {
        return;
    }
    const Player& player = *context.session.player();
    if (context.exportPrompt.reportSaved(replaceAtomically(*path, recordingText(player.setup().recording)), *path)) {
        context.notices.showStatus(QObject::tr("Saved. To repeat the run: framewalk run SCENE --frames %1 --input %2")
                                       .arg(QString::number(player.lastFrame()), pathText(path->filename())));
    }
}

void exportCurrentTrace(const RunFilesContext& context) {
    const auto path = context.exportPrompt.askWhereToSave(QObject::tr("Export the Trace"), "-trace",
                                                          {{QObject::tr("JSON Lines"), ".jsonl", OutputKind::Trace},
                                                           {QObject::tr("Text"), ".txt", OutputKind::Trace},
                                                           {QObject::tr("Perfetto"), ".json", OutputKind::Trace}});
    if (!path || !context.session.canAct()) {
        return;
    }
    const TraceFormat format = path->extension() == ".txt"    ? TraceFormat::Text
                               : path->extension() == ".json" ? TraceFormat::Perfetto
                                                              : TraceFormat::Jsonl;
    const RunSetup& setup = context.session.player()->setup();
    const auto frames = static_cast<int>(std::min<FrameNumber>(setup.lastFrame + 1, INT_MAX));
    QProgressDialog progress(QObject::tr("Writing the trace…"), QObject::tr("Cancel"), 0, frames, &context.window);
    progress.setWindowModality(Qt::WindowModal);
    progress.setMinimumDuration(400);
    const auto saved = exportTrace(setup, context.document.registry(), format, *path, [&](FrameNumber frame) {
        progress.setValue(static_cast<int>(std::min<FrameNumber>(frame, frames - 1)));
        return !progress.wasCanceled();
    });
    if (!progress.wasCanceled()) {
        progress.reset();
        context.exportPrompt.reportSaved(saved, *path);
    }
}

bool openRun(const RunFilesContext& context, const std::filesystem::path& path) {
    auto run = readWithProgress<SavedRun>(context.window, QObject::tr("Opening the run…"),
                                          QObject::tr("The run could not be opened"),
                                          [&] { return loadRun(path, context.document.registry()); });
    if (!run || !context.unsavedWork.mayLeaveTab()) {
        return false;
    }
    // The run needs only its own copy of the files. The scene needs them on disk, to be edited and played afresh.
    auto scene = unpackRun(run->setup, pathOf(context.settings.fileName()).parent_path() / "runs" / path.filename());
    const QString name = pathText(path.stem());
    if (scene) {
        context.tabs.open(std::move(*scene), name);
    } else {
        Scene bare = run->setup.scene;
        for (Prefab& prefab : bare.prefabs) {
            prefab.file = {};
        }
        context.tabs.open(std::move(bare), name);
        context.notices.showNotice(QObject::tr("The run's scripts and models cannot be edited."),
                                   toQString(scene.error().text()));
    }
    context.session.open(std::move(run->setup), run->position);
    return true;
}

void tellWhenAReplayDiffers(const RunFilesContext& context) {
    PlaySession& session = context.session;
    QObject::connect(
        &session, &PlaySession::momentChanged, &context.notices, [context, &session, told = QString()]() mutable {
            const QString notice = session.canAct() ? toQString(replayWarning(session.player()->setup())) : QString();
            if (notice != told) {
                notice.isEmpty() ? context.notices.withdrawNotice(told) : context.notices.showNotice(notice);
                told = notice;
            }
        });
}

} // namespace

void installRunFiles(const RunFilesContext& context) {
    const QString runEnding = toQString(runFileExtension);
    context.openers.add(
        {QObject::tr("Saved runs"),
         {'*' + runEnding},
         [runEnding](const auto& path) { return pathText(path).endsWith(runEnding, Qt::CaseInsensitive); },
         [context](const auto& path) { return openRun(context, path); }});
    installTraceOpener(context);
    installRecordingOpener(context); // After the traces, so that it is asked first.

    tellWhenAReplayDiffers(context);

    PlaySession& session = context.session;
    const auto addCommand = [&](const QString& name, const QString& text, auto run) {
        QAction* action = context.commands.add(Menu::File, {name, text}, [context, run] {
            context.session.pause();
            run(context);
        });
        action->setEnabled(false);
        QObject::connect(&session, &PlaySession::modeChanged, action, [action, &session] {
            action->setEnabled(session.canAct() && session.mode() != PlaySession::Mode::Replaying);
        });
    };
    addCommand("saveRun", QObject::tr("Save the R&un…"), saveCurrentRun);
    addCommand("exportRecording", QObject::tr("Export the Recordin&g…"), exportRecording);
    addCommand("exportTrace", QObject::tr("Export the &Trace…"), exportCurrentTrace);
    context.commands.menu(Menu::File).addSeparator();
}

} // namespace fw
