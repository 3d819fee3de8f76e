#include "editor/panels/tree/tree_query.h"

#include "core/base/text.h"
#include "editor/model/base/qt_text.h"

#include <algorithm>

namespace fw {
namespace {

bool isAscii(std::string_view text) {
    return std::ranges::all_of(text, [](char letter) { return static_cast<unsigned char>(letter) < 0x80; });
}

std::string foldCase(const QString& text) {
    return text.normalized(QString::NormalizationForm_C).toCaseFolded().toStdString();
}

/// Where `folded` first stands in `text`, or `npos`. Most names are ASCII, and are searched in place.
std::size_t findFolded(std::string_view text, std::string_view folded) {
    return isAscii(text) ? findIgnoringCase(text, folded) : foldCase(toQString(text)).find(folded);
}

Traits traitsStartingWith(const QString& start) {
    Traits traits;
    for (std::size_t index = 0; index < traitNames.size(); ++index) {
        traits.set(static_cast<Trait>(index), QString(traitNames.at(index)).startsWith(start, Qt::CaseInsensitive));
    }
    return traits;
}

} // namespace

TreeQuery::TreeQuery(const QString& text) {
    for (const QString& word : text.simplified().split(' ', Qt::SkipEmptyParts)) {
        const QString key = word.contains(':') ? word.section(':', 0, 0).toLower() : QString();
        if (key == "t" || key == "type") {
            types_.push_back(foldCase(word.section(':', 1)));
        } else if (key == "tag") {
            tags_.push_back(foldCase(word.section(':', 1)));
        } else if (key == "is") {
            traits_.push_back(traitsStartingWith(word.section(':', 1)));
        } else {
            words_.push_back({word.toStdString(), foldCase(word)});
        }
    }
}

bool TreeQuery::matches(std::string_view id, std::string_view name, const SceneObject* object, Traits traits) const {
    traits.set(Trait::Persistent, object != nullptr && object->persistent);
    const auto hasTrait = [&](Traits wanted) { return traits.sharesAny(wanted); };
    const auto hasWord = [&](const Word& word) {
        return findFolded(name, word.folded) != std::string_view::npos || id == word.typed;
    };
    const auto hasType = [&](const std::string& type) {
        return object != nullptr && std::ranges::any_of(object->components, [&](const ComponentData& component) {
                   return findFolded(component.type, type) == 0;
               });
    };
    const auto hasTag = [&](const std::string& start) {
        return object != nullptr &&
               std::ranges::any_of(object->tags, [&](const std::string& tag) { return findFolded(tag, start) == 0; });
    };
    return std::ranges::all_of(traits_, hasTrait) && std::ranges::all_of(words_, hasWord) &&
           std::ranges::all_of(types_, hasType) && std::ranges::all_of(tags_, hasTag);
}

} // namespace fw
