#pragma once

#include "core/run/notes.h"
#include "core/run/transform_parts.h"
#include "core/world/catalog.h"
#include "core/world/write_rings.h"

namespace fw::runtime {

/// When a value was written, and by whom. It needs neither the writer nor the history to be there still.
struct WriteStamp {
    enum class By : std::uint8_t { Engine, TopLevel, Callback, Task };

    std::uint64_t order = 0;
    Seq before = 0;
    const Source* source = nullptr;
    Identity writer;
    std::uint32_t frame = 0;
    std::uint32_t span = 0;
    std::uint16_t component = 0;
    Phase phase = Phase::Load;
    By by = By::Engine;
    Callback callback = Callback::Init;
};

/// A `ValueWrite` whose writer is yet to be spelt out.
struct FoundWrite {
    WriteStamp stamp;
    ValuePath path;
    std::optional<Value> from;
    std::optional<Value> to;
    ValuePath through{};
};

/// The last writes of each transform, property and plugin's field. The script system keeps those of `self`.
///
/// It is part of the world, so a checkpoint holds it too: a write of an hour ago is found without a replay of that
/// hour.
class WriteLog {
public:
    explicit WriteLog(const Catalog& catalog) : catalog_(catalog) {}

    /// Forgets the slot's last object. `origin` must outlive the log.
    void introduce(Slot slot, Identity identity, const SceneObject& origin);

    template <class Stamp>
    void moved(Slot slot, const Transform& from, const Transform& to, TransformParts written, Stamp stamp) {
        const auto add = [&](std::size_t index, TransformParts parts, Vec3 Transform::*part) {
            if ((written & parts) != 0) {
                Entry<Vec3>& entry = moves_.push(objects_[slot].transform[index]);
                stamp(entry.stamp);
                entry.from = from.*part;
                entry.to = to.*part;
            }
        };
        add(0, positionParts, &Transform::position);
        add(1, rotationParts, &Transform::rotation);
        add(2, scaleParts, &Transform::scale);
    }
    /// C++ writes a member unseen, so what differs from the last look counts as written, and so does `property`.
    void lookedAt(Slot slot, const WriteStamp& stamp, const ComponentType& type, const ComponentData& authored,
                  const note::ComponentValues& values, std::string_view property);

    /// For anything but a script's field. None if the object has no such component.
    [[nodiscard]] std::optional<ValueWrites> writesOf(const Object& object, const ComponentData* authored,
                                                      const ValueAddress& value) const;
    /// Orders the writes, keeps the newest, and names their writers.
    [[nodiscard]] ValueWrites answer(const ValuePath& path, Value now, std::vector<FoundWrite> found) const;

private:
    template <class Held>
    struct Entry {
        WriteStamp stamp;
        Held from{};
        Held to{};
    };
    using Ring = std::uint32_t;

    struct ComponentLog {
        Fields changed; ///< As at the last look, like `fields`.
        Fields fields;
        std::map<std::pair<ValueAddress::Kind, std::string>, Ring> rings;
    };
    struct ObjectLog {
        std::array<Ring, 3> transform{};
        std::unique_ptr<std::map<std::uint16_t, ComponentLog>> components;
    };

    [[nodiscard]] ValueWrite describe(FoundWrite found) const;

    const Catalog& catalog_;
    std::vector<ObjectLog> objects_;                         ///< By slot.
    std::array<std::vector<const SceneObject*>, 2> origins_; ///< By `Identity::origin`: loaded, then spawned.
    WriteRings<Entry<Vec3>> moves_;
    WriteRings<Entry<Value>> values_;
};

} // namespace fw::runtime
