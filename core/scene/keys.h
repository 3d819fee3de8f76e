#pragma once

#include <span>
#include <string>
#include <string_view>

namespace fw {

/// A place on the keyboard, whatever the layout makes of it. Several keys may share a name.
struct Key {
    int code;              ///< Linux's, from `input-event-codes.h`.
    std::string_view name; ///< What a US keyboard has there, spelt as Qt does.
    std::string_view shifted{};
};

[[nodiscard]] std::span<const Key> keyboardKeys();

/// The name of the key that a person means by `text`: "Space" for "space", and "1" for "!". Empty if there is none.
[[nodiscard]] std::string_view keyNameFor(std::string_view text);

/// F5 to F11 control the run, and never reach it.
[[nodiscard]] bool isDebuggerKey(std::string_view name);

/// Why no keyboard gives a game that name; empty if one does.
[[nodiscard]] std::string whyNoSuchKey(std::string_view name);

} // namespace fw
