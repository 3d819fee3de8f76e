#pragma once

#include <framewalk/component.h>

namespace fw {

struct Culling {
    float radius = 1;

    void draw(Object& self) const;
    static ComponentBuilder describe();
};

} // namespace fw
