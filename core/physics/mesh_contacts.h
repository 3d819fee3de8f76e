#pragma once

#include <BulletCollision/CollisionDispatch/btCollisionCreateFunc.h>

class btCollisionDispatcher;

namespace fw {

/// Finds the contacts of a convex shape with a mesh, in place of Bullet's way, which takes each triangle alone and so
/// snags on the edges between them. Its own cure needs a global hook, shared vertices, one winding and no scale.
class MeshContacts final : public btCollisionAlgorithmCreateFunc {
public:
    /// It must outlive the dispatcher's work.
    explicit MeshContacts(btCollisionDispatcher& dispatcher);

    btCollisionAlgorithm* CreateCollisionAlgorithm(btCollisionAlgorithmConstructionInfo& info,
                                                   const btCollisionObjectWrapper* first,
                                                   const btCollisionObjectWrapper* second) override;
};

} // namespace fw
