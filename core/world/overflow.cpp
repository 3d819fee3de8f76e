#include "core/world/overflow.h"

#include "core/world/world_services.h"

namespace fw {

std::string overflowText(const std::string& quotedObject) {
    return "the world transform of " + quotedObject +
           " is too large for 32-bit numbers; check the positions and scales of it and its ancestors";
}

void reportOverflow(const Object& object) {
    WorldServices::of(object.world()).reporter().overflow(object.handle());
}

} // namespace fw
