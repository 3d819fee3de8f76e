#pragma once

#include "core/world/trace.h"

namespace fw {

/// On one line, as a user would write it: `3`, `"open"`, `(0, 1, 0)`, `{hp = 3}`.
[[nodiscard]] std::string valueText(const Value& value);
/// With `nameOf(id)` for each object in it.
[[nodiscard]] std::string valueText(const Value& value, const std::function<std::string(const ObjectId&)>& nameOf);

class History;

/// As `Source::text`, but a script that is kept in the scene goes by its object's name: `Door[1]:4`.
[[nodiscard]] std::string sourceText(const Source& source, const History& history);

using NameOf = std::function<std::string_view(Serial)>;

/// `disable door`, `spawn Coin#1 under chest`, `send "open" to door`
[[nodiscard]] std::string requestText(const RequestRecord& request, const NameOf& name);
/// What a call was given, such as `"hit" = 3 from turret` or `slot 2`; nothing for most.
[[nodiscard]] std::string argumentText(const CallRecord& call, const NameOf& name);

} // namespace fw
