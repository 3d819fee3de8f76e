#include "core/world/runtime.h"

#include "core/base/limits.h"
#include "core/base/text.h"

namespace fw {

Runtime::Runtime(World& owner, const Scene& scene, const Registry& components, WorldOptions given)
    : world(owner), registry(components), settings(scene.settings), folder(scene), options(std::move(given)),
      types(components), tree(scene.objects.size()), tracer(*this, options.observer),
      inbox(*this, std::move(options.recording)) {}

Result<void> Runtime::load(const Scene& scene, std::shared_ptr<const Scene> kept) {
    if (settings.frameRate < 1 || settings.fixedRate < 1) {
        return failure("frameRate and fixedRate must be at least 1");
    }
    if (scene.objects.size() > limits::objects) {
        return failure("the scene is past the limit of " + countText(limits::objects) + " objects");
    }
    const auto built = buildHierarchy(scene.objects);
    if (const auto* fault = std::get_if<HierarchyFault>(&built)) {
        return failure(fault->message);
    }
    if (auto read = catalog.read(scene, std::get<Hierarchy>(built), types); !read) {
        return read;
    }
    for (const Registry::SystemFactory make : registry.systems()) {
        systems.push_back(make(stage));
    }
    kept_ = std::move(kept);
    if (options.observer != nullptr) {
        options.observer->runBegan(world, kept_);
    }
    tracer.enterPhase({});
    tracer.announce();
    return spawner.load(scene, std::get<Hierarchy>(built));
}

void Runtime::close() {
    closing_ = true;
    tracer.switchOff();
    options.onMessage = nullptr;
    Call call;
    call.callback = Callback::Destroy;
    for (const runtime::Slot slot : order.slots()) {
        Object* object = tree.find(tree.handle(slot));
        for (std::uint16_t index = 0; object != nullptr && index < object->componentCount(); ++index) {
            if (runtime::stateOf(*object, index) == detail::ComponentState::Live &&
                runtime::implements(*object, index, Callback::Destroy)) {
                caller.invoke(*object, index, call, noSeq);
            }
        }
    }
    storage.freeEverything();
    systems.clear();
}

void Runtime::place(runtime::Slot slot, runtime::Slot parent, runtime::Slot before, const Transform& local, Seq cause) {
    tree.unlink(slot);
    tree.link(slot, parent, before);
    order.notePlaced(slot);
    changes.changed(slot);
    states.noteReparented(slot, cause);
    tracer.note(slot, note::Placed{tree[parent].serial, tree[before].serial});
    tree[slot].object->setTransform(local);
    tracer.transition(Transition::Reparented, slot, cause);
}

} // namespace fw
