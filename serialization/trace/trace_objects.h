#pragma once

#include "core/run/observer.h"
#include "serialization/trace/field_reader.h"

#include <deque>
#include <unordered_map>

namespace fw {

/// The objects that a trace has named so far. It gives each id a serial, and turns the lines that describe an object
/// or list its changed values into events.
class TraceObjects {
public:
    enum class Stage : std::uint8_t { Named, Requested, Alive, Destroyed };

    struct Known {
        Introduction introduction;
        Stage stage = Stage::Named;
        bool combined = true;
        bool marked = false;
        Serial parent = noObject; ///< That its spawn asked for.
        Transform transform{};
        std::vector<note::ComponentValues> components{};
        int earlierUses = 0; ///< Of its id.
        bool lostItsId = false;
    };

    TraceObjects(FieldReader& read, Observer& observer) : read_(read), observer_(observer) {}

    /// Of an empty id, `noObject`. If `anew`, an id whose object was destroyed names another one.
    Serial serialOf(std::string_view id, bool anew = false);
    [[nodiscard]] Known& operator[](Serial serial) { return objects_[serial]; }
    /// None, with a warning, for an index that is both high and not declared.
    std::optional<std::uint16_t> componentIndex(Serial serial, const JsonNode& field);

    void readObject(const JsonNode& line);
    /// `before` and `by` are as for `Observer::moved`.
    void readValues(const JsonNode& line, Serial serial, Seq before, Seq by);
    /// Of an `object` line, or of one of a prefab's objects.
    [[nodiscard]] SceneObject definitionFrom(const JsonNode& node);

private:
    /// False if `values` has no part of a transform.
    bool readTransform(const JsonNode& values, Transform& transform);
    void readComponentValues(const JsonNode& line, Serial serial, Seq before, Seq by);
    /// Spares a copy of all fields for a line that only gives some of them new values. False for any other line.
    bool readFieldChanges(const JsonNode& line, Serial serial, note::ComponentValues& values, Seq before);

    FieldReader& read_;
    Observer& observer_;
    std::deque<Known> objects_ = std::deque<Known>(1);     ///< By serial.
    std::unordered_map<std::string_view, Serial> serials_; ///< The keys point into `objects_` and `earlierIds_`.
    std::deque<std::string> earlierIds_;
    Serial lastNamed_ = noObject;
};

} // namespace fw
