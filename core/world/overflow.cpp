#include "core/world/overflow.h"

#include "core/world/runtime.h"

namespace fw {

std::string overflowText(const std::string& quotedObject) {
    return "the world transform of " + quotedObject +
           " is too large for 32-bit numbers; check the positions and scales of it and its ancestors";
}

void reportOverflow(const Object& object) {
    Runtime::of(object.world()).reporter.overflow(object.handle());
}

void reportOverflows(World& world) {
    const runtime::Tree& tree = Runtime::of(world).tree;
    std::vector<std::pair<runtime::Slot, Mat4>> path{{runtime::topLevel, Mat4(1)}};
    for (runtime::Slot slot = tree[runtime::topLevel].firstChild; slot != 0;) {
        while (path.back().first != tree[slot].parent) {
            path.pop_back();
        }
        const Object& object = *tree[slot].object;
        const Mat4 matrix = matrixUnder(path.back().second, object.transform());
        if (isFinite(matrix)) {
            path.emplace_back(slot, matrix);
            slot = tree.following(slot, runtime::topLevel);
        } else {
            reportOverflow(object);
            slot = tree.afterSubtree(slot, runtime::topLevel);
        }
    }
}

} // namespace fw
