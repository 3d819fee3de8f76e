#pragma once

#include "core/references/script_names.h"

#include <functional>
#include <optional>

// The files that a script's text names. All paths here are from the project's folder, with `/`.

namespace fw {

struct ScriptPath {
    ScriptLiteral literal; ///< Its `call` is `Require` or `LoadScene`.
    std::string path;      ///< `lib/util.lua` for `require("lib.util")`.
    /// False for any other string that ends in `.json`, such as one in a list of levels. It need not name a file.
    bool isArgument = true;
};

/// In the order of the text, which need not be valid Lua. Leaves out a `require` of what is no module's name.
[[nodiscard]] std::vector<ScriptPath> findScriptPaths(std::string_view source);

struct MovedScriptPaths {
    std::string source;
    std::vector<ScriptPath> stuck{}; ///< Modules that no `require` can name at their new path. See `moduleNameOf`.
};

/// `source` with those strings replaced whose path has changed. `pathAfter` gives the same path for one that has not.
[[nodiscard]] MovedScriptPaths withPathsMoved(std::string source,
                                              const std::function<std::string(const std::string& path)>& pathAfter);

} // namespace fw
