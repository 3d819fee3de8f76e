#include "core/debug/playback/run_digest.h"

#include "core/debug/history/component_state.h"
#include "core/debug/history/moment.h"

#include <bit>
#include <cmath>

namespace fw {
namespace {

/// FNV-1a, over bytes in an order that is the same on every machine.
class Checksum {
public:
    Checksum() = default;
    explicit Checksum(std::uint64_t start) : sum_(start) {}

    [[nodiscard]] std::uint64_t value() const { return sum_; }

    void addInteger(std::uint64_t number) {
        for (unsigned shift = 0; shift < 64; shift += 8) {
            addByte(static_cast<std::uint8_t>(number >> shift));
        }
    }

    void add(double number) { addInteger(std::isnan(number) ? 1 : std::bit_cast<std::uint64_t>(number)); }

    void add(const std::string& text) {
        addInteger(text.size());
        for (const char letter : text) {
            addByte(static_cast<std::uint8_t>(letter));
        }
    }

    void add(const DVec3& vector) {
        for (int axis = 0; axis < 3; ++axis) {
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

    void add(const Value& value) {
        if (const auto large = value.largeInteger()) {
            addInteger(static_cast<std::uint64_t>(*large));
            return;
        }
        std::visit([this](const auto& held) { addHeld(held); }, value.data);
    }

private:
    void addByte(std::uint8_t byte) { sum_ = (sum_ ^ byte) * 0x100000001b3U; }

    void addHeld(bool flag) { addByte(flag ? 1 : 0); }
    void addHeld(double number) { add(number); }
    void addHeld(const std::string& text) { add(text); }
    void addHeld(const DVec3& vector) { add(vector); }
    void addHeld(const DVec4& rect) {
        add(DVec3(rect));
        add(rect.w);
    }
    void addHeld(const Color& color) { add(color.hex()); }
    void addHeld(const ObjectRef& object) { add(object.id); }
    void addHeld(const PrefabRef& prefab) { add(prefab.name); }
    void addHeld(const FilePath& file) { add(file.path); }
    void addHeld(const Opaque& opaque) { add(opaque.text); }
    void addHeld(const Fields& fields) { add(fields); }
    void addHeld(const ValueList& list) {
        addInteger(list.size());
        for (const Value& item : list) {
            add(item);
        }
    }
    // No run changes these.
    void addHeld(std::monostate /*nothing*/) {}
    void addHeld(const CallbackSet& /*callbacks*/) {}
    void addHeld(const RuleList& /*rules*/) {}

    std::uint64_t sum_ = 0xcbf29ce484222325U;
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
    for (std::size_t index = 0; index < object.components.size(); ++index) {
        const ComponentState& component = object.component(index);
        if (component.removed || component.failed || !component.changed.empty() || !component.fields.empty()) {
            sum.addInteger(index * 4 + (component.removed ? 2 : 0) + (component.failed ? 1 : 0));
            sum.add(component.changed);
            sum.add(component.fields);
        }
    }
}

std::uint64_t checksumOfState(const RunSetup& setup, const History& history, const WorldState& state,
                              FrameNumber frame) {
    Checksum sum(setup.digest.logChecksums.at(static_cast<std::size_t>(frame)));
    sum.addInteger(history.frame(frame).end);
    for (Serial serial = 1; serial <= history.lastSerial(); ++serial) {
        if (state.object(serial).alive()) {
            addObjectState(sum, history, state, serial);
        }
    }
    return sum.value();
}

void addLog(RunDigest& digest, const History& history) {
    const auto frame = static_cast<std::size_t>(history.lastFrame());
    digest.logChecksums.resize(frame);
    Checksum sum = frame > 0 ? Checksum(digest.logChecksums.back()) : Checksum();
    for (const Marker& marker : history.frame(history.lastFrame()).markers) {
        if (const auto record = marker.kind == Marker::Kind::Log ? history.record(marker.record) : std::nullopt) {
            sum.add(std::get<MessageRecord>(record->what).text);
        }
    }
    digest.logChecksums.push_back(sum.value());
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
