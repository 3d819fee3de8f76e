#pragma once

#include <btBulletCollisionCommon.h>

#include <memory>

namespace fw {

/// Keeps the contact points of one pair of shapes that are near each other. Their normals point to the first shape.
class ContactAlgorithm : public btCollisionAlgorithm {
public:
    ContactAlgorithm(const btCollisionAlgorithmConstructionInfo& info, const btCollisionObject* first,
                     const btCollisionObject* second)
        : btCollisionAlgorithm(info), manifold_(m_dispatcher->getNewManifold(first, second)) {}
    ContactAlgorithm(const ContactAlgorithm&) = delete;
    ContactAlgorithm& operator=(const ContactAlgorithm&) = delete;
    ~ContactAlgorithm() override { m_dispatcher->releaseManifold(manifold_); }

    btScalar calculateTimeOfImpact(btCollisionObject* /*first*/, btCollisionObject* /*second*/,
                                   const btDispatcherInfo& /*info*/, btManifoldResult* /*result*/) final {
        return 1; // Only asked for in Bullet's continuous dispatch, which no dynamics world uses.
    }

    void getAllContactManifolds(btManifoldArray& manifolds) final { manifolds.push_back(manifold_); }

protected:
    [[nodiscard]] btPersistentManifold& manifold() const { return *manifold_; }

    /// Brings the points of earlier steps up to date, and drops those that have lifted above `nearest`, the distance of
    /// the shapes. A rolling shape leaves many, which would displace the points that it rests on.
    void keepSupportingPoints(btManifoldResult& result, float nearest) const {
        result.setPersistentManifold(manifold_);
        result.refreshContactPoints();
        const float ceiling = nearest + manifold_->getContactBreakingThreshold() / 8;
        for (int index = manifold_->getNumContacts() - 1; index >= 0; --index) {
            if (manifold_->getContactPoint(index).getDistance() > ceiling) {
                manifold_->removeContactPoint(index);
            }
        }
    }

private:
    btPersistentManifold* manifold_;
};

// Each of these registers an algorithm with the dispatcher, and gives its factory, which the dispatcher only borrows.

using AlgorithmFactory = std::unique_ptr<btCollisionAlgorithmCreateFunc>;

/// Finds the contacts of two convex shapes where Bullet's search (GJK) fails. In single precision it loses a small
/// shape beside a far larger one. It also finds one point in each step, so a thin shape rocks and sinks. Other pairs
/// get Bullet's own algorithm.
[[nodiscard]] AlgorithmFactory registerConvexContacts(btCollisionDispatcher& dispatcher);
/// Finds the contacts of a convex shape with a mesh. Bullet takes each triangle alone, and so snags on the edges
/// between them. Its own cure needs a global hook, shared vertices, one winding and no scale.
[[nodiscard]] AlgorithmFactory registerMeshContacts(btCollisionDispatcher& dispatcher);

} // namespace fw
