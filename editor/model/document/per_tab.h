#pragma once

#include "editor/model/document/scene_document.h"

#include <map>
#include <optional>

namespace fw {

/// Lets a panel keep some state for each tab, for as long as `owner` lives.
///
/// `take` is asked on `aboutToBeReplaced`, so call this ahead of a connection that clears the state. `restore` is
/// called on `replaced`, with none for a scene that has not been shown before. A reload gives back what was taken.
template <class State>
void keepPerTab(const SceneDocument& document, const QObject& owner, std::function<State()> take,
                std::function<void(std::optional<State>)> restore) {
    const auto kept = std::make_shared<std::map<TabId, State>>();
    QObject::connect(&document, &SceneDocument::aboutToBeReplaced, &owner,
                     [kept, &document, take = std::move(take)] { kept->insert_or_assign(document.tab(), take()); });
    QObject::connect(&document, &SceneDocument::replaced, &owner, [kept, &document, restore = std::move(restore)] {
        auto found = kept->extract(document.tab());
        restore(found ? std::optional(std::move(found.mapped())) : std::nullopt);
    });
    QObject::connect(&document, &SceneDocument::tabClosed, &owner, [kept](TabId tab) { kept->erase(tab); });
}

} // namespace fw
