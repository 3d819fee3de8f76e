#include "editor/panels/scene_files/merge_conflict.h"

#include "core/base/replace_file.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/files/conflict_markers.h"
#include "editor/model/files/disk_state.h"
#include "editor/shell/dialogs.h"

namespace fw {
namespace {

QString describeMergeConflict(const ConflictedFile::Conflict& conflict, qsizetype longest) {
    const auto side = [longest](const QByteArray& lines) {
        const QString text = QString::fromUtf8(lines).simplified();
        return text.isEmpty() ? QObject::tr("(nothing)") : text.size() > longest ? text.left(longest) + "…" : text;
    };
    const QString place = QObject::tr("Line %1").arg(conflict.line) +
                          (conflict.object.isEmpty()
                               ? QString()
                               : QObject::tr(", in or after the object %1").arg(QString::fromUtf8(conflict.object)));
    return QObject::tr("%1\nOurs:  %2\nTheirs:  %3").arg(place, side(conflict.ours), side(conflict.theirs));
}

} // namespace

MergeOutcome offerToResolve(QWidget& window, const std::filesystem::path& file) {
    const DiskState before = readDiskState({pathText(file)});
    const ConflictedFile read = readConflicts(file);
    if (read.conflicts.empty()) {
        return MergeOutcome::NoConflict;
    }
    constexpr qsizetype mostShown = 3;
    QStringList shown;
    QStringList all;
    for (const ConflictedFile::Conflict& conflict : read.conflicts) {
        shown << describeMergeConflict(conflict, 120);
        all << describeMergeConflict(conflict, 10'000);
    }
    if (shown.size() > mostShown) {
        shown = shown.mid(0, mostShown) << QObject::tr("… and %L1 more").arg(all.size() - mostShown);
    }
    const int answer = ask(
        window, {.title = QObject::tr("Merge conflict"),
                 .text = QObject::tr("git has marked a merge conflict in %1.\n\n%2\n\nKeeping a side takes it at each "
                                     "marked place, and leaves all else merged. To mix them, use a text editor.")
                             .arg(pathText(file.filename()), shown.join("\n\n")),
                 .answers = {QObject::tr("Keep &Ours"), QObject::tr("Keep &Theirs"), QObject::tr("Cancel")},
                 .preferred = 2,
                 .details = all == shown ? QString() : all.join("\n\n")});
    if (answer == 2) {
        return MergeOutcome::Left;
    }
    const auto written = readDiskState({pathText(file)}) == before
                             ? replaceAtomically(file, (answer == 0 ? read.ours : read.theirs).toStdString())
                             : failure("another program has just changed it", pathText(file).toStdString());
    if (!written) {
        showError(window, QObject::tr("The conflict was not resolved"), written.error());
    }
    return written ? MergeOutcome::Resolved : MergeOutcome::Left;
}

} // namespace fw
