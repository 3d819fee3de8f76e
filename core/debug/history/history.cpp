#include "core/debug/history/history.h"

#include <algorithm>
#include <set>

namespace fw {

History::History() {
    idleFrame_.spans.emplace_back();
    objects_.emplace_back();
}

std::optional<std::size_t> History::indexOf(FrameNumber number) const {
    if (!keeps(number)) {
        return std::nullopt;
    }
    if (const auto guess = static_cast<std::size_t>(number - firstFrame());
        guess < numbers_.size() && numbers_[guess] == number) {
        return guess;
    }
    const auto found = std::lower_bound(numbers_.begin(), numbers_.end(), number);
    return *found == number ? std::optional(static_cast<std::size_t>(found - numbers_.begin())) : std::nullopt;
}

const FrameLog& History::frame(FrameNumber number) const {
    const auto index = indexOf(number);
    return index ? frames_[*index] : idleFrame_;
}

const PhaseSpan& History::span(Position position) const {
    const auto& spans = frame(position.frame).spans;
    return spans[std::min<std::size_t>(position.span, spans.size() - 1)];
}

std::optional<FrameNumber> History::frameBeyond(FrameNumber number, Direction direction) const {
    if (direction == Direction::Forward) {
        // Where no frame is idle, there is no need to search.
        if (const auto guess = static_cast<std::size_t>(number + 1 - firstFrame());
            guess < numbers_.size() && numbers_[guess] == number + 1) {
            return number + 1;
        }
        const auto found = std::upper_bound(numbers_.begin(), numbers_.end(), number);
        return found == numbers_.end() ? std::nullopt : std::optional(*found);
    }
    const auto found = std::lower_bound(numbers_.begin(), numbers_.end(), number);
    return found == numbers_.begin() ? std::nullopt : std::optional(*(found - 1));
}

const ObjectInfo& History::info(Serial serial) const {
    static const ObjectInfo unknown;
    return serial < objects_.size() && objects_[serial] ? *objects_[serial] : unknown;
}

Serial History::find(std::string_view id) const {
    const auto found = serials_.find(id);
    return found == serials_.end() ? noObject : found->second;
}

Serial History::findIn(FrameNumber number, std::string_view id) const {
    Serial serial = find(id);
    const auto comesLater = [&](const ObjectInfo& it) {
        return it.lifetime.empty() || it.lifetime.front().from.frame > number;
    };
    while (comesLater(info(serial)) && !info(info(serial).predecessor).id.empty()) {
        serial = info(serial).predecessor;
    }
    return serial;
}

std::vector<Serial> History::findAll(const std::vector<ObjectId>& ids) const {
    std::vector<Serial> found;
    for (const ObjectId& id : ids) {
        for (Serial serial = find(id); !info(serial).id.empty(); serial = info(serial).predecessor) {
            found.push_back(serial);
        }
    }
    std::ranges::sort(found);
    return found;
}

bool History::hasComponent(Serial serial, ComponentRole role) const {
    const auto type = profile_->components.firstWith(role);
    const auto& origin = info(serial).origin;
    return type && origin && std::ranges::count(origin->components, typeName(type->index), &ComponentData::type) > 0;
}

std::vector<Problem> History::errors() const {
    std::vector<Problem> found;
    std::ranges::copy_if(problems(), std::back_inserter(found),
                         [](const Problem& it) { return it.message.severity == Severity::Error; });
    return found;
}

const Prefab* EnteredScene::findPrefab(std::string_view name) const {
    const Prefab* found = scene->findPrefab(name);
    for (auto other = earlier.begin(); found == nullptr && other != earlier.end(); ++other) {
        found = (*other)->findPrefab(name);
    }
    return found;
}

std::vector<const Prefab*> EnteredScene::prefabs() const {
    std::vector<const Prefab*> all;
    std::set<std::string_view> names;
    const auto add = [&](const std::shared_ptr<const Scene>& holder) {
        for (const Prefab& prefab : holder->prefabs) {
            if (names.insert(prefab.name).second) {
                all.push_back(&prefab);
            }
        }
    };
    add(scene);
    std::ranges::for_each(earlier, add);
    return all;
}

const EnteredScene* History::sceneAt(Position position) const {
    const auto later = std::ranges::upper_bound(scenes_, position, {}, &EnteredScene::from);
    return later == scenes_.begin() ? nullptr : &*std::prev(later);
}

const Scene* History::sceneIn(FrameNumber number) const {
    const EnteredScene* entered = sceneAt(endOf(number));
    return entered != nullptr ? entered->scene.get() : nullptr;
}

} // namespace fw
