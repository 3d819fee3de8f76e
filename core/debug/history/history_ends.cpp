// Changing where a history begins and ends: dropping old frames, taking back new ones, and going on from a keyframe.

#include "core/debug/history/component_state.h"
#include "core/debug/history/keyframe.h"

#include <algorithm>

namespace fw {
namespace {

/// Leaves only what an object with that status needs to be shown and explained from that frame on.
void forgetBefore(FrameNumber frame, const Status& status, ObjectInfo& info) {
    auto& lifetime = info.lifetime;
    const auto kept = std::ranges::partition_point(lifetime, [&](const auto& it) { return it.from.frame < frame; });
    lifetime.erase(lifetime.begin(), kept == lifetime.begin() ? kept : kept - 1);

    auto& requests = info.requests;
    const auto old = std::ranges::partition_point(requests, [&](const auto& it) { return it->frame < frame; });
    const auto isSpent = [&](const std::shared_ptr<const PendingRequest>& it) {
        return it->request.flag() && it->seq != status.request && it->seq != status.flagCause;
    };
    requests.erase(std::remove_if(requests.begin(), old, isSpent), old);
    std::erase_if(info.suspensions, [&](const Suspension& it) { return it.until && it.until->frame < frame; });
}

void takeBackSuspensions(FrameNumber lastFrame, ObjectInfo& info) {
    std::erase_if(info.suspensions, [&](const Suspension& it) { return it.from.frame > lastFrame; });
    for (Suspension& suspension : info.suspensions) {
        if (suspension.until && suspension.until->frame > lastFrame) {
            suspension = {suspension.what, suspension.from};
        }
    }
}

std::size_t keptBytesOf(const Keyframe::Object& object) {
    std::size_t bytes = sizeof object + object.info.id.size() + object.info.name.size() +
                        object.info.lifetime.capacity() * sizeof(LifeInterval) +
                        object.state.fields.size() * sizeof(Fields);
    for (const Fields& fields : object.state.fields) {
        bytes += heapBytes(fields);
    }
    return bytes;
}

} // namespace

History::History(const Keyframe& keyframe) : History() {
    problems_ = keyframe.problems;
    profile_ = keyframe.profile;
    scenes_ = keyframe.scenes;
    hasTransforms_ = keyframe.hasTransforms;
    objects_.resize(keyframe.lastSerial + std::size_t{1});
    for (const Keyframe::Object& object : keyframe.objects) {
        present_.restore(object.serial, object.state, object.transform);
        if (object.serial != noObject) {
            objects_[object.serial] = std::make_unique<ObjectInfo>(object.info);
            serials_[objects_[object.serial]->id] = object.serial;
        }
    }
    for (const auto& request : keyframe.queue) {
        present_.apply({{}, request->request.object, change::Queue{request, true}}, Direction::Forward);
    }
}

Keyframe History::keyframe() const {
    Keyframe made{{}, {}, problems_, profile_, {}, lastSerial(), hasTransforms_};
    if (!scenes_.empty()) {
        made.scenes.push_back(scenes_.back());
    }
    made.objects.reserve(present_.aliveCount() + 1);
    made.objects.push_back({noObject, {}, present_.object(noObject), {}});
    for (Serial serial = 1; serial <= lastSerial(); ++serial) {
        const ObjectState& state = present_.object(serial);
        if (objects_[serial] && state.status.exists()) {
            auto& object = made.objects.emplace_back(
                Keyframe::Object{serial, *objects_[serial], state, present_.transform(serial)});
            forgetBefore(lastFrame() + 1, state.status, object.info);
            object.info.lifetime.shrink_to_fit();
            object.info.requests.shrink_to_fit();
            made.bytes += keptBytesOf(object);
        }
    }
    for (const auto& [seq, request] : present_.queue()) {
        made.queue.push_back(request);
    }
    made.bytes += made.problems.all().size() * sizeof(Problem) * 2;
    return made;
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
        dropFirstFrame(forgotten);
    }
    while (!messages_.empty() && messages_.front() < frames_.front().first) {
        messages_.pop_front();
    }
    const auto kept =
        std::ranges::partition_point(scenes_, [&](const auto& it) { return it.from.frame < firstFrame(); });
    scenes_.erase(scenes_.begin(), kept == scenes_.begin() ? kept : kept - 1);
    return forgotten;
}

void History::dropFirstFrame(std::vector<Serial>& forgotten) {
    const FrameLog& log = frames_.front();
    // Newest first, so that each object is trimmed once, by the status with which it leaves the frame.
    std::vector<bool> trimmed(log.changes.empty() ? 0 : objects_.size());
    for (auto change = log.changes.rbegin(); change != log.changes.rend(); ++change) {
        const auto* status = std::get_if<change::Of<Status>>(&change->what);
        if (status != nullptr && objects_[change->object] && !trimmed[change->object]) {
            trimmed[change->object] = true;
            forgetBefore(firstFrame() + 1, status->to, *objects_[change->object]);
        }
    }
    for (const Serial serial : log.ended) {
        forgetObject(serial);
        forgotten.push_back(serial);
    }
    bytes_ -= log.bytes;
    frames_.pop_front();
    numbers_.pop_front();
}

void History::forgetObject(Serial serial) {
    if (find(info(serial).id) == serial) {
        serials_.erase(info(serial).id);
        if (const Serial earlier = info(serial).predecessor; !info(earlier).id.empty()) {
            serials_.emplace(info(earlier).id, earlier);
        }
    }
    objects_[serial].reset();
    present_.forget(serial);
}

void History::dropFramesAfter(FrameNumber number, const WorldState& state) {
    const Seq end = frame(number).end;
    while (lastFrame() > number) {
        takeBackLastFrame(end);
    }
    present_ = state;
    while (lastSerial() > frames_.back().lastSerial) {
        forgetObject(lastSerial());
        objects_.pop_back();
    }
    for (const std::unique_ptr<ObjectInfo>& object : objects_) {
        if (object) {
            std::erase_if(object->lifetime, [&](const LifeInterval& it) { return it.from.frame > number; });
            // A change of scene is asked for in one frame, and reaches the object in the next.
            std::erase_if(object->requests, [&](const auto& it) {
                return (it->request.request == RequestRole::LoadScene ? it->due.frame : it->frame) > number;
            });
            takeBackSuspensions(number, *object);
        }
    }
    while (!messages_.empty() && messages_.back() >= end) {
        messages_.pop_back();
    }
    std::erase_if(scenes_, [&](const EnteredScene& it) { return it.from.frame > number; });
}

/// The records from `end` on are about to go, so those that stay must not name them as effects.
void History::takeBackLastFrame(Seq end) {
    const FrameLog& log = frames_.back();
    std::set<std::size_t> causes; // The frames that hold them.
    const auto forgetEffectsOf = [&](Seq cause) {
        if (const auto index = cause < end ? indexHolding(cause) : std::nullopt;
            index && causes.insert(*index).second) {
            frames_[*index].effects.eraseFrom(end);
        }
    };
    for (const KeptNote& kept : log.notes) {
        if (const auto* repeat = std::get_if<note::HazardRepeated>(&kept.what)) {
            problems_.takeBack(*repeat);
        }
    }
    for (auto entry = log.entries.rbegin(); entry != log.entries.rend(); ++entry) {
        if (const auto message = log.wholeAs<MessageRecord>(*entry)) {
            forgetEffectsOf(message->cause);
            if (message->severity != Severity::Log) {
                problems_.takeBack(*record(entry->seq), info(message->object));
            }
        } else if (entry->kind != LogEntry::Kind::Run) {
            forgetEffectsOf(causeOf(*record(entry->seq)));
        }
    }
    bytes_ -= log.bytes;
    frames_.pop_back();
    numbers_.pop_back();
    --framesRecorded_;
}

} // namespace fw
