#pragma once

#include <string>

namespace fw {

/// Where in a user's logic something happened: a rule, or a line of a script.
struct Source {
    int rule = -1;
    std::string file; ///< Relative to the scene, or a name for a script held in the scene itself.
    int line = 0;

    [[nodiscard]] bool empty() const { return rule < 0 && file.empty(); }
    [[nodiscard]] std::string text() const; ///< `rule 2`, `door.lua:14`, or nothing.
    bool operator==(const Source&) const = default;
};

} // namespace fw
