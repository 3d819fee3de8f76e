#pragma once

#include <BulletCollision/CollisionDispatch/btCollisionCreateFunc.h>

class btCollisionDispatcher;

namespace fw {

/// Finds the contacts of two convex shapes where Bullet's search (GJK) fails. In single precision it loses a small
/// shape beside a far larger one. It also finds one point in each step, so a thin shape rocks and sinks. Other pairs
/// get Bullet's own algorithm.
class ConvexContacts final : public btCollisionAlgorithmCreateFunc {
public:
    /// It must outlive the dispatcher's work.
    explicit ConvexContacts(btCollisionDispatcher& dispatcher);

    btCollisionAlgorithm* CreateCollisionAlgorithm(btCollisionAlgorithmConstructionInfo& info,
                                                   const btCollisionObjectWrapper* first,
                                                   const btCollisionObjectWrapper* second) override;

private:
    btCollisionDispatcher& dispatcher_;
};

} // namespace fw
