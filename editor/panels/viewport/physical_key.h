#pragma once

#include <string_view>

class QKeyEvent;

namespace fw::gfx {

/// The name of the key by its place, whatever the layout and the modifiers. Empty if it has none.
[[nodiscard]] std::string_view physicalKeyName(const QKeyEvent& event);

} // namespace fw::gfx
