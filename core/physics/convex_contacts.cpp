#include "core/physics/contact_algorithm.h"
#include "core/physics/corners.h"
#include "core/physics/separation.h"

#include <BulletCollision/CollisionDispatch/btCollisionObjectWrapper.h>

#include <algorithm>

namespace fw {

namespace {

/// The least and the greatest of a shape's sizes along its own axes.
struct Proportions {
    explicit Proportions(const btCollisionShape& shape) {
        const auto& convex = static_cast<const btConvexShape&>(shape);
        for (const btVector3& axis : {btVector3(1, 0, 0), btVector3(0, 1, 0), btVector3(0, 0, 1)}) {
            const float size = axis.dot(convex.localGetSupportingVertex(axis) - convex.localGetSupportingVertex(-axis));
            thickness = std::min(thickness, size);
            length = std::max(length, size);
        }
    }

    /// Thin shapes of similar size, as in a stack of plates, do better with Bullet's own algorithm.
    [[nodiscard]] bool isTooSmallBeside(const Proportions& larger) const {
        const bool isThin = thickness < std::max(0.15F, length / 8);
        return larger.length > (isThin ? 2.0F : 256.0F) * length;
    }

    float thickness = BT_LARGE_FLOAT;
    float length = 0;
};

/// Gives all points of contact in each step: the nearest, and those corners of the smaller shape that touch too.
class ConvexAlgorithm final : public ContactAlgorithm {
public:
    using ContactAlgorithm::ContactAlgorithm;

    void processCollision(const btCollisionObjectWrapper* smaller, const btCollisionObjectWrapper* larger,
                          const btDispatcherInfo& /*info*/, btManifoldResult* result) override {
        if (smaller->getCollisionObject() != manifold().getBody0()) {
            std::swap(smaller, larger);
        }
        const auto& shape = *static_cast<const btConvexShape*>(smaller->getCollisionShape());
        const auto& ground = *static_cast<const btConvexShape*>(larger->getCollisionShape());
        const btTransform& frame = smaller->getWorldTransform();
        const btTransform& groundFrame = larger->getWorldTransform();
        const float reach = manifold().getContactBreakingThreshold();

        const auto nearest = separationOf(shape, frame, ground, groundFrame);
        keepSupportingPoints(*result, nearest ? nearest->distance : reach);
        if (nearest && nearest->distance < reach) {
            const btVector3& normal = nearest->normal;
            int supporting = 0;
            for (const btVector3& corner : lowCornersOf(shape, frame, normal, normal.dot(nearest->point) + reach)) {
                // The ground may end or slope away before the corner. A small sphere placed under it tests that.
                const float height = normal.dot(corner - nearest->point);
                const btTransform foot(btMatrix3x3::getIdentity(), corner - normal * height);
                if (const auto gap = separationOf(btSphereShape(reach), foot, ground, groundFrame);
                    gap && gap->distance < 0) {
                    const float distance = std::max(height + gap->distance + reach, nearest->distance);
                    result->addContactPoint(normal, corner - normal * distance, distance);
                    ++supporting;
                }
            }
            if (supporting < MANIFOLD_CACHE_SIZE) {
                result->addContactPoint(normal, nearest->point, nearest->distance);
            }
        }
    }
};

struct ConvexAlgorithmFactory final : btCollisionAlgorithmCreateFunc {
    btCollisionAlgorithm* CreateCollisionAlgorithm(btCollisionAlgorithmConstructionInfo& info,
                                                   const btCollisionObjectWrapper* first,
                                                   const btCollisionObjectWrapper* second) override {
        auto& dispatcher = *static_cast<btCollisionDispatcher*>(info.m_dispatcher1);
        const Proportions firstSize(*first->getCollisionShape());
        const Proportions secondSize(*second->getCollisionShape());
        if (secondSize.isTooSmallBeside(firstSize)) {
            std::swap(first, second);
        } else if (!firstSize.isTooSmallBeside(secondSize)) {
            return dispatcher.getCollisionConfiguration()
                ->getCollisionAlgorithmCreateFunc(first->getCollisionShape()->getShapeType(),
                                                  second->getCollisionShape()->getShapeType())
                ->CreateCollisionAlgorithm(info, first, second);
        }
        return new (dispatcher.allocateCollisionAlgorithm(sizeof(ConvexAlgorithm)))
            ConvexAlgorithm(info, first->getCollisionObject(), second->getCollisionObject());
    }
};

} // namespace

AlgorithmFactory registerConvexContacts(btCollisionDispatcher& dispatcher) {
    auto factory = std::make_unique<ConvexAlgorithmFactory>();
    for (int first = 0; btBroadphaseProxy::isConvex(first); ++first) {
        for (int second = 0; btBroadphaseProxy::isConvex(second); ++second) {
            // Two boxes and two balls have tests of their own, with no search.
            if (first != second || (first != BOX_SHAPE_PROXYTYPE && first != SPHERE_SHAPE_PROXYTYPE)) {
                dispatcher.registerCollisionCreateFunc(first, second, factory.get());
            }
        }
    }
    return factory;
}

} // namespace fw
