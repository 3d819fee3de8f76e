#include "core/physics/contact_algorithm.h"
#include "core/physics/corners.h"
#include "core/physics/separation.h"
#include "core/physics/shapes.h"

#include <BulletCollision/CollisionDispatch/btCollisionObjectWrapper.h>

#include <algorithm>

namespace fw {

namespace {

struct TriangleContact {
    Triangle corners;
    btVector3 face; ///< The triangle's normal, on the shape's side.
    Separation at;
    bool hidden = false;
};

bool isSameDirection(const btVector3& first, const btVector3& second) {
    return first.dot(second) > 0.99999F;
}

/// A convex shape among a mesh's triangles, along the mesh's axes but with the shape's centre as the origin.
class MeshProbe {
public:
    /// Only what is nearer than `reach` counts. `rounding` is the error in the mesh's corners.
    MeshProbe(const btConvexShape& shape, const btMatrix3x3& axes, float reach, float rounding)
        : shape_(shape), frame_(axes), reach_(reach), rounding_(rounding) {}

    void meet(const Triangle& corners) {
        const Separation plane = separationFromPlane(shape_, frame_, corners);
        if (plane.distance > reach_) {
            return;
        }
        if (Separation at = separationOf(shape_, frame_, corners, reach_); at.distance < reach_) {
            at.normal = !isBall() && isSameDirection(at.normal, plane.normal) ? plane.normal : at.normal;
            contacts_.push_back({corners, plane.normal, at});
        }
    }

    /// The nearest contact is real, and its plane keeps the shape from all that lies on or behind it. So a contact
    /// with an edge, a corner or a face there is an artefact of how the surface was cut up.
    [[nodiscard]] std::vector<Separation> realContacts() {
        // The distance to an edge is less exact, and must not get ahead of that to its face.
        std::ranges::stable_sort(contacts_, {}, [this](const TriangleContact& contact) {
            return contact.at.distance + (contact.at.normal == contact.face ? 0 : reach_ / 50 + rounding_);
        });
        std::vector<Separation> real;
        for (auto contact = contacts_.begin(); contact != contacts_.end(); ++contact) {
            const auto nearer = std::find_if(
                contacts_.begin(), contact, [&](const TriangleContact& other) { return isBehind(*contact, other.at); });
            // A flat side may rest on many triangles at once.
            contact->hidden = nearer != contact &&
                              (isBall() || nearer->hidden || !isSameDirection(nearer->at.normal, contact->at.normal));
            if (!contact->hidden) {
                real.push_back(contact->at);
            }
        }
        addCorners(real);
        return real;
    }

private:
    [[nodiscard]] bool isBall() const { return shape_.getShapeType() == SPHERE_SHAPE_PROXYTYPE; }

    /// Whether the part of its triangle that the contact is with lies on or behind that plane.
    [[nodiscard]] bool isBehind(const TriangleContact& contact, const Separation& plane) const {
        return std::ranges::all_of(contact.corners, [&](const btVector3& corner) {
            const btVector3 fromContact = corner - contact.at.point;
            const btVector3 fromPlane = corner - plane.point;
            const bool takesPart = fromContact.dot(contact.at.normal) > -0.01F * fromContact.length() - rounding_;
            return !takesPart || fromPlane.dot(plane.normal) < 1e-3F * fromPlane.length() + rounding_;
        });
    }

    /// With one point for each triangle, a shape that lies on a large one would rock.
    void addCorners(std::vector<Separation>& real) const {
        std::vector<Separation> corners;
        for (const TriangleContact& contact : contacts_) {
            const auto support = std::ranges::find_if(
                real, [&](const Separation& other) { return isSameDirection(other.normal, contact.face); });
            if (support == real.end()) {
                continue;
            }
            const float ceiling = contact.face.dot(contact.corners[0]) + reach_;
            for (const btVector3& corner : lowCornersOf(shape_, frame_, contact.face, ceiling)) {
                if (const float height = contact.face.dot(corner - contact.corners[0]);
                    height > support->distance - reach_ && isOver(contact.corners, corner)) {
                    corners.push_back({contact.face, corner - contact.face * height, height});
                }
            }
        }
        real.insert(real.end(), corners.begin(), corners.end());
    }

    const btConvexShape& shape_;
    btTransform frame_;
    float reach_;
    float rounding_;
    std::vector<TriangleContact> contacts_;
};

/// One for each pair of a convex shape and a mesh that are near each other.
class MeshAlgorithm final : public ContactAlgorithm {
public:
    using ContactAlgorithm::ContactAlgorithm;

    void processCollision(const btCollisionObjectWrapper* convex, const btCollisionObjectWrapper* mesh,
                          const btDispatcherInfo& /*info*/, btManifoldResult* result) override {
        if (convex->getCollisionShape()->isConcave()) {
            std::swap(convex, mesh);
        }
        const auto& shape = *static_cast<const btConvexShape*>(convex->getCollisionShape());
        const btTransform& meshFrame = mesh->getWorldTransform();
        const btTransform frame = meshFrame.inverseTimes(convex->getWorldTransform());
        const btVector3& centre = frame.getOrigin();
        const float reach = manifold().getContactBreakingThreshold();
        const btVector3 room(reach, reach, reach);
        const auto [min, max] = boundsOf(shape, frame);

        MeshProbe probe(shape, frame.getBasis(), reach, 1e-5F + centre.length() * 2e-7F);
        for (const Triangle& corners : trianglesWithin(*mesh->getCollisionShape(), min - room, max + room)) {
            probe.meet({corners[0] - centre, corners[1] - centre, corners[2] - centre});
        }
        const std::vector<Separation> contacts = probe.realContacts();
        keepSupportingPoints(*result, contacts.empty() ? reach : contacts.front().distance);
        const btMatrix3x3& axes = meshFrame.getBasis();
        for (const auto& [normal, point, distance] : contacts) {
            result->addContactPoint(axes * normal, convex->getWorldTransform().getOrigin() + axes * point, distance);
        }
    }
};

struct MeshAlgorithmFactory final : btCollisionAlgorithmCreateFunc {
    btCollisionAlgorithm* CreateCollisionAlgorithm(btCollisionAlgorithmConstructionInfo& info,
                                                   const btCollisionObjectWrapper* first,
                                                   const btCollisionObjectWrapper* second) override {
        if (first->getCollisionShape()->isConcave()) {
            std::swap(first, second);
        }
        return new (info.m_dispatcher1->allocateCollisionAlgorithm(sizeof(MeshAlgorithm)))
            MeshAlgorithm(info, first->getCollisionObject(), second->getCollisionObject());
    }
};

} // namespace

AlgorithmFactory registerMeshContacts(btCollisionDispatcher& dispatcher) {
    auto factory = std::make_unique<MeshAlgorithmFactory>();
    for (int convex = 0; btBroadphaseProxy::isConvex(convex); ++convex) {
        dispatcher.registerCollisionCreateFunc(convex, SCALED_TRIANGLE_MESH_SHAPE_PROXYTYPE, factory.get());
        dispatcher.registerCollisionCreateFunc(SCALED_TRIANGLE_MESH_SHAPE_PROXYTYPE, convex, factory.get());
    }
    return factory;
}

} // namespace fw
