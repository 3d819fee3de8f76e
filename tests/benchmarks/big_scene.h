#pragma once

#include <framewalk/scene.h>

namespace fw::bench {

/// The benchmarks' world: each root has 9 children with 10 leaves each, so 100 objects in all. Ids run from `o0` in
/// scene order. Every object has that component, and so has the one object of the prefab `Leaf`.
[[nodiscard]] Scene bigScene(int roots = 1000, const ComponentData& component = {"Spin", {}, {}});

} // namespace fw::bench
