#pragma once

#include "core/world/frame.h"
#include "core/world/previous_positions.h"
#include "core/world/world_services.h"

namespace fw {

/// Owns a world's parts and gives each its collaborators. No part sees it: only the three classes through which a
/// world is used do, and they pass each call on to a part.
class Runtime {
public:
    Runtime(World& world, const Scene& scene, const Registry& registry, WorldOptions options);
    Runtime(const Runtime&) = delete;
    Runtime& operator=(const Runtime&) = delete;
    ~Runtime() = default;

    /// `scene` has no linked instances. `kept` holds it, if there is an observer or the scene may be restarted.
    Result<void> load(const Scene& scene, std::shared_ptr<const Scene> kept);
    /// Gives `destroy` to what is left, and frees it.
    void close();

private:
    friend class Object;
    friend class World;
    friend class WorldServices;

    [[nodiscard]] static Runtime& of(const World& world) { return *world.runtime_; }

    World& world_;
    const Registry& registry_;
    Settings settings_; ///< Of the running scene.
    WorldOptions options_;
    std::vector<System*> systems_; ///< The one of the options, if any, and then those of the registry.

    // Each part uses only parts above it.
    runtime::TypeTable types_{registry_};
    runtime::Tree tree_;
    runtime::FramePosition position_;
    runtime::Clock clock_{settings_};
    runtime::PreviousPositions previousPositions_{tree_};
    runtime::SceneOrder order_{tree_, types_};
    runtime::CallStack stack_{tree_};
    runtime::Catalog catalog_{tree_, position_, stack_};
    runtime::SceneLibrary library_;
    runtime::ObjectIndex index_{tree_, order_, catalog_};
    runtime::ChangeWatch changes_{registry_, tree_};
    runtime::Tracer tracer_{tree_, stack_, catalog_, changes_, options_.observer};
    runtime::Reporter reporter_{options_, tree_, position_, stack_, catalog_, tracer_};
    runtime::HandleChecks handles_{tree_, stack_, catalog_, reporter_};
    runtime::Caller caller_{types_, tree_, order_, stack_, tracer_, reporter_};
    runtime::CallLoop loop_{types_, tree_, order_, stack_, tracer_, reporter_, caller_};
    runtime::Storage storage_{world_, types_, tree_, order_, tracer_, caller_};
    runtime::EventQueue events_{tree_, order_, catalog_, tracer_, reporter_};
    runtime::Alarms alarms_{tree_, order_, catalog_, tracer_, reporter_};
    runtime::Tasks tasks_{tree_, position_, clock_, order_, stack_, tracer_, caller_};
    runtime::Devices devices_{tree_, order_};
    runtime::States states_{tree_, position_, order_, stack_, catalog_, changes_, tracer_, reporter_, events_};
    runtime::Spawner spawner_{types_,  tree_,     order_,  catalog_, index_,  changes_,
                              tracer_, reporter_, caller_, storage_, events_, states_};
    runtime::Remover remover_{tree_,     position_, order_,   catalog_, changes_, tracer_,
                              reporter_, caller_,   storage_, alarms_,  tasks_,   states_};
    runtime::SceneChanges scenes_{settings_, position_, clock_,  stack_,   catalog_, library_,
                                  tracer_,   reporter_, events_, spawner_, remover_};
    runtime::Drawing drawing_{systems_, tree_, order_, stack_, tracer_, reporter_, states_};
    runtime::Requests requests_{systems_, tree_,   position_, stack_,  catalog_, tracer_,  reporter_,
                                handles_, events_, alarms_,   states_, spawner_, remover_, scenes_};
    runtime::InputQueue input_{
        std::move(options_.recording), position_, clock_, reporter_, devices_, remover_, requests_};
    runtime::Frame frame_{systems_, position_, clock_,  stack_,   tracer_, reporter_, caller_,
                          loop_,    storage_,  events_, alarms_,  tasks_,  devices_,  states_,
                          spawner_, remover_,  scenes_, drawing_, input_};

    WorldServices services_{*this, tracer_};
    std::vector<std::unique_ptr<System>> ownedSystems_;
};

} // namespace fw
