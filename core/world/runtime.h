#pragma once

#include "core/scene/scene_folder.h"
#include "core/world/alarms.h"
#include "core/world/catalog.h"
#include "core/world/change_watch.h"
#include "core/world/clock.h"
#include "core/world/component_state.h"
#include "core/world/devices.h"
#include "core/world/drawing.h"
#include "core/world/frame.h"
#include "core/world/inbox.h"
#include "core/world/mailbox.h"
#include "core/world/remover.h"
#include "core/world/spawner.h"
#include "core/world/states.h"
#include "core/world/storage.h"
#include "core/world/sweep.h"
#include "core/world/tracer.h"

namespace fw {

/// A world's parts, which find each other here. Only `core/world` sees this.
class Runtime {
public:
    Runtime(World& owner, const Scene& scene, const Registry& components, WorldOptions given);
    Runtime(const Runtime&) = delete;
    Runtime& operator=(const Runtime&) = delete;
    ~Runtime() = default;

    [[nodiscard]] static Runtime& of(const World& world) { return *world.runtime_; }

    /// `scene` has no linked instances. `kept` holds it for the observer, if there is one.
    Result<void> load(const Scene& scene, std::shared_ptr<const Scene> kept);
    void close();
    /// Requests do nothing once the run has stopped or the world is closing.
    [[nodiscard]] bool takesRequests() const { return !closing_ && !reporter.stopped(); }

    /// Moves a live object in the tree, ahead of `before` or last.
    void place(runtime::Slot slot, runtime::Slot parent, runtime::Slot before, const Transform& local, Seq cause);
    /// For an object with `WatchedFlag`.
    void moved(runtime::Slot slot, const Transform& local) {
        changes.changed(slot);
        tracer.moved(slot, local);
    }

    World& world;
    const Registry& registry;
    const Settings settings;
    const SceneFolder folder;
    WorldOptions options;
    std::uint64_t castVersion = 1;
    /// By slot, with the serial of the object that it was stored for.
    std::vector<std::pair<Serial, Vec3>> previousPositions;

    runtime::TypeTable types;
    runtime::Tree tree;
    runtime::Catalog catalog{tree};
    runtime::SceneOrder order{tree, types};
    runtime::Storage storage{*this};
    runtime::Tracer tracer;
    runtime::ChangeWatch changes{*this};
    runtime::Reporter reporter{*this};
    runtime::Caller caller{*this};
    runtime::Sweep sweep{*this};

    runtime::Frame frame{*this};
    runtime::Clock clock{settings};
    runtime::Inbox inbox;
    runtime::Spawner spawner{*this};
    runtime::States states{*this};
    runtime::Mailbox mailbox{*this};
    runtime::Alarms alarms{*this};
    runtime::Devices devices{*this};
    runtime::Remover remover{*this};
    runtime::Drawing drawing{*this};

    Stage stage{*this};
    std::vector<std::unique_ptr<System>> systems;

private:
    std::shared_ptr<const Scene> kept_;
    bool closing_ = false;
};

} // namespace fw
