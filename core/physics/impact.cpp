#include "core/physics/impact.h"

#include "core/physics/separation.h"

#include <LinearMath/btAabbUtil2.h>

namespace fw {

namespace {

/// A convex part of a solid: a piece, or a triangle of one.
struct MovingShape {
    [[nodiscard]] btTransform at(float share) const { return course.motion.applyTo(course.start, share) * piece.place; }

    [[nodiscard]] const btConvexShape& convex() const {
        return static_cast<const btConvexShape&>(*piece.shape.geometry);
    }

    const Course& course;
    const Piece& piece;
    const Triangle* triangle = nullptr;
};

struct Approach {
    float share;
    Separation separation;
};

std::optional<Approach> approachAt(const MovingShape& first, const MovingShape& second, float share) {
    const btTransform frame = second.at(share);
    if (second.triangle == nullptr) {
        const auto separation = separationOf(first.convex(), first.at(share), second.convex(), frame);
        return separation ? std::optional(Approach{share, *separation}) : std::nullopt;
    }
    const auto [normal, point, distance] = separationOf(first.convex(), frame.inverseTimes(first.at(share)),
                                                        *second.triangle, first.piece.shape.thickness / 2);
    return Approach{share, {frame.getBasis() * normal, frame * point, distance}};
}

/// Goes on from `start` until their distance is within `tolerance` of `goal`, in steps that cannot pass it. None if
/// the motion ends first. What whirls close to a surface takes countless steps, and gets only part of the way.
std::optional<Approach> advance(const MovingShape& first, const MovingShape& second, const Approach& start, float goal,
                                float tolerance) {
    constexpr int mostSteps = 256;
    const Motion& one = first.course.motion;
    const Motion& other = second.course.motion;
    std::optional<Approach> now = start;
    for (int step = 0; now && now->separation.distance > goal + tolerance && step < mostSteps; ++step) {
        const btVector3& normal = now->separation.normal;
        const float closing = (other.shift - one.shift).dot(normal) +
                              one.turn.cross(normal).length() * first.piece.turningRadius() +
                              other.turn.cross(normal).length() * second.piece.turningRadius();
        const float gap = now->separation.distance - goal;
        if (gap >= closing * (1 - now->share)) {
            return std::nullopt;
        }
        now = approachAt(first, second, now->share + gap / closing);
    }
    return now;
}

/// An overlap from which a contact still parts the two the way they came.
float safeDepthOf(const MovingShape& first, const MovingShape& second) {
    constexpr float mostOfObstacle = 0.04F;
    const float ofBody = first.piece.shape.thickness / 4;
    return ofBody + std::min({second.piece.shape.thickness / 4, mostOfObstacle, ofBody});
}

/// Calls `visit(first's shape, second's shape, approach as the step begins)` for those that may meet.
template <class Visit>
void forEachShapePair(const Course& first, const Course& second, const Visit& visit) {
    const btTransform firstEnd = first.motion.applyTo(first.start);
    const btTransform secondEnd = second.motion.applyTo(second.start);
    const float angle = second.motion.turn.length();
    const float apart = first.start.getOrigin().distance(second.start.getOrigin()) + first.solid.turningRadius();
    const float padding = bulgeOf(first.solid.turningRadius(), first.motion.turn.length() + angle) +
                          bulgeOf(apart, angle) + (first.motion.shift - second.motion.shift).length() * angle / 2;
    for (const Piece& obstacle : second.solid.pieces()) {
        const btCollisionShape& geometry = *obstacle.shape.geometry;
        const btTransform from = (second.start * obstacle.place).inverseTimes(first.start);
        const btTransform to = (secondEnd * obstacle.place).inverseTimes(firstEnd);
        btVector3 low{0, 0, 0};
        btVector3 high{0, 0, 0};
        geometry.getAabb(btTransform::getIdentity(), low, high);
        for (const Piece& piece : first.solid.pieces()) {
            const auto [min, max] = sweptBounds(*piece.shape.geometry, from * piece.place, to * piece.place, padding);
            if (!TestAabbAgainstAabb2(min, max, low, high)) {
                continue;
            }
            const MovingShape moving{first, piece};
            const auto meet = [&](const Triangle* triangle) {
                const MovingShape met{second, obstacle, triangle};
                if (const auto start = approachAt(moving, met, 0)) {
                    visit(moving, met, *start);
                }
            };
            if (geometry.isConvex()) {
                meet(nullptr);
                continue;
            }
            for (const Triangle& corners : trianglesWithin(geometry, min, max)) {
                meet(&corners);
            }
        }
    }
}

} // namespace

std::pair<btVector3, btVector3> sweptBounds(const btCollisionShape& shape, const btTransform& from,
                                            const btTransform& to, float padding) {
    btVector3 min{0, 0, 0};
    btVector3 max{0, 0, 0};
    btVector3 endMin{0, 0, 0};
    btVector3 endMax{0, 0, 0};
    shape.getAabb(from, min, max);
    shape.getAabb(to, endMin, endMax);
    min.setMin(endMin);
    max.setMax(endMax);
    const btVector3 room(padding, padding, padding);
    return {min - room, max + room};
}

std::optional<Impact> findImpact(const Course& first, const Course& second) {
    std::optional<Impact> earliest;
    forEachShapePair(first, second, [&](const MovingShape& moving, const MovingShape& met, const Approach& start) {
        // Shallower overlaps are left to the contacts, or a body could not slide or roll along a floor.
        const float safeDepth = safeDepthOf(moving, met);
        const float depth = -start.separation.distance;
        auto stop = advance(moving, met, start, -std::max(safeDepth, depth + safeDepth / 8), safeDepth / 32);
        if (stop && depth < 0) {
            // Just inside, since two boxes that only touch have no contact.
            const float skin = std::min(safeDepth / 8, 0.002F);
            const auto touch = advance(moving, met, start, -skin, skin / 2);
            stop = touch && touch->share < stop->share ? touch : stop;
        }
        if (stop && (!earliest || stop->share < earliest->share)) {
            const auto& [normal, point, distance] = stop->separation;
            earliest = {stop->share, normal, point, depth > safeDepth * 0.9F,
                        std::max(-distance - std::max(safeDepth, depth), 0.0F)};
        }
    });
    return earliest;
}

void findCrossings(const Course& first, const Course& second, std::vector<Touch>& touches) {
    forEachShapePair(first, second, [&](const MovingShape& moving, const MovingShape& met, const Approach& start) {
        const float skin = std::min(moving.piece.shape.thickness / 8, 0.002F);
        const auto end = start.separation.distance > skin ? advance(moving, met, start, -skin, skin) : std::nullopt;
        if (end && end->separation.distance <= 0) {
            touches.push_back({moving.piece.object, met.piece.object});
        }
    });
}

} // namespace fw
