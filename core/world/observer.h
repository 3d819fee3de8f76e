#pragma once

#include "core/world/trace.h"

namespace fw {

/// Says what a serial stands for, before anything else mentions it: at the load, at a spawn's request for its
/// root, and at creation for the prefab's other objects.
struct Introduction {
    Serial object = noObject;
    ObjectId id;
    /// What it is made from, with linked instances expanded. It lives as long as the pointer given to
    /// `Observer::runBegan`.
    const SceneObject* origin = nullptr;
    std::string_view prefab; ///< Empty unless spawned. Lives as `origin` does.
    std::uint64_t spawnNumber = 0;
};

/// Changes and non-events that have no record in the trace.
namespace note {

/// It now exists, as its parent's last child. Precedes the `created` transition, and its components'
/// `attach`: read them when they are `ComponentTouched`.
struct Created {
    const Object* live;
    Serial parent;
    bool ownFlag;
    bool combined;
};
/// It now stands under `parent`, ahead of `before`; with none, last.
struct Placed {
    Serial parent;
    Serial before;
};
/// `state` applied its last request. Sent also if the flag was so already.
struct OwnFlagSet {
    bool on;
    Seq cause;
};
/// Its combined state changed while it was marked, which makes no transition.
struct CombinedSet {
    bool on;
};
/// A pending object will never be created: it was removed, or its parent was.
struct SpawnEnded {
    bool cancelled;
    Seq cause;
};
/// The component's properties or `inspect` fields may have changed. Read them before returning.
struct ComponentTouched {
    const Object* live;
    std::uint16_t index;
};
/// The component gets no more calls, bar the `destroy` of a removal.
struct ComponentEnded {
    std::uint16_t index;
    bool failed; ///< By an error, and not by `removeComponent`.
    Seq cause;
};
/// A running alarm counted down. At 0 it fires.
struct AlarmTicked {
    int slot;
    int framesLeft;
};
/// The event of that `send` left the queue, whether or not any component handles events.
struct EventEnded {
    Seq request;
    bool delivered;
};
/// Though enabled, it is left out of this frame's `draw`, since `state` would switch it off.
struct Hidden {};
/// Its components after `index` are skipped in this pass.
struct Culled {
    std::uint16_t index;
};
struct Sketched {
    const Sketch* sketch;
};
/// It overlapped the other as `collision` began, but the pair got no call.
struct CollisionSkipped {
    enum class Reason : std::uint8_t { NoHandler, NoLongerOverlapping };
    Serial other;
    Reason reason;
};
/// It was moved from there by a solid collision with `other`. Precedes the `putBack` transition.
struct PutBack {
    Serial other;
    Vec3 from; ///< In world space, like `to`.
    Vec3 to;
};
/// The hazard with that record happened again at the same site.
struct HazardRepeated {
    Seq first;
};

} // namespace note

struct Note {
    /// The `seq` that the next record will get: this happened after every earlier record began, and before that one.
    /// The `CallRun` that holds those earlier calls may not have been reported yet.
    Seq before = 0;
    Serial object = noObject;
    std::variant<note::Created, note::Placed, note::OwnFlagSet, note::CombinedSet, note::SpawnEnded,
                 note::ComponentTouched, note::ComponentEnded, note::AlarmTicked, note::EventEnded, note::Hidden,
                 note::Culled, note::Sketched, note::CollisionSkipped, note::PutBack, note::HazardRepeated>
        what;
};

struct PhaseStart {
    FrameNumber frame = 0;
    Phase phase = Phase::Load;
    int round = 0;            ///< Which fixed step or draw pass, from 0.
    Serial camera = noObject; ///< Of a draw pass.
    Seq seq = 0;              ///< Of the next record.
};

struct FrameEnd {
    FrameNumber frame = 0;
    double seconds = 0; ///< Its length.
    int fixedSteps = 0;
    std::int64_t droppedFixedSteps = 0;
    Seq seq = 0; ///< Of the next record.
};

/// Is told all that a world does, and changes nothing in it. Records and runs arrive in `seq` order.
class Observer {
public:
    Observer() = default;
    Observer(const Observer&) = delete;
    Observer& operator=(const Observer&) = delete;
    virtual ~Observer() = default;

    /// Comes first. `scene` has its linked instances expanded.
    virtual void runBegan(const World& /*world*/, const std::shared_ptr<const Scene>& /*scene*/) {}
    virtual void introduce(const Introduction& /*introduction*/) {}
    /// For every phase, idle ones too; once for each fixed step and each draw pass.
    virtual void phaseBegan(const PhaseStart& /*start*/) {}
    /// Comes also for a frame that a limit cut short.
    virtual void frameEnded(const FrameEnd& /*end*/) {}
    virtual void record(const Record& record) = 0;
    /// By default, passes each call to `record`.
    virtual void calls(const CallRun& run);
    virtual void note(const Note& /*note*/) {}
    /// As a note, with its `before`. There are too many of them to go through the variant.
    virtual void moved(Seq /*before*/, Serial /*object*/, const Transform& /*transform*/) {}
    /// If false, the world spares itself `moved` and the note `ComponentTouched`.
    [[nodiscard]] virtual bool watchesValues() const { return false; }
};

} // namespace fw
