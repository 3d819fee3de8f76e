#include "core/physics/impact.h"

#include "core/physics/separation.h"

#include <LinearMath/btAabbUtil2.h>

namespace fw {

namespace {

/// A convex part of a body: a piece, or a triangle of one.
struct MovingShape {
    [[nodiscard]] btTransform at(float fraction) const {
        return sweep.motion.applyTo(sweep.start, fraction) * piece.place;
    }

    [[nodiscard]] const btConvexShape& convex() const {
        return static_cast<const btConvexShape&>(*piece.shape.geometry);
    }

    const Sweep& sweep;
    const Piece& piece;
    const Triangle* triangle = nullptr;
};

struct Approach {
    float fraction;
    Separation separation;
};

std::optional<Approach> approachAt(const MovingShape& first, const MovingShape& second, float fraction) {
    const btTransform frame = second.at(fraction);
    if (second.triangle == nullptr) {
        const auto separation = separationOf(first.convex(), first.at(fraction), second.convex(), frame);
        return separation ? std::optional(Approach{fraction, *separation}) : std::nullopt;
    }
    const auto [normal, point, distance] = separationOf(first.convex(), frame.inverseTimes(first.at(fraction)),
                                                        *second.triangle, first.piece.shape.thickness / 2);
    return Approach{fraction, {frame.getBasis() * normal, frame * point, distance}};
}

/// Conservative advancement from `start`, until their distance is within `tolerance` of `goal`.
/// None if the motion ends first. A shape that spins close to a surface may use up the iterations before that.
std::optional<Approach> advance(const MovingShape& first, const MovingShape& second, const Approach& start, float goal,
                                float tolerance) {
    constexpr int mostSteps = 256;
    const Motion& one = first.sweep.motion;
    const Motion& other = second.sweep.motion;
    std::optional<Approach> now = start;
    for (int step = 0; now && now->separation.distance > goal + tolerance && step < mostSteps; ++step) {
        const btVector3& normal = now->separation.normal;
        const float closing = (other.shift - one.shift).dot(normal) +
                              one.turn.cross(normal).length() * first.piece.turningRadius() +
                              other.turn.cross(normal).length() * second.piece.turningRadius();
        const float gap = now->separation.distance - goal;
        if (gap >= closing * (1 - now->fraction)) {
            return std::nullopt;
        }
        now = approachAt(first, second, now->fraction + gap / closing);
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
void forEachShapePair(const Sweep& first, const Sweep& second, const Visit& visit) {
    const btTransform firstEnd = first.motion.applyTo(first.start);
    const btTransform secondEnd = second.motion.applyTo(second.start);
    const float angle = second.motion.turn.length();
    const float apart = first.start.getOrigin().distance(second.start.getOrigin()) + first.bulletBody.turningRadius();
    const float padding = arcHeightOf(first.bulletBody.turningRadius(), first.motion.turn.length() + angle) +
                          arcHeightOf(apart, angle) + (first.motion.shift - second.motion.shift).length() * angle / 2;
    for (const Piece& obstacle : second.bulletBody.pieces()) {
        const btCollisionShape& geometry = *obstacle.shape.geometry;
        const btTransform from = (second.start * obstacle.place).inverseTimes(first.start);
        const btTransform to = (secondEnd * obstacle.place).inverseTimes(firstEnd);
        const auto [low, high] = boundsOf(geometry, btTransform::getIdentity());
        for (const Piece& piece : first.bulletBody.pieces()) {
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
    auto [min, max] = boundsOf(shape, from);
    const auto [endMin, endMax] = boundsOf(shape, to);
    min.setMin(endMin);
    max.setMax(endMax);
    const btVector3 room(padding, padding, padding);
    return {min - room, max + room};
}

std::optional<Impact> findImpact(const Sweep& first, const Sweep& second) {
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
            stop = touch && touch->fraction < stop->fraction ? touch : stop;
        }
        if (stop && (!earliest || stop->fraction < earliest->fraction)) {
            const auto& [normal, point, distance] = stop->separation;
            earliest = {stop->fraction, normal, point, depth > safeDepth * 0.9F,
                        std::max(-distance - std::max(safeDepth, depth), 0.0F)};
        }
    });
    return earliest;
}

void findCrossings(const Sweep& first, const Sweep& second, std::vector<Touch>& touches) {
    forEachShapePair(first, second, [&](const MovingShape& moving, const MovingShape& met, const Approach& start) {
        const float skin = std::min(moving.piece.shape.thickness / 8, 0.002F);
        const auto end = start.separation.distance > skin ? advance(moving, met, start, -skin, skin) : std::nullopt;
        if (end && end->separation.distance <= 0) {
            touches.push_back({moving.piece.object, met.piece.object});
        }
    });
}

} // namespace fw
