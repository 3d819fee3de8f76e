#include "core/world/world_matrices.h"

#include "core/base/transform_math.h"
#include "core/world/world_services.h"

#include <algorithm>

namespace fw {

Mat4 WorldMatrices::uncheckedOf(const Object& object) {
    const Mat4 local = toMatrix(object.transform());
    return services_.parentOf(object) == nullptr ? local : ofParent(object) * local;
}

Mat4 WorldMatrices::of(const Object& object) {
    const Mat4 matrix = uncheckedOf(object);
    if (!isFinite(matrix)) [[unlikely]] {
        reportOverflow(object);
    }
    return matrix;
}

Vec3 WorldMatrices::positionOf(const Object& object) {
    if (services_.parentOf(object) == nullptr) {
        return object.position();
    }
    const Vec3 position = ofParent(object) * Vec4(object.position(), 1);
    if (!fitsFloat(position)) [[unlikely]] {
        reportOverflow(object);
    }
    return position;
}

Mat4 WorldMatrices::ofParent(const Object& object) {
    const Object* parent = services_.parentOf(object);
    if (parent == nullptr) {
        return Mat4(1);
    }
    // Mostly the parent, or its own parent, ends the chain or nearly does. Failing that, start from the top.
    constexpr std::ptrdiff_t nearby = 4;
    const auto searched = chain_.rbegin() + std::min(nearby, std::ssize(chain_));
    missing_.clear();
    auto known = searched;
    for (const Object* above = parent; above != nullptr && known == searched; above = services_.parentOf(*above)) {
        known = std::ranges::find(chain_.rbegin(), searched, above, &Link::object);
        if (known == searched) {
            missing_.push_back(above);
        }
    }
    auto kept = known.base();
    if (known == searched) {
        for (kept = chain_.begin(); kept != chain_.end() && !missing_.empty() && kept->object == missing_.back();
             ++kept) {
            missing_.pop_back();
        }
    }
    chain_.erase(kept, chain_.end());
    for (; !missing_.empty(); missing_.pop_back()) {
        const Mat4 local = toMatrix(missing_.back()->transform());
        chain_.push_back({missing_.back(), chain_.empty() ? local : chain_.back().matrix * local});
    }
    return chain_.back().matrix;
}

} // namespace fw
