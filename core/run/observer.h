#pragma once

#include "core/run/accesses.h"
#include "core/run/notes.h"
#include "core/run/transform_parts.h"

#include <framewalk/scene.h>

namespace fw {

/// Says what a serial stands for, before any other event names it. It may come again when more is known.
struct Introduction {
    Serial object = noObject;
    ObjectId id;
    std::string name{};                          ///< For display.
    std::shared_ptr<const SceneObject> origin{}; ///< What it is made from: its components and their first values.
    std::string prefab{};                        ///< That it, or the instance that it is part of, comes from.
    std::optional<Transform> transform{};        ///< Its first, local to its parent. None if it has no place in space.
    bool enabled = true;                         ///< Its own flag until it is created.
    bool canvas = false;                         ///< Its transform and shapes are in pixels, with Y down.
};

struct PhaseStart {
    FrameNumber frame = 0;
    PhaseId phase;
    Serial camera = noObject; ///< Of a draw pass.
    Seq seq = 0;              ///< Of the next record.
};

struct FrameEnd {
    FrameNumber frame = 0;
    double seconds = 0;              ///< Its length.
    std::optional<int> fixedSteps{}; ///< None if the source does not say.
    std::int64_t droppedFixedSteps = 0;
    bool cutShort = false; ///< The run or its trace ends with the frame's last record, so later calls are missing.
    Seq seq = 0;           ///< Of the next record.
};

/// How much an observer wants to hear of values, which cost the source time to read.
enum class Detail : std::uint8_t {
    NoValues,
    Values,
    Everything, ///< Also `note::DeepFields`; and no note or move comes ahead of the record of its call.
    Accesses,   ///< `Values` less the scripts' fields, and each `Access`. None comes ahead of the record of its call.
};

/// Receives a run's events, which hold values only: nothing in them points into an engine. Records arrive in `seq`
/// order. Within a frame, `phaseBegan` comes before any record or note.
class Observer {
public:
    Observer() = default;
    Observer(const Observer&) = delete;
    Observer& operator=(const Observer&) = delete;
    virtual ~Observer() = default;

    [[nodiscard]] virtual Detail detail() const { return Detail::NoValues; }

    /// Comes first.
    virtual void runBegan(const std::shared_ptr<const Profile>& /*profile*/) {}
    /// The settings and prefabs that hold from this frame on. Objects come by their own events.
    virtual void sceneEntered(const std::shared_ptr<const Scene>& /*scene*/) {}
    virtual void introduce(const Introduction& /*introduction*/) {}
    /// Once for each fixed step and each draw pass. With a complete profile, also for idle phases.
    virtual void phaseBegan(const PhaseStart& /*start*/) {}
    /// Comes also for a frame that was cut short.
    virtual void frameEnded(const FrameEnd& /*end*/) {}
    virtual void record(const Record& record) = 0;
    /// By default, passes each of its records to `record`.
    virtual void calls(const CallRun& run) {
        run.forEachRecord([this](const Record& each) { record(each); });
    }
    virtual void note(Note /*note*/) {} // NOLINT(performance-unnecessary-value-param): overriders move from it.
    /// New numbers of a local transform, written by the call `by` or else by the engine. Only its `parts` count.
    /// `before` is as for a `Note`; moves are too many to go through its variant.
    virtual void moved(Seq /*before*/, Serial /*object*/, const Transform& /*transform*/, TransformParts /*parts*/,
                       Seq /*by*/) {}
    /// A new value of one of the `fields` that a `note::ComponentValues` has given. Not for `Detail::Everything`.
    virtual void fieldSet(Seq /*before*/, Serial /*object*/, std::uint16_t /*component*/, std::string_view /*name*/,
                          const Value& /*value*/) {}

    // Only for `Detail::Accesses`.

    virtual void accessed(const Access& /*access*/) {}
    /// What the running call does from here on, it does through a function of that destroyed object's script. With no
    /// object, that function has returned.
    virtual void deadCodeRuns(Serial /*object*/, const Source& /*where*/) {}
};

} // namespace fw
