#include "editor/panels/run_files/open_recording.h"

#include "core/base/text.h"
#include "editor/model/base/qt_text.h"
#include "editor/shell/dialogs.h"
#include "serialization/recording/recording_file.h"
#include "serialization/trace/trace_reader.h"

#include <QFileDialog>

namespace fw {
namespace {

QString recordingErrorTitle() {
    return QObject::tr("The recording could not be opened");
}

/// A line for each object or prefab that the recording names and the loaded scene lacks.
QStringList missingNames(const Player& player, const QString& name) {
    QStringList lines;
    std::set<QString> told;
    for (const RecordedInput& entry : player.setup().recording) {
        const auto tell = [&](const QString& what) {
            if (told.insert(what).second) {
                lines << QObject::tr("%1, frame %2: the scene has no %3. Was it recorded with another scene?")
                             .arg(name, QString::number(entry.frame), what);
            }
        };
        const auto* action = std::get_if<Action>(&entry.input);
        if (action == nullptr) {
            continue;
        }
        for (const ObjectId& id : {action->target, action->parent}) {
            const bool isSpawned = id.find('#') != std::string::npos; // Only the run can tell whether it will exist.
            if (!id.empty() && !isSpawned && player.history().find(id) == noObject) {
                tell(QObject::tr("object %1").arg(toQString(inQuotes(id))));
            }
        }
        if (!action->prefab.empty() && player.setup().scene.findPrefab(action->prefab) == nullptr) {
            tell(QObject::tr("prefab %1").arg(toQString(inQuotes(action->prefab))));
        }
    }
    return lines;
}

void showFirstOf(Notices& notices, const QStringList& warnings) {
    if (!warnings.empty()) {
        notices.showNotice(warnings.front(), warnings.size() > 1 ? warnings.join('\n') : QString());
    }
}

bool openRecording(const RunFilesContext& context, const std::filesystem::path& path) {
    context.session.pause();
    auto loaded = readWithProgress<LoadedRecording>(
        context.window, QObject::tr("Reading the recording…"), recordingErrorTitle(), [&] {
            auto read = loadRecording(path);
            if (!read && read.error().line > 0 && isTraceFile(path) && !isRecordingFile(path) && loadTrace(path)) {
                return Result<LoadedRecording>(
                    failure("this is a trace, not a recording; File > Open shows it", pathToUtf8(path)));
            }
            return read;
        });
    if (!loaded || !showRecording(context, std::move(loaded->recording), pathText(path.filename()))) {
        return false;
    }
    QStringList warnings;
    for (const Diagnostic& warning : loaded->warnings) {
        warnings << toQString(warning.text());
    }
    showFirstOf(context.notices, warnings.empty()
                                     ? warnings
                                     : missingNames(*context.session.player(), pathText(path.filename())) + warnings);
    return true;
}

void chooseRecording(const RunFilesContext& context) {
    context.session.pause();
    const QString file = QFileDialog::getOpenFileName(&context.window, QObject::tr("Open a Recording"),
                                                      pathText(context.document.path().parent_path()),
                                                      QObject::tr("Recordings (*.jsonl);;All files (*)"));
    if (!file.isEmpty()) {
        openRecording(context, pathOf(file));
    }
}

} // namespace

bool showRecording(const RunFilesContext& context, Recording recording, const QString& name) {
    PlaySession& session = context.session;
    RunSetup setup = session.isTrace() ? RunSetup() : session.setupWithEdits();
    if (setup.scene.objects.empty() && setup.scene.prefabs.empty()) {
        showError(context.window, recordingErrorTitle(),
                  failure("a recording holds only a run's input; open its scene first", name.toStdString()));
        return false;
    }
    const FrameNumber lastFrame = recording.empty() ? 0 : recording.back().frame;
    setup.recording = std::move(recording);
    setup.lastFrame = lastFrame;
    session.stop();
    session.open(std::move(setup), {});
    if (!session.canAct()) {
        return false;
    }
    session.seekFrame(0);
    context.docks.show("timeline");
    context.notices.showStatus(lastFrame == 0 ? QObject::tr("%1 holds no input.").arg(name)
                                              : QObject::tr("%1 has input up to frame %2. Play or step to see it.")
                                                    .arg(name, QString::number(lastFrame)));
    showFirstOf(context.notices, missingNames(*session.player(), name));
    return true;
}

void installRecordingOpener(const RunFilesContext& context) {
    context.openers.add({QObject::tr("Recordings"), {"*.jsonl"}, &isRecordingFile, [context](const auto& path) {
                             return openRecording(context, path);
                         }});
    QAction* action = context.commands.add(Menu::File, {"openRecording", QObject::tr("Open a Record&ing…")},
                                           [context] { chooseRecording(context); });
    requireScene(action, context.session);
}

} // namespace fw
