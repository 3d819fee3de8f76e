#include "tests/support/test_world.h"

#include "core/base/text.h"

namespace fw::test {

TestWorld::TestWorld(const Scene& scene, WorldOptions options, Registry registry) : registry_(std::move(registry)) {
    options.observer = this;
    options.onMessage = [this](const Message& message) { messages_.push_back(message); };
    auto created = World::create(scene, registry_, std::move(options));
    if (!created) {
        throw std::runtime_error(created.error().text());
    }
    world_ = std::move(*created);
}

void TestWorld::runTo(FrameNumber frame, Phase phase) {
    while (std::pair(world_->frame(), world_->phase()) < std::pair(frame, phase) && !world_->stopReason()) {
        world_->stepPhase();
    }
}

void TestWorld::stepFrameCallByCall() {
    for (const FrameNumber frame = world_->frame(); world_->frame() == frame && !world_->stopReason();) {
        world_->stepCall();
    }
}

void TestWorld::note(Note note) {
    repeatedHazards_ += std::holds_alternative<note::HazardRepeated>(note.what) ? 1 : 0;
}

Lines TestWorld::codes() const {
    Lines found;
    for (const Message& message : messages_) {
        if (message.severity != Severity::Log) {
            found.push_back(message.code);
        }
    }
    return found;
}

std::string TestWorld::callLine(const Record& record) const {
    const auto& call = std::get<CallRecord>(record.what);
    std::string line =
        std::to_string(record.frame) + " " + profile_->nameOf(call.callback) + " " + idOf(call.site.object);
    line += call.site.component > 0 ? ":" + std::to_string(call.site.component) : "";
    for (const std::string& detail : {call.event, call.slot >= 0 ? std::to_string(call.slot) : "", call.key,
                                      std::string(call.mouse ? nameOf(call.mouse->button) : ""), idOf(call.other),
                                      idOf(call.camera), std::string(call.enabled ? "" : "off")}) {
        line += detail.empty() ? "" : " " + detail;
    }
    return line;
}

Lines TestWorld::calls(std::string_view type) const {
    Lines lines;
    for (const Record& record : records_) {
        const auto* call = std::get_if<CallRecord>(&record.what);
        if (call != nullptr && (type.empty() || registry_.types().at(call->site.type).name == type)) {
            lines.push_back(callLine(record));
        }
    }
    return lines;
}

Lines TestWorld::trace() const {
    Lines lines;
    for (const Record& record : records_) {
        std::string line = std::to_string(record.seq) + " " + profile_->nameOf(record.phase) + " ";
        if (const auto* call = std::get_if<CallRecord>(&record.what)) {
            line += callLine(record) + " in " + std::to_string(call->inside);
        } else if (const auto* request = std::get_if<RequestRecord>(&record.what)) {
            line +=
                profile_->nameOf(request->request) + " " + idOf(request->object) + " by " + std::to_string(request->by);
        } else if (const auto* change = std::get_if<TransitionRecord>(&record.what)) {
            line += profile_->nameOf(change->transition) + " " + idOf(change->object) + " for " +
                    std::to_string(change->cause);
        } else {
            line += std::get<MessageRecord>(record.what).text;
        }
        lines.push_back(std::move(line));
    }
    return lines;
}

Lines TestWorld::state() const {
    return stateLines(*world_);
}

Lines stateLines(const World& world) {
    Lines lines;
    for (const ObjectHandle handle : world.objects()) {
        std::string line = world.idOf(handle) + " under " + world.idOf(world.parentOf(handle)) +
                           (world.isSelfEnabled(handle) ? " own" : "") + (world.isEnabled(handle) ? " enabled" : "") +
                           (world.isMarked(handle) ? " marked" : "");
        const Transform& transform = world.find(handle)->transform();
        for (const Vec3 vector : {transform.position, transform.rotation, transform.scale}) {
            line += " " + numberText(vector.x) + "," + numberText(vector.y) + "," + numberText(vector.z);
        }
        lines.push_back(std::move(line));
    }
    return lines;
}

} // namespace fw::test
