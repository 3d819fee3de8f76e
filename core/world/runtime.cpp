#include "core/world/runtime.h"

namespace fw {

Runtime::Runtime(World& world, const Scene& scene, const Registry& registry, WorldOptions options)
    : world_(world), registry_(registry), settings_(scene.settings), options_(std::move(options)),
      tree_(scene.objects.size()), library_(scene, options_, registry_, types_, catalog_) {
    if (tracer_.watchesValues()) {
        changes_.traceMoves();
    }
}

Result<void> Runtime::load(const Scene& scene, std::shared_ptr<const Scene> kept) {
    auto planned = runtime::planScene(scene, std::move(kept), types_);
    if (!planned) {
        return planned.error();
    }
    runtime::ScenePlan& plan = catalog_.add(std::move(*planned));
    catalog_.enterScene(plan);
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
        tracer_.beginRun(std::move(profile));
    }
    if (options_.beforeLoad) {
        options_.beforeLoad(services_);
    }
    auto loaded = spawner_.load(scene);
    if (!plan.kept) {
        plan.hierarchy = {};
    }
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
