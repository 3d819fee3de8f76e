#include "core/physics/body.h"

#include "core/base/transform_math.h"
#include "core/physics/limits.h"
#include "core/world/world_services.h"

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

namespace fw {

namespace {

/// A rotation within a mirrored parent turns the other way. This is its own inverse.
glm::mat3 asSeenThrough(const Pose& parent, const glm::mat3& rotation) {
    const glm::mat3 mirror(-1, 0, 0, 0, 1, 0, 0, 0, 1);
    return parent.scale.x < 0 ? mirror * rotation * mirror : rotation;
}

/// Unlike the rotation of the world matrix, this can be turned back into a local one under any scales.
glm::mat3 worldRotationOf(const Transform& local, const Mat4* parent) {
    const glm::mat3 rotation(toMatrix(Transform{.rotation = local.rotation}));
    if (parent == nullptr) {
        return rotation;
    }
    const Pose above(*parent);
    return above.rotation * asSeenThrough(above, rotation);
}

Vec3 worldPositionOf(const Transform& local, const Mat4* parent) {
    return parent != nullptr ? Vec3(*parent * Vec4(local.position, 1)) : local.position;
}

/// Along the axes of `worldRotationOf`.
Vec3 worldScaleOf(const Transform& local, const Mat4* parent) {
    if (parent == nullptr) {
        return local.scale;
    }
    return Pose(*parent * toMatrix(Transform{.rotation = local.rotation})).scale * local.scale;
}

float boundedMass(const RigidBody& settings, const Object& object) {
    const float mass = boundedTo(settings.mass, minBodyMass, maxBodyMass);
    if (mass != settings.mass) {
        reportLimit(object, mass == minBodyMass ? minMassLimit : maxMassLimit);
    }
    return mass;
}

btVector3 axisFactors(Vec3 axes) {
    return toBullet(glm::max(axes, 0.0F), 1);
}

} // namespace

void Body::readTransform(const Mat4* parent) {
    pieces_.clear();
    bounce_ = 0;
    const Transform& local = object->transform();
    if (seenTransform_ == local && (parent != nullptr ? nested_ && *parent == seenParent_ : !nested_)) {
        return;
    }
    seenTransform_ = local;
    nested_ = parent != nullptr;
    if (nested_ && !isFinite(*parent * toMatrix(local))) {
        reportOverflow(*object);
    }
    seenParent_ = nested_ ? *parent : Mat4(1);
    frame_ = btTransform(toBullet(worldRotationOf(local, parent)),
                         withinLimit(worldPositionOf(local, parent), maxPhysicsDistance, *object, positionLimit));
    if (const Vec3 scale = worldScaleOf(local, parent); !isSameScale(scale, scale_)) {
        scale_ = scale;
    }
    moved_ = true;
}

void Body::addPiece(const Piece& piece, float bounce, bool changed) {
    pieces_.push_back(&piece);
    bounce_ = std::max(bounce_, bounce);
    reshaped_ |= changed;
}

void Body::updateBulletBody(Simulation& simulation, Vec3 gravity) {
    if (!component->isDynamic()) {
        bulletBody_.reset();
        return;
    }
    const bool rebuild = !bulletBody_ || reshaped_ || pieces_.size() != pieceCount_;
    if (rebuild) {
        assemble(simulation);
    } else if (moved_) {
        bulletBody_->moveTo(centred(frame_, centreOfMass_));
    }
    if (rebuild || *component != seenSettings_ || gravity != seenGravity_) {
        configure(gravity);
    }
    moved_ = reshaped_ = false;
}

/// The pieces, placed about the centre of mass, which this finds.
std::vector<Piece> Body::centrePieces() {
    std::vector<Piece> pieces;
    DVec3 moment(0);
    double volume = 0;
    for (const Piece* piece : pieces_) {
        const DVec3 size = piece->shape.size;
        moment += DVec3(fromBullet(piece->place.getOrigin())) * (size.x * size.y * size.z);
        volume += size.x * size.y * size.z;
        pieces.push_back(*piece);
    }
    centreOfMass_ = toBullet(pieces.empty() ? Vec3(0) : Vec3(moment / volume));
    for (Piece& piece : pieces) {
        piece.place.getOrigin() -= centreOfMass_;
    }
    return pieces;
}

void Body::assemble(Simulation& simulation) {
    std::vector<Piece> pieces = centrePieces();
    pieceCount_ = pieces.size();
    bulletBody_.reset();
    bulletBody_ = std::make_unique<BulletBody>(simulation, std::move(pieces), centred(frame_, centreOfMass_),
                                               Mobility::Dynamic, false, handle.object);
}

Vec3 Body::angularVelocityFrom(Vec3 impulse, Vec3 point) {
    const std::vector<Piece> pieces = centrePieces();
    const float mass = boundedMass(*component, *object);
    btVector3 inertia;
    joinPieces(pieces)->calculateLocalInertia(mass, inertia);
    const btVector3 twist = (toBullet(point) - frame_ * centreOfMass_).cross(toBullet(impulse, mass * maxPhysicsSpeed));
    const btMatrix3x3& axes = frame_.getBasis();
    return glm::degrees(fromBullet(axes * (twist * axes / inertia) * axisFactors(component->turnAxes)));
}

void Body::configure(Vec3 gravity) {
    const RigidBody& settings = seenSettings_ = *component;
    seenGravity_ = gravity;
    btRigidBody& body = bulletBody_->body();
    const float mass = boundedMass(settings, *object);
    btVector3 inertia;
    body.getCollisionShape()->calculateLocalInertia(mass, inertia);
    body.setMassProps(mass, inertia);
    body.updateInertiaTensor();
    body.setLinearFactor(axisFactors(settings.moveAxes));
    body.setAngularFactor(axisFactors(settings.turnAxes));
    body.setGravity(withinLimit(gravity * settings.gravityScale, maxPhysicsSpeed, *object, accelerationLimit));
    body.setDamping(boundedTo(settings.linearDamping, 0, 1), boundedTo(settings.angularDamping, 0, 1));
    body.setLinearVelocity(
        withinLimit(settings.velocity * glm::sign(settings.moveAxes), maxPhysicsSpeed, *object, velocityLimit));
    body.setAngularVelocity(withinLimit(glm::radians(settings.angularVelocity) * glm::sign(settings.turnAxes),
                                        maxPhysicsSpeed, *object, dynamicAngularVelocityLimit));
    bulletBody_->setSurface(settings.friction, std::max(settings.bounce, bounce_));

    // Bullet would put to sleep whatever is slower than 0.8 m/s. A body without gravity must keep drifting.
    const bool hasWeight = (body.getGravity() * body.getLinearFactor()).length() > 0.1F;
    body.setSleepingThresholds(hasWeight ? 0.02F : 1e-6F, hasWeight ? 0.04F : 1e-6F);
    body.activate();
}

void Body::placeObject(const Mat4* parent, Vec3 position, const glm::mat3* rotation) {
    Transform local = object->transform();
    local.position = parent != nullptr ? Vec3(glm::inverse(*parent) * Vec4(position, 1)) : position;
    if (rotation != nullptr && parent != nullptr) {
        const Pose above(*parent);
        local.rotation = decompose(Mat4(asSeenThrough(above, glm::transpose(above.rotation) * *rotation))).rotation;
    } else if (rotation != nullptr) {
        local.rotation = decompose(Mat4(*rotation)).rotation;
    }
    // Under a parent of scale 0 no local position would do.
    if (local != object->transform() && std::isfinite(local.position.x + local.position.y + local.position.z)) {
        object->setTransform(local);
    }
}

bool Body::writeBack(const Mat4* parent) {
    if (!bulletBody_) {
        return false;
    }
    const btRigidBody& body = bulletBody_->body();
    const bool parentMoved = parent != nullptr && *parent != seenParent_;
    if (!std::exchange(wasAwake_, body.isActive()) && !wasAwake_ && !parentMoved) {
        return false;
    }
    const btTransform& centre = body.getWorldTransform();
    // An angle stays as it was typed until the body really turns.
    const bool turned = parentMoved || !body.getAngularVelocity().isZero();
    frame_ = centred(centre, -centreOfMass_);
    const glm::mat3 rotation = fromBullet(frame_.getBasis());
    placeObject(parent, fromBullet(frame_.getOrigin()), turned ? &rotation : nullptr);
    seenTransform_ = object->transform();
    if (parentMoved) {
        seenParent_ = *parent;
    }

    const Vec3 velocity = fromBullet(body.getLinearVelocity());
    const Vec3 angularVelocity = glm::degrees(fromBullet(body.getAngularVelocity()));
    const bool changed = velocity != component->velocity || angularVelocity != component->angularVelocity;
    seenSettings_.velocity = component->velocity = velocity;
    seenSettings_.angularVelocity = component->angularVelocity = angularVelocity;
    return changed;
}

void Body::stayUnder(const Mat4& parent) {
    if (parent == seenParent_) {
        return;
    }
    const glm::mat3 rotation = fromBullet(frame_.getBasis());
    const bool turned = glm::mat3(parent) != glm::mat3(seenParent_);
    placeObject(&parent, fromBullet(frame_.getOrigin()), turned ? &rotation : nullptr);
    seenTransform_ = object->transform();
    seenParent_ = parent;
}

bool Body::undoAncestorMove(const Mat4& parent, const btTransform& from, const btTransform& to, float longest) {
    const Transform& local = object->transform();
    const Vec3 carried = worldPositionOf(seenTransform_.value_or(local), &parent);
    const btTransform undo = from * to.inverse();
    if (glm::distance(fromBullet(undo * toBullet(carried)), carried) > longest) {
        return false;
    }
    // If a script has also moved the object itself a long way, it stays where the script put it.
    if (const Vec3 position = worldPositionOf(local, &parent); glm::distance(position, carried) <= longest) {
        const glm::mat3 rotation = fromBullet(undo.getBasis()) * worldRotationOf(local, &parent);
        placeObject(&parent, fromBullet(undo * toBullet(position)),
                    from.getBasis() == to.getBasis() ? nullptr : &rotation);
    }
    return true;
}

Motion Body::ownMotion(float seconds) const {
    const Vec3 degrees =
        fromBullet(withinLimit(component->angularVelocity, maxPhysicsSpeed, *object, angularVelocityLimit));
    return Motion{withinLimit(component->velocity, maxPhysicsSpeed, *object, velocityLimit),
                  toBullet(glm::radians(degrees))} *
           seconds;
}

void Body::moveByVelocity(const Mat4* parent, float seconds) {
    const Motion motion = ownMotion(seconds);
    const Vec3 shift = fromBullet(motion.shift);
    const Vec3 turn = fromBullet(motion.turn);
    const float angle = glm::length(turn);
    if (shift == Vec3(0) && angle == 0) {
        return;
    }
    const Transform& local = object->transform();
    const glm::mat3 rotation =
        angle > 0 ? glm::mat3_cast(glm::angleAxis(angle, turn / angle)) * worldRotationOf(local, parent) : glm::mat3(1);
    placeObject(parent, worldPositionOf(local, parent) + shift, angle > 0 ? &rotation : nullptr);
}

} // namespace fw
