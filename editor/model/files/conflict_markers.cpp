#include "editor/model/files/conflict_markers.h"

#include "core/base/limits.h"
#include "core/base/read_file.h"
#include "serialization/project/project_file.h"

#include <QBuffer>
#include <QRegularExpression>

namespace fw {
namespace {

QByteArray lastObjectIdIn(const QByteArray& text) {
    const QRegularExpression startOfObject(R"re(^ {0,6}[{ ] ?"id": *"([^"]*)")re", QRegularExpression::MultilineOption);
    constexpr qsizetype mostSearched = 20'000;
    QRegularExpressionMatch found;
    const bool any = QString::fromUtf8(text.right(mostSearched)).lastIndexOf(startOfObject, -1, &found) >= 0;
    return any ? found.captured(1).toUtf8() : QByteArray();
}

} // namespace

ConflictedFile readConflicts(const std::filesystem::path& file) {
    const ProjectFileKind kind = kindOfFile(file);
    const auto bytes = kind == ProjectFileKind::Scene || kind == ProjectFileKind::Prefab
                           ? readRegularFile(file, {}, limits::sceneFileBytes)
                           : Diagnostic();
    QBuffer lines;
    lines.setData(bytes ? QByteArray::fromStdString(*bytes) : QByteArray());
    lines.open(QIODevice::ReadOnly);
    ConflictedFile read;
    char part = '>'; // The last marker.
    for (int number = 1; !lines.atEnd(); ++number) {
        const QByteArray line = lines.readLine();
        if (QByteArrayView("<|=>").contains(line.front()) && line.startsWith(QByteArray(7, line.front()))) {
            const QByteArray order = QByteArray(1, std::exchange(part, line.front())) + line.front();
            if (!QByteArrayView("><|=> <=").contains(order)) {
                return {};
            }
            if (part == '<') {
                read.conflicts.append({number, lastObjectIdIn(read.ours)});
            }
        } else if (part == '>') {
            read.ours += line;
            read.theirs += line;
        } else if (part != '|') {
            (part == '<' ? read.ours : read.theirs) += line;
            (part == '<' ? read.conflicts.back().ours : read.conflicts.back().theirs) += line;
        }
    }
    return part == '>' ? read : ConflictedFile();
}

} // namespace fw
