#pragma once

#include <cstdint>
#include <string>

namespace fw::lua {

/// A line of a compiled script. Line 0 means unknown.
struct ScriptLine {
    std::string script;
    int line = 0;

    /// `door.lua:3: `, as Lua begins an error's text.
    [[nodiscard]] std::string prefix() const { return script + ":" + std::to_string(line) + ": "; }
};

/// Why a script could not go on.
struct Fault {
    enum class Kind : std::uint8_t { Unreadable, Error, Runaway, OutOfMemory };

    Kind kind = Kind::Error;
    std::string text;
    ScriptLine where;
};

} // namespace fw::lua
