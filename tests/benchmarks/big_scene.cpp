#include "tests/benchmarks/big_scene.h"

#include "tests/support/scenes.h"

namespace fw::bench {

Scene bigScene(int roots, const ComponentData& component) {
    Scene scene;
    scene.prefabs.push_back({"Leaf", {test::object("leaf", {}, {component})}, {}});
    scene.objects.reserve(static_cast<std::size_t>(roots) * 100);
    const auto add = [&](const ObjectId& parent, DVec3 position) {
        const ObjectId id = 'o' + std::to_string(scene.objects.size());
        return scene.objects.emplace_back(test::object(id, parent, {component}, position)).id;
    };
    for (int root = 0; root < roots; ++root) {
        const ObjectId rootId = add({}, {root % 32 * 24, 0, root / 32 * 24});
        for (int child = 0; child < 9; ++child) {
            const ObjectId childId = add(rootId, {child * 2, 2, 0});
            for (int leaf = 0; leaf < 10; ++leaf) {
                add(childId, {0, 2, leaf * 2});
            }
        }
    }
    return scene;
}

} // namespace fw::bench
