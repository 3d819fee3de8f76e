#pragma once

#include "core/world/remover.h"
#include "core/world/scene_library.h"
#include "core/world/spawner.h"

namespace fw::runtime {

/// Takes requests for another scene, and carries out the last as `spawn` begins.
class SceneChanges {
public:
    SceneChanges(Settings& settings, const FramePosition& position, Clock& clock, const CallStack& stack,
                 Catalog& catalog, SceneLibrary& library, Tracer& tracer, Reporter& reporter, EventQueue& events,
                 Spawner& spawner, Remover& remover)
        : settings_(settings), position_(position), clock_(clock), stack_(stack), catalog_(catalog), library_(library),
          tracer_(tracer), reporter_(reporter), events_(events), spawner_(spawner), remover_(remover) {}

    void request(std::optional<std::string_view> path); ///< With none, for the running scene.
    [[nodiscard]] bool isRequested() const { return requested_.scene != nullptr; }

    /// Before the time of the change's frame is counted, since the new scene's rates hold for it.
    void adoptRates() { clock_.changeRates(requested_.scene->kept->settings); }
    void begin(); ///< The remover then has the `destroy` calls.
    [[nodiscard]] bool isUnderWay() const { return underWay_.scene != nullptr; }
    void finish(); ///< After those. The spawner then has the `init` calls.

private:
    struct Change {
        const ScenePlan* scene = nullptr;
        Seq request = noSeq;
    };

    Settings& settings_;
    const FramePosition& position_;
    Clock& clock_;
    const CallStack& stack_;
    Catalog& catalog_;
    SceneLibrary& library_;
    Tracer& tracer_;
    Reporter& reporter_;
    EventQueue& events_;
    Spawner& spawner_;
    Remover& remover_;

    Change requested_;
    Change underWay_;
};

} // namespace fw::runtime
