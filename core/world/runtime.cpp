#include "core/world/runtime.h"

#include "core/base/limits.h"
#include "core/base/text.h"

namespace fw {

Runtime::Runtime(World& world, const Scene& scene, const Registry& registry, WorldOptions options)
    : world_(world), registry_(registry), settings_(scene.settings), folder_(scene), options_(std::move(options)),
      tree_(scene.objects.size()) {
    if (tracer_.watchesValues()) {
        changes_.traceMoves();
    }
}

Result<void> Runtime::load(const Scene& scene, std::shared_ptr<const Scene> kept) {
    if (settings_.frameRate < 1 || settings_.fixedRate < 1) {
        return failure("frameRate and fixedRate must be at least 1");
    }
    if (scene.objects.size() > limits::objects) {
        return failure("the scene is past the limit of " + countText(limits::objects) + " objects");
    }
    const auto built = buildHierarchy(scene.objects);
    if (const auto* fault = std::get_if<HierarchyFault>(&built)) {
        return failure(fault->message);
    }
    if (auto read = catalog_.read(scene, std::get<Hierarchy>(built), types_); !read) {
        return read;
    }
    if (options_.system) {
        systems_.push_back(&options_.system(services_));
    }
    for (const Registry::SystemFactory make : registry_.systems()) {
        systems_.push_back(ownedSystems_.emplace_back(make(services_)).get());
    }
    if (tracer_.isOn()) {
        Profile profile = engineProfile(registry_);
        for (System* system : systems_) {
            system->describe(profile);
        }
        tracer_.beginRun(std::move(profile), std::move(kept));
    }
    if (options_.beforeLoad) {
        options_.beforeLoad(services_);
    }
    auto loaded = spawner_.load(scene, std::get<Hierarchy>(built));
    if (loaded) {
        reporter_.findOverflows();
    }
    return loaded;
}

void Runtime::close() {
    requests_.close();
    tracer_.switchOff();
    options_.onMessage = nullptr;
    for (const runtime::Slot slot : order_.slots()) {
        Object* object = tree_.find(tree_.handle(slot));
        for (std::uint16_t index = 0; object != nullptr && index < object->componentCount(); ++index) {
            if (runtime::stateOf(*object, index) == detail::ComponentState::Live) {
                caller_.destroy(*object, index, noSeq);
            }
        }
    }
    storage_.freeEverything();
    systems_.clear();
    ownedSystems_.clear();
}

} // namespace fw
