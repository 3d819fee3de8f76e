#include "core/physics/rigid_body.h"

namespace fw {

ComponentBuilder RigidBody::describe() {
    return component(
               "RigidBody", property("mass", &RigidBody::mass).unit("kg").atLeast(0).help("0 makes it kinematic"),
               property("velocity", &RigidBody::velocity).unit("m/s").help("In world space"),
               property("angularVelocity", &RigidBody::angularVelocity).unit("°/s").help("About the world's axes"),
               property("kinematic", &RigidBody::kinematic)
                   .help("Moved only by scripts and its own velocity; it pushes others, and nothing pushes it"),
               property("friction", &RigidBody::friction).range(0, 10).help("Its grip; 0 slides freely"),
               property("bounce", &RigidBody::bounce).range(0, 1).help("The share of speed that a hit gives back"),
               property("linearDamping", &RigidBody::linearDamping)
                   .range(0, 1)
                   .help("The share of its velocity that it loses each second"),
               property("angularDamping", &RigidBody::angularDamping)
                   .range(0, 1)
                   .help("The share of its angular velocity that it loses each second"),
               property("gravityScale", &RigidBody::gravityScale).help("Multiplies the scene's gravity"),
               property("moveAxes", &RigidBody::moveAxes).range(0, 1).help("0 stops it moving along that world axis"),
               property("turnAxes", &RigidBody::turnAxes).range(0, 1).help("0 stops it turning about that world axis"))
        .help("Lets gravity, forces and collisions move the object, at the fixed rate.")
        .category("Physics")
        .single();
}

} // namespace fw
