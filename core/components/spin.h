#pragma once

#include <framewalk/component.h>

namespace fw {

struct Spin {
    float speed = 90;

    void update(Object& self, float seconds) const { self.rotateY(speed * seconds); }

    static ComponentBuilder describe() {
        return component("Spin", property("speed", &Spin::speed).unit("°/s").help("How fast it turns about Y"))
            .help("Turns the object in update.")
            .category("Motion");
    }
};

} // namespace fw
