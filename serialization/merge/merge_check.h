#pragma once

#include "serialization/merge/versions.h"

#include <framewalk/registry.h>

namespace fw {

/// Changes that are sound by themselves can still clash: two prefabs come to contain each other, or one side shifts a
/// component that the other names by its index. Says how they do in the `merged` text; empty if they do not.
[[nodiscard]] std::string findClash(std::string_view merged, const TextVersions& inputs, bool isScene,
                                    const Registry& registry);

} // namespace fw
