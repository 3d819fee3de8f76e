#pragma once

#include <set>
#include <string>
#include <string_view>

namespace fw::lua {

struct TrackedSource {
    std::string text;               ///< On the same lines as the source.
    std::set<std::string> locals{}; ///< Those that it adds.
};

/// Rewrites valid Lua so that each assignment to a table's field first calls `function(value, table, key, line)`, which
/// must return the value. The line is negative for a statement that goes on past it. Lua has no hook for a write, and
/// `__newindex` sees none to a field that is there.
///
/// The assignment itself stays Lua's, so metamethods and errors are as before. Where the table has to be kept in a
/// local, a fifth argument holds the words by which Lua's error would have named it.
[[nodiscard]] TrackedSource withWritesTracked(std::string_view source, const std::string& function, bool globalsToo);

/// Rewrites the text of `meteredSource`, on the same lines, so that each value that a file-level local gets is also
/// assigned to the field of that name in `table`. Nothing else can reach those locals while no function of it runs.
[[nodiscard]] std::string withLocalsMirrored(std::string_view source, const std::string& table);

} // namespace fw::lua
