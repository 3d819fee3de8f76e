#include "editor/model/document/fresh_ids.h"

#include "editor/model/base/qt_text.h"
#include "editor/model/document/document_references.h"

#include <QRandomGenerator>
#include <QRegularExpression>

namespace fw {
namespace {

constexpr std::string_view idLetters = "0123456789bcdfghjkmnpqrstvwxz"; // No vowels, so that they spell no word.
constexpr qsizetype randomIdLetters = 5;

/// Its words in lower case, each followed by a hyphen. It leaves out numbers, since a copy's name gets another, and the
/// random part of an id that stands in for a name.
std::string idStem(std::string_view name) {
    constexpr qsizetype longest = 24;
    static const QRegularExpression gap(R"([^\p{L}\p{M}\p{N}]+)");
    static const QRegularExpression needless(
        QStringLiteral("^([0-9]+|[%1]{%2})$").arg(toQString(idLetters)).arg(randomIdLetters));
    QString stem;
    for (const QString& word : toQString(name).toLower().split(gap, Qt::SkipEmptyParts)) {
        if (stem.size() + word.size() <= longest && !word.contains(needless)) {
            stem += word + '-';
        }
    }
    return stem.isEmpty() ? "object-" : stem.toStdString();
}

} // namespace

ObjectId FreshIds::next(std::string_view name) {
    const std::string stem = idStem(name);
    ObjectId id;
    do {
        id = stem;
        for (qsizetype count = 0; count < randomIdLetters; ++count) {
            id += idLetters[QRandomGenerator::global()->bounded(static_cast<quint32>(idLetters.size()))];
        }
    } while (!isFreeId(document_, id) || !given_.insert(id).second);
    return id;
}

ObjectId freshId(const SceneDocument& document, std::string_view name) {
    return FreshIds(document).next(name);
}

} // namespace fw
