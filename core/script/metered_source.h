#pragma once

#include <cstdint>
#include <set>
#include <string>

namespace fw::lua {

/// How many steps a metered script takes between two calls of its `refuel` function.
inline constexpr int stepsPerRefuel = 256;

/// Counting in a local saves an instruction each time, but Lua allows a function just 200 locals.
enum class Counting : std::uint8_t { InALocal, WithoutLocals };

struct MeteredSource {
    std::string text;
    bool usesFuel = false;          ///< False for a script that can neither loop nor call a function of its own.
    std::set<std::string> locals{}; ///< Those that it adds, but for a `_` that lasts for no whole line.
};

/// Rewrites valid Lua so that it counts its own steps, on the same lines.
///
/// The result is a chunk that takes a function `refuel` and returns the script's top level as a function of its
/// environment and its `...`, with the fuel as its first upvalue. Every loop body, `goto` and function that the script
/// can call begins by paying for its length. Once the fuel is below zero it passes that to `refuel`, which returns the
/// new amount. A function that is starting passes its `...` too. While `refuel` raises errors no loop can turn and no
/// function can start, whatever catches them.
///
/// Lua's own count hook would do too, but it makes every instruction of every script about twice as slow.
[[nodiscard]] MeteredSource meteredSource(std::string_view source, Counting counting);

} // namespace fw::lua
