#pragma once

#include <framewalk/value.h>

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace fw {

/// The functions that take a name of something, and `==` or `~=` with an object's `id`.
enum class NamingCall : std::uint8_t {
    Find,
    Spawn,
    ObjectRef,
    PrefabRef,
    Require,
    LoadScene,
    FindByName,
    FindTagged,
    IdComparison,
};

/// As a message spells it: `world.find`.
[[nodiscard]] std::string_view spellingOf(NamingCall call);

/// A string that is the whole argument of such a call, or one side of such a comparison.
struct ScriptLiteral {
    NamingCall call = NamingCall::Find;
    std::string name;
    std::string key; ///< What the call's result is assigned to: `door` in `door = objectRef("x")`.
    int line = 0;
    std::size_t offset = 0; ///< In the source. With `length`, it covers the quotes.
    std::size_t length = 0;
    bool isProtected = false; ///< The call goes through `pcall`, so the script expects that it may fail.
    FilePath module{};        ///< In a `ReferenceIndex`, set if it stands in a module that the script requires.
};

/// A `world.find` or `world.spawn` whose argument only a run can tell. One that does not start with a string is listed
/// again for each string of the script that is joined or formatted into a longer one.
struct ComputedName {
    NamingCall call = NamingCall::Find;
    std::string prefix; ///< `wheel` for `"wheel" .. index`; empty if it does not start with a string.
    int line = 0;
};

struct ScriptNames {
    std::vector<ScriptLiteral> literals; ///< Of ids and prefabs, in the order of the text.
    std::vector<ScriptLiteral> lookups;  ///< Of `require`, `loadScene`, `findByName` and `findTagged`, likewise.
    /// Compared with the `id` of what may be a table of the script's own, and so never to be replaced.
    std::vector<ScriptLiteral> possibleIds;
    std::vector<ComputedName> computed;
    std::vector<std::string> strings; ///< All other strings, which `computed` may use. Empty if that is.
    bool declaresReferences = false;  ///< It mentions `objectRef`, `prefabRef` or `list`.
};

/// Reads Lua without running it. Follows locals such as `local find = world.find`, and ignores a `world` that is the
/// script's own variable.
[[nodiscard]] ScriptNames findScriptNames(std::string_view source);

/// `source` with other names in some of its `literals`, which `newNames` gives by index.
[[nodiscard]] std::string withLiteralsReplaced(std::string source, const std::vector<ScriptLiteral>& literals,
                                               const std::map<std::size_t, std::string>& newNames);

} // namespace fw
