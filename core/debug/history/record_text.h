#pragma once

#include "core/base/value_text.h"
#include "core/run/records.h"

namespace fw {

class History;

/// As `Source::text`, but a script that is kept in the scene goes by its object's name: `Door[1]:4`.
[[nodiscard]] std::string sourceText(const Source& source, const History& history);

using NameOf = std::function<std::string_view(Serial)>;

/// `disable door`, `spawn Coin#1 under chest`, `send "open" to door`
[[nodiscard]] std::string requestText(const Profile& profile, const RequestRecord& request, const NameOf& name);
/// What a call was given, such as `"hit" = 3 from turret` or `slot 2`; nothing for most.
[[nodiscard]] std::string argumentText(const CallRecord& call, const NameOf& name);

} // namespace fw
