#pragma once

#include "core/base/c_locale.h"

#include <framewalk/registry.h>

namespace fw {

namespace lua {
struct Instance;
}

/// Runs Lua. Each component has its own globals, file-level locals and `self`.
struct Script {
    // Shared by all instances of a prefab. Null stands for the empty value.
    std::shared_ptr<const std::string> source;
    std::shared_ptr<const FilePath> file; ///< If set, `source` is not used.
    std::shared_ptr<const Fields> properties;
    std::shared_ptr<const Fields> aliases; ///< By the name that the script gives to `world.find` or `world.spawn`.

    lua::Instance* instance = nullptr; ///< Owned by the world's script system, from `attach` to `detach`.

    void attach(Object& self, std::uint16_t index);
    void detach(Object& self);
    [[nodiscard]] CallbackSet callbacks() const;
    /// It is `const` so that the world does not read `self` after each call: the script system tells what changed.
    void onCall(Object& self, const Call& call) const;
    /// The fields of `self`, sorted by name, and cut short where they are deep or many.
    [[nodiscard]] Fields inspect(const Object& self) const;

    static ComponentBuilder describe();
};

/// Switching the locale for each call would add a tenth to a short one.
template <>
struct detail::CallScope<Script> {
    CLocaleScope locale;
};

/// Holds a world's one Lua state, which it makes for the first Script.
[[nodiscard]] std::unique_ptr<System> makeScriptSystem(WorldServices& services);

} // namespace fw
