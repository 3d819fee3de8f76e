#include "core/components/hitbox.h"

namespace fw {

ComponentBuilder Hitbox::describe() {
    return component(
               "Hitbox", property("size", &Hitbox::size).atLeast(0).help("Before the object's scale"),
               property("offset", &Hitbox::offset).help("Of its centre, from the object's origin"),
               property("solid", &Hitbox::solid).help("Puts both objects back where they were when the step began"))
        .help("A box that overlaps others in the phase collision. One of a pair needs onCollision.")
        .category("Motion")
        .single();
}

} // namespace fw
