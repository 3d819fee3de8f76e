#include "core/debug/playback/run_digest.h"

#include "core/base/fnv_hash.h"
#include "core/debug/history/component_state.h"
#include "core/debug/history/moment.h"

#include <bit>
#include <cmath>

namespace fw {
namespace {

/// Hashes values in a form that is the same on every machine.
struct Checksum : FnvHash {
    void add(const Value& held) {
        if (const auto large = held.largeInteger()) {
            addInteger(static_cast<std::uint64_t>(*large));
            return;
        }
        std::visit([this](const auto& alternative) { add(alternative); }, held.data);
    }

    void add(bool flag) { addByte(flag ? 1 : 0); }
    void add(double number) { addInteger(std::isnan(number) ? 1 : std::bit_cast<std::uint64_t>(number)); }
    void add(const Color& color) { add(color.hex()); }
    void add(const ObjectRef& object) { add(object.id); }
    void add(const PrefabRef& prefab) { add(prefab.name); }
    void add(const FilePath& file) { add(file.path); }
    void add(const Opaque& opaque) { add(opaque.text); }

    void add(const std::string& text) {
        addInteger(text.size());
        addBytes(text);
    }

    template <int Length>
    void add(const glm::vec<Length, double>& vector) {
        for (int axis = 0; axis < Length; ++axis) {
            add(vector[axis]);
        }
    }

    void add(const Fields& fields) {
        addInteger(fields.size());
        for (const Field& field : fields) {
            add(field.name);
            add(field.value);
        }
    }

    void add(const ValueList& list) {
        addInteger(list.size());
        for (const Value& item : list) {
            add(item);
        }
    }

    // No run changes these.
    void add(std::monostate /*nothing*/) {}
    void add(const CallbackSet& /*callbacks*/) {}
    void add(const RuleList& /*rules*/) {}
};

void addObjectState(Checksum& sum, const History& history, const WorldState& state, Serial serial) {
    const ObjectState& object = state.object(serial);
    sum.add(history.info(serial).id);
    sum.add(history.info(object.parent).id);
    sum.addInteger(object.status.ownFlag ? 1 : 0);
    const Transform& transform = state.transform(serial);
    for (const Vec3& part : {transform.position, transform.rotation, transform.scale}) {
        sum.add(DVec3(part));
    }
    for (std::size_t index = 0; index < std::max(object.components.size(), object.fields.size()); ++index) {
        const ComponentState& component = object.component(index);
        if (component.removed || component.failed || !component.changed.empty() || !object.fieldsOf(index).empty()) {
            sum.addInteger(index * 4 + (component.removed ? 2 : 0) + (component.failed ? 1 : 0));
            sum.add(component.changed);
            sum.add(object.fieldsOf(index));
        }
    }
}

std::uint64_t checksumOfState(const RunSetup& setup, const History& history, const WorldState& state,
                              FrameNumber frame) {
    Checksum sum{{setup.digest.logChecksums.at(static_cast<std::size_t>(frame))}};
    sum.addInteger(history.frame(frame).end);
    for (Serial serial = 1; serial <= history.lastSerial(); ++serial) {
        if (state.object(serial).alive()) {
            addObjectState(sum, history, state, serial);
        }
    }
    return sum.value;
}

void addLog(RunDigest& digest, const History& history) {
    const auto frame = static_cast<std::size_t>(history.lastFrame());
    if (frame < digest.logChecksums.size()) {
        return; // It is being replayed.
    }
    digest.frameEnds.push_back(history.frame(history.lastFrame()).end);
    Checksum sum = frame > 0 ? Checksum{{digest.logChecksums.back()}} : Checksum();
    for (const Marker& marker : history.frame(history.lastFrame()).markers) {
        if (const auto record = marker.kind == Marker::Kind::Log ? history.record(marker.record) : std::nullopt) {
            sum.add(std::get<MessageRecord>(record->what).text);
        }
    }
    digest.logChecksums.push_back(sum.value);
}

void addGivenFiles(RunDigest& digest, const History& history) {
    for (const Change& change : history.frame(history.lastFrame()).changes) {
        const auto* component = std::get_if<change::Component>(&change.what);
        if (component == nullptr || !component->to) {
            continue;
        }
        for (const Field& property : component->to->changed) {
            if (const auto* file = property.value.as<FilePath>()) {
                const std::string& type = authoredComponent(history.info(change.object), component->index).type;
                digest.givenFiles.insert({type, property.name, file->path});
            }
        }
    }
}

} // namespace

void updateDigest(RunSetup& setup, const History& history, bool stopped) {
    addGivenFiles(setup.digest, history);
    addLog(setup.digest, history);
    const FrameNumber frame = history.lastFrame();
    const auto saved = setup.savedChecksums.lower_bound(frame);
    if (saved != setup.savedChecksums.end() && !setup.digest.differsByFrame &&
        (saved->first == frame ? saved->second != checksumOf(setup, history, frame) : stopped)) {
        setup.digest.differsByFrame = frame;
    }
}

std::uint64_t checksumOf(const RunSetup& setup, const History& history, FrameNumber frame) {
    if (frame == history.lastFrame()) {
        return checksumOfState(setup, history, history.present(), frame);
    }
    Moment moment(history);
    moment.seek(history.endOf(frame));
    return checksumOfState(setup, history, moment.state(), frame);
}

} // namespace fw
