#include "editor/model/document/scene_tabs.h"

#include "core/base/real_path.h"

#include <algorithm>

namespace fw {

SceneTabs::SceneTabs(SceneDocument& front) : front_(front), order_{&front} {
    follow(front);
}

void SceneTabs::follow(SceneDocument& document) {
    const auto tellOfEdit = [this, &document] { emit edited(document.tab()); };
    connect(&document, &SceneDocument::historyChanged, this, tellOfEdit);
    connect(&document, &SceneDocument::fileStateChanged, this, tellOfEdit);
    connect(&document, &SceneDocument::fileStateChanged, this, &SceneTabs::changed);
}

std::vector<TabId> SceneTabs::ids() const {
    std::vector<TabId> ids(order_.size());
    std::transform(order_.begin(), order_.end(), ids.begin(), std::mem_fn(&SceneDocument::tab));
    return ids;
}

int SceneTabs::indexOf(TabId tab) const {
    return static_cast<int>(std::ranges::find(order_, tab, &SceneDocument::tab) - order_.begin());
}

SceneDocument* SceneTabs::find(TabId tab) const {
    const auto found = std::ranges::find(order_, tab, &SceneDocument::tab);
    return found != order_.end() ? *found : nullptr;
}

SceneDocument* SceneTabs::find(const std::filesystem::path& file) const {
    const auto real = realPath(file);
    const auto found = std::ranges::find_if(order_, [&](const SceneDocument* document) {
        std::error_code missing;
        return !document->path().empty() &&
               (realPath(document->path()) == real || std::filesystem::equivalent(document->path(), file, missing));
    });
    return found != order_.end() ? *found : nullptr;
}

std::vector<const SceneDocument*> SceneTabs::unsavedInBackground() const {
    std::vector<const SceneDocument*> unsaved;
    for (const auto& document : parked_) {
        if (document->isModified() && !document->path().empty()) {
            unsaved.push_back(document.get());
        }
    }
    return unsaved;
}

bool SceneTabs::frontIsSpare() const {
    return front_.tab() == spare_ && front_.path().empty() && !front_.isModified() && front_.undoStack().count() == 0;
}

void SceneTabs::open(std::unique_ptr<SceneContent> content, std::filesystem::path path, QString name) {
    if (frontIsSpare()) {
        front_.replace(std::move(content), std::move(path), std::move(name));
    } else {
        show(openBehind(std::move(content), std::move(path), std::move(name)));
    }
    emit opened();
}

TabId SceneTabs::openBehind(std::unique_ptr<SceneContent> content, std::filesystem::path path, QString name) {
    SceneDocument& added = *parked_.emplace_back(std::make_unique<SceneDocument>(front_.registry()));
    added.replace(std::move(content), std::move(path), std::move(name));
    follow(added);
    order_.push_back(&added);
    emit changed();
    return added.tab();
}

void SceneTabs::open(Scene scene, QString name) {
    open(std::make_unique<SceneContent>(std::move(scene)), {}, std::move(name));
}

void SceneTabs::show(TabId tab) {
    SceneDocument* parked = find(tab);
    if (parked == nullptr || parked == &front_) {
        return;
    }
    front_.commitGesture();
    std::iter_swap(std::ranges::find(order_, &front_), std::ranges::find(order_, parked));
    front_.exchange(*parked);
}

void SceneTabs::close(TabId tab) {
    if (tab == front_.tab()) {
        const auto place = std::ranges::find(order_, &front_);
        show((*(place + 1 != order_.end() ? place + 1 : place - 1))->tab());
    }
    const SceneDocument* closing = find(tab);
    std::erase(order_, closing);
    std::erase_if(parked_, [&](const auto& parked) { return parked.get() == closing; });
    emit front_.tabClosed(tab);
    emit changed();
}

void SceneTabs::move(int from, int to) {
    SceneDocument* moved = order_.at(static_cast<std::size_t>(from));
    order_.erase(order_.begin() + from);
    order_.insert(order_.begin() + to, moved);
    emit changed();
}

} // namespace fw
