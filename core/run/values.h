#pragma once

#include "core/run/profile.h"

#include <framewalk/scene.h>

namespace fw {

/// Like `==`, but a NaN equals a NaN, so that a field that holds one does not seem to change on every call.
[[nodiscard]] bool sameValue(const Value& left, const Value& right);
[[nodiscard]] bool sameFields(const Fields& left, const Fields& right);

/// All properties of a component but its code and rules: those in `changed`, else as authored, else the defaults.
[[nodiscard]] Fields propertiesOf(const Profile& profile, const ComponentData& authored, const Fields& changed = {});

/// An object's name for display. The root of a spawn also gets the number from its id, as in `Coin#3`.
[[nodiscard]] std::string displayName(const ObjectId& id, const std::string& name);

} // namespace fw
