#pragma once

#include "core/run/records.h"

namespace fw {

/// The way to a value, by the names under which it is shown: `stats`, `hp`; `bag`, `[2]`; `position`, `x`.
using ValuePath = std::vector<std::string>;

/// One value of an object: a part of its transform, a property or a field, or something inside one.
struct ValueAddress {
    /// For a `Module`, `object` is its name and the path is one in `LineState::modules`. With neither, it stands for
    /// the state of all modules, and has no writes.
    enum class Kind : std::uint8_t { Transform, Property, Field, Module };

    ObjectId object;
    Kind kind = Kind::Transform;
    std::uint16_t component = 0; ///< Of a property or a field.
    ValuePath path;              ///< Never empty.

    bool operator==(const ValueAddress&) const = default;
};

/// `stats.hp`, `bag[2]`
[[nodiscard]] std::string valuePathText(const ValuePath& path);
/// The reverse. None if the text is no path.
[[nodiscard]] std::optional<ValuePath> parsePath(std::string_view text);
/// The step to a list's item, which counts from 1.
[[nodiscard]] std::string itemStep(std::int64_t number);
[[nodiscard]] std::optional<std::int64_t> itemNumber(std::string_view step);

/// What is inside a table, a list or a vector. Empty if there is nothing at that place, and none if the value was cut
/// short so that it does not tell.
[[nodiscard]] std::optional<Value> valueAt(const Value& whole, std::span<const std::string> path);
/// It is a table that is shown only by a description, or it holds one.
[[nodiscard]] bool isPartial(const Value& value);

/// Empty unless that is `position`, `rotation` or `scale`.
[[nodiscard]] Value transformPart(const Transform& transform, std::string_view name);

} // namespace fw
