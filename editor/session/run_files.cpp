#include "editor/session/file_prompt.h"
#include "editor/session/install.h"
#include "editor/session/play_session.h"
#include "editor/session/unpack_run.h"
#include "editor/style/plain_text.h"
#include "editor/style/theme.h"
#include "editor/window/dialogs.h"
#include "editor/window/workspace.h"
#include "serialization/json/replace_file.h"
#include "serialization/recording/recording_file.h"
#include "serialization/run/run_file.h"
#include "serialization/trace/trace_reader.h"

#include <QMainWindow>
#include <QMenu>
#include <QProgressDialog>
#include <QSettings>

namespace fw {
namespace {

void saveCurrentRun(Workspace& workspace) {
    const auto path = askWhereToSave(workspace, QObject::tr("Save the Run"), {},
                                     {{QObject::tr("Framewalk run"), toQString(runFileExtension)}});
    if (path && workspace.session().canAct()) {
        const Player& player = *workspace.session().player();
        const SavedRun run{player.setup(), player.position()};
        Result<void> saved;
        workspace.runWithProgress(QObject::tr("Saving the run…"),
                                  [&] { saved = saveRun(run, *path, workspace.registry()); });
        if (!reportSaved(workspace, saved, *path)) {
            return;
        }
        const QString notice = QObject::tr("The run is saved without what you queued for the coming frame. "
                                           "To keep that too, step a frame and save again.");
        player.queued().empty() ? workspace.withdrawNotice(notice) : workspace.showNotice(notice);
    }
}

void exportRecording(Workspace& workspace) {
    const auto path = askWhereToSave(workspace, QObject::tr("Export the Recording"), "-input",
                                     {{QObject::tr("JSON Lines"), ".jsonl"}});
    if (!path || !workspace.session().canAct()) {
        return;
    }
    const Player& player = *workspace.session().player();
    if (reportSaved(workspace, replaceAtomically(*path, recordingText(player.setup().recording)), *path)) {
        workspace.showStatus(QObject::tr("Saved. To repeat the run: framewalk run SCENE --frames %1 --input %2")
                                 .arg(QString::number(player.lastFrame()), pathText(path->filename())));
    }
}

void exportCurrentTrace(Workspace& workspace) {
    const auto path = askWhereToSave(
        workspace, QObject::tr("Export the Trace"), "-trace",
        {{QObject::tr("JSON Lines"), ".jsonl"}, {QObject::tr("Text"), ".txt"}, {QObject::tr("Perfetto"), ".json"}});
    if (!path || !workspace.session().canAct()) {
        return;
    }
    const TraceFormat format = path->extension() == ".txt"    ? TraceFormat::Text
                               : path->extension() == ".json" ? TraceFormat::Perfetto
                                                              : TraceFormat::Jsonl;
    const RunSetup& setup = workspace.session().player()->setup();
    const auto frames = static_cast<int>(std::min<FrameNumber>(setup.lastFrame + 1, INT_MAX));
    QProgressDialog progress(QObject::tr("Writing the trace…"), QObject::tr("Cancel"), 0, frames, &workspace.window());
    progress.setWindowModality(Qt::WindowModal);
    progress.setMinimumDuration(400);
    const auto saved = exportTrace(setup, workspace.registry(), format, *path, [&](FrameNumber frame) {
        progress.setValue(static_cast<int>(std::min<FrameNumber>(frame, frames - 1)));
        return !progress.wasCanceled();
    });
    if (!progress.wasCanceled()) {
        progress.reset();
        reportSaved(workspace, saved, *path);
    }
}

bool openRun(Workspace& workspace, const std::filesystem::path& path) {
    Result<SavedRun> run = failure({});
    workspace.runWithProgress(QObject::tr("Opening the run…"), [&] { run = loadRun(path, workspace.registry()); });
    if (!run) {
        workspace.showError(QObject::tr("The run could not be opened"), run.error());
        return false;
    }
    if (!workspace.mayDiscardDocument()) {
        return false;
    }
    // The run needs only its own copy of the files. The scene needs them on disk, to be edited and played afresh.
    const auto folder =
        unpackRunFiles(run->setup.files, pathOf(workspace.settings().fileName()).parent_path() / "runs" / path.stem());
    Scene scene = run->setup.scene;
    if (folder) {
        scene.folder = *folder;
    }
    workspace.document().replace(std::move(scene), {}, pathText(path.stem()));
    if (!folder) {
        workspace.showNotice(QObject::tr("The run's scripts and models cannot be edited."),
                             toQString(folder.error().text()));
    }
    workspace.session().open(std::move(run->setup), run->position);
    return true;
}

bool openTraceFile(Workspace& workspace, const std::filesystem::path& path) {
    workspace.session().pause();
    Result<LoadedTrace> trace = failure({});
    workspace.runWithProgress(QObject::tr("Reading the trace…"), [&] { trace = loadTrace(path); });
    if (!trace) {
        workspace.showError(QObject::tr("The trace could not be opened"), trace.error());
        return false;
    }
    if (!workspace.mayDiscardDocument()) {
        return false;
    }
    workspace.document().replace(Scene(), {}, pathText(path.filename()));
    workspace.session().openTrace(std::move(trace->history));
    QStringList warnings;
    for (const Diagnostic& warning : trace->warnings) {
        warnings << toQString(warning.text());
    }
    if (!warnings.empty()) {
        // If the trace was cut off, the last says so.
        workspace.showNotice(warnings.back(), warnings.size() > 1 ? warnings.join('\n') : QString());
    }
    for (const char* dock : {"timeline", "calls", "why"}) {
        workspace.showDock(dock);
    }
    return true;
}

} // namespace

void installRunFiles(Workspace& workspace) {
    const QString runEnding = toQString(runFileExtension);
    workspace.addOpener(
        {QObject::tr("Saved runs"),
         {'*' + runEnding},
         [runEnding](const auto& path) { return pathText(path).endsWith(runEnding, Qt::CaseInsensitive); },
         [&workspace](const auto& path) { return openRun(workspace, path); }});
    workspace.addOpener({QObject::tr("Traces"), {"*.jsonl"}, &isTraceFile, [&workspace](const auto& path) {
                             return openTraceFile(workspace, path);
                         }});

    PlaySession& session = workspace.session();
    const auto addCommand = [&](const QString& name, const QString& text, auto run) {
        QAction* action = workspace.addAction(Menu::File, name, text, {}, [&workspace, run] {
            workspace.session().pause();
            run(workspace);
        });
        action->setEnabled(false);
        QObject::connect(&session, &PlaySession::modeChanged, action, [action, &session] {
            action->setEnabled(session.canAct() && session.mode() != PlaySession::Mode::Replaying);
        });
    };
    addCommand("saveRun", QObject::tr("Save the R&un…"), saveCurrentRun);
    addCommand("exportRecording", QObject::tr("Export the Recordin&g…"), exportRecording);
    addCommand("exportTrace", QObject::tr("Export the &Trace…"), exportCurrentTrace);
    workspace.menu(Menu::File).addSeparator();
}

} // namespace fw
