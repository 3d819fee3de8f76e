#include "editor/model/files/examples.h"

#include "core/base/replace_file.h"
#include "editor/model/base/qt_text.h"

#include <QDirIterator>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace fw {
namespace {

constexpr auto builtInFolder = ":/examples";

QByteArray contentOf(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QByteArray builtInFile(const QString& name) {
    return contentOf(QDir(builtInFolder).filePath(name));
}

} // namespace

std::vector<Example> builtInExamples() {
    std::vector<Example> examples;
    for (const auto& listed : QJsonDocument::fromJson(builtInFile("index.json")).array()) {
        const QJsonObject entry = listed.toObject();
        const QString file = entry["file"].toString();
        examples.push_back({file, entry["title"].toString(), entry["group"].toString(),
                            QJsonDocument::fromJson(builtInFile(file))["description"].toString()});
    }
    return examples;
}

Result<QString> unpackExamples(const QString& home) {
    QStringList names;
    for (QDirIterator files(builtInFolder, QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
        names.append(QDir(builtInFolder).relativeFilePath(files.next()));
    }
    QDir folder;
    const auto differs = [&](const QString& name) {
        return folder.exists(name) && contentOf(folder.filePath(name)) != builtInFile(name);
    };
    int number = 1;
    do {
        folder.setPath(QDir(home).filePath(QString::number(number++)));
    } while (std::any_of(names.begin(), names.end(), differs));

    names.removeIf([&](const QString& name) { return folder.exists(name); });
    for (const QString& name : names) {
        const QString path = folder.filePath(name);
        QDir().mkpath(QFileInfo(path).path());
        if (const auto written = replaceAtomically(pathOf(path), builtInFile(name).toStdString()); !written) {
            return written.error();
        }
    }
    return folder.path();
}

} // namespace fw
