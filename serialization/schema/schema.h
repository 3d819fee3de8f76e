#pragma once

#include <framewalk/registry.h>

// Both derive from the components' descriptions.

namespace fw {

/// A JSON Schema (draft 7) of scene and prefab files, with which text editors complete and check them.
[[nodiscard]] std::string sceneSchema(const Registry& registry);

/// In Markdown. For the built-in components, this is docs/components.md.
[[nodiscard]] std::string componentReference(const Registry& registry);

} // namespace fw
