#pragma once

#include "core/base/value_text.h"
#include "core/run/records.h"

namespace fw {

class History;
struct ComponentData;

/// Its type, with its id, else a script's file name, else a script's index: `Spin`, `Script npc.lua`, `Script [1]`.
[[nodiscard]] std::string componentText(const ComponentData& authored, std::size_t index);
/// The same, with the index added if another of the object's components would read alike: `Spin [2]`.
[[nodiscard]] std::string componentText(std::span<const ComponentData> components, std::size_t index);
[[nodiscard]] std::string componentText(const History& history, Serial object, std::size_t index);
/// For a call, which may tell a type where the source did not describe the object. Empty if neither does.
[[nodiscard]] std::string componentText(const History& history, CallSite site);

/// As `Source::text`, but a script that is kept in the scene goes by its object's name: `Door[1]:4`.
/// That is the object which had the id in that frame, or else in the last.
[[nodiscard]] std::string sourceText(const Source& source, const History& history,
                                     std::optional<FrameNumber> frame = {});

using NameOf = std::function<std::string_view(Serial)>;

/// `disable door`, `spawn Coin#1 under chest`, `send "open" to door`
[[nodiscard]] std::string requestText(const Profile& profile, const RequestRecord& request, const NameOf& name,
                                      Digits digits = Digits::Rounded);
/// What a call was given, such as `"hit" = 3 from turret` or `slot 2`; nothing for most.
[[nodiscard]] std::string argumentText(const CallRecord& call, const NameOf& name, Digits digits = Digits::Rounded);

} // namespace fw
