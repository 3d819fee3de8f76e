#pragma once

#include <framewalk/world.h>

// Each object's own transform is finite, but multiplied by its ancestors' it can be too large for a float. To look for
// that in every frame would cost a walk of the tree, so it is found at load and wherever a world transform is used.

namespace fw {

[[nodiscard]] std::string overflowText(const std::string& quotedObject);

/// Gives the error `overflow`, once for each object.
void reportOverflow(const Object& object);

} // namespace fw
