#include "core/debug/history/history.h"

#include <algorithm>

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

std::vector<Serial> History::findAll(const std::vector<ObjectId>& ids) const {
    std::vector<Serial> found;
    for (const ObjectId& id : ids) {
        if (const Serial serial = find(id); serial != noObject) {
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

const Problem* History::problemAt(Seq first) const {
    const auto found = std::ranges::lower_bound(problems_, first, {}, &Problem::seq);
    return found != problems_.end() && found->seq == first ? &*found : nullptr;
}

std::vector<Problem> History::errors() const {
    std::vector<Problem> found;
    std::ranges::copy_if(problems_, std::back_inserter(found),
                         [](const Problem& it) { return it.message.severity == Severity::Error; });
    return found;
}

const Scene* History::sceneIn(FrameNumber number) const {
    const auto later = scenes_.upper_bound(number);
    return later == scenes_.begin() ? nullptr : std::prev(later)->second.get();
}

FrameNumber History::firstFrameWithin(std::size_t budgetBytes) const {
    std::size_t index = 0;
    for (std::size_t left = bytes_; left > budgetBytes && index + 1 < frames_.size(); ++index) {
        left -= frames_[index].bytes;
    }
    return numbers_[index];
}

std::vector<Serial> History::dropFramesBefore(FrameNumber number) {
    std::vector<Serial> forgotten;
    number = std::min(number, lastFrame());
    while (firstFrame() < number) {
        dropFirstFrame(number, forgotten);
    }
    while (!messages_.empty() && messages_.front() < frames_.front().first) {
        messages_.pop_front();
    }
    return forgotten;
}

void History::dropFirstFrame(FrameNumber keptFrom, std::vector<Serial>& forgotten) {
    const FrameLog& log = frames_.front();
    for (const Change& change : log.changes) {
        if (std::holds_alternative<change::Of<Status>>(change.what) && objects_[change.object]) {
            auto& lifetime = objects_[change.object]->lifetime;
            const auto kept = std::partition_point(lifetime.begin(), lifetime.end(),
                                                   [&](const LifeInterval& it) { return it.from.frame < keptFrom; });
            lifetime.erase(lifetime.begin(), kept == lifetime.begin() ? kept : kept - 1);
        }
    }
    for (const Serial serial : log.ended) {
        if (find(info(serial).id) == serial) {
            serials_.erase(info(serial).id);
        }
        objects_[serial].reset();
        present_.forget(serial);
        forgotten.push_back(serial);
    }
    bytes_ -= log.bytes;
    frames_.pop_front();
    numbers_.pop_front();
}

} // namespace fw
