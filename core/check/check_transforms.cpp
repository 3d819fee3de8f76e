#include "core/base/text.h"
#include "core/base/transform_math.h"
#include "core/check/checker.h"
#include "core/scene/hierarchy.h"
#include "core/scene/references.h"

namespace fw {

// The arithmetic is that of `Reporter::findOverflows`, so that both find the same objects.
void Checker::checkWorldTransforms() {
    const bool expands = hasInstances(scene_);
    const Result<ObjectList> expanded = expands ? index_.expander().expand(scene_.objects) : ObjectList();
    const ObjectList& objects = expands && expanded ? *expanded : scene_.objects;
    const auto built = buildHierarchy(objects);
    const auto* hierarchy = std::get_if<Hierarchy>(&built);
    if (hierarchy == nullptr) {
        return;
    }
    std::vector<std::pair<std::uint32_t, Mat4>> path{{Hierarchy::none, Mat4(1)}};
    for (const std::uint32_t index : hierarchy->order) {
        while (path.back().first != hierarchy->parent[index]) {
            path.pop_back();
        }
        const SceneObject& object = objects[index];
        // A fault in its own transform, or above it, has been reported already.
        const bool sound = fitsFloat(object.transform) && isFinite(path.back().second);
        const Mat4 matrix = sound ? matrixUnder(path.back().second, narrowed(object.transform))
                                  : Mat4(std::numeric_limits<float>::infinity());
        path.emplace_back(index, matrix);
        if (sound && !isFinite(matrix)) {
            const SceneObject* listed = index_.resolve(ownerOfId(object.id), {});
            problems_.push_back({Severity::Error,
                                 "overflow",
                                 overflowText(inQuotes(object.id)),
                                 {.object = listed != nullptr ? listed->id : ObjectId()}});
        }
    }
}

} // namespace fw
