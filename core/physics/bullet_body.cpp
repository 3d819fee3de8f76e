#include "core/physics/bullet_body.h"

#include "core/physics/simulation.h"

namespace fw {

float Piece::turningRadius() const {
    const bool isBall = shape.geometry->getShapeType() == SPHERE_SHAPE_PROXYTYPE;
    return place.getOrigin().length() + (isBall ? 0 : toBullet(shape.size).length() / 2);
}

std::shared_ptr<btCollisionShape> joinPieces(const std::vector<Piece>& pieces) {
    if (pieces.empty()) {
        return std::make_unique<btSphereShape>(0.5F); // Only its inertia counts.
    }
    if (pieces.size() == 1 && pieces.front().place == btTransform::getIdentity()) {
        return pieces.front().shape.geometry;
    }
    auto compound = std::make_unique<btCompoundShape>();
    for (const Piece& piece : pieces) {
        compound->addChildShape(piece.place, piece.shape.geometry.get());
    }
    return compound;
}

BulletBody::BulletBody(Simulation& simulation, std::vector<Piece> pieces, const btTransform& frame, Mobility mobility,
                       bool trigger, ObjectHandle owner)
    : simulation_(simulation), pieces_(std::move(pieces)), shape_(joinPieces(pieces_)), owner_(owner),
      mobility_(mobility) {
    for (const Piece& piece : pieces_) {
        thickness_ = std::min(thickness_, piece.shape.thickness);
        turningRadius_ = std::max(turningRadius_, piece.turningRadius());
    }
    btRigidBody::btRigidBodyConstructionInfo info(mobility == Mobility::Dynamic ? 1 : 0, nullptr, shape_.get());
    info.m_startWorldTransform = frame;
    body_ = std::make_unique<btRigidBody>(info);
    body_->setUserPointer(this);
    body_->setFlags(body_->getFlags() | BT_DISABLE_WORLD_GRAVITY);
    if (mobility == Mobility::Kinematic) {
        body_->setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
        body_->setActivationState(DISABLE_DEACTIVATION);
    }
    if (trigger) {
        body_->setCollisionFlags(body_->getCollisionFlags() | btCollisionObject::CF_NO_CONTACT_RESPONSE);
    }
    const int group = mobility == Mobility::Static ? btBroadphaseProxy::StaticFilter : btBroadphaseProxy::DefaultFilter;
    const int meets = mobility == Mobility::Static ? btBroadphaseProxy::DefaultFilter : btBroadphaseProxy::AllFilter;
    simulation_.addRigidBody(body_.get(), group, pieces_.empty() ? 0 : meets);
    if (mobility == Mobility::Static) {
        simulation_.wakeAround(*body_);
    }
}

BulletBody::~BulletBody() {
    simulation_.wakeAround(*body_);
    simulation_.removeRigidBody(body_.get());
}

ObjectHandle BulletBody::objectAt(int piece) const {
    return pieces_[static_cast<std::size_t>(piece) < pieces_.size() ? piece : 0].object;
}

void BulletBody::setSurface(float friction, float bounce) {
    // Bullet multiplies the two frictions; the roots make that their geometric mean.
    body_->setFriction(std::sqrt(boundedTo(friction, 0, 10)));
    body_->setRestitution(boundedTo(bounce, 0, 1));
    if (bounce > 0) {
        simulation_.enableBounces();
    }
}

void BulletBody::moveTo(const btTransform& frame) {
    if (body_->isKinematicObject()) {
        body_->setWorldTransform(frame);
        return;
    }
    motion_ = {};
    simulation_.wakeAround(*body_);
    body_->setCenterOfMassTransform(frame);
    simulation_.updateSingleAabb(body_.get());
    simulation_.wakeAround(*body_);
}

void BulletBody::deriveVelocities(float seconds) {
    const Motion move = Motion::between(body_->getInterpolationWorldTransform(), body_->getWorldTransform());
    body_->setInterpolationWorldTransform(body_->getWorldTransform());
    if (std::exchange(jumps_, false)) {
        motion_ = {};
        return;
    }
    body_->setLinearVelocity(move.shift / seconds);
    body_->setAngularVelocity(move.turn / seconds);
    // A sudden move may be a jump, which must not meet what lies between.
    const float reach = move.reach(turningRadius_);
    motion_ = reach <= 2 * std::max(std::exchange(lastReach_, reach), expectedReach_) ? move : Motion();
}

} // namespace fw
