#pragma once

#include "core/script/field_watcher.h"
#include "core/world/observer.h"

#include <map>
#include <unordered_map>

namespace fw {

/// Values of one object or component that changed, or that it began with. One that is gone is empty.
struct ValuesRecord {
    Serial object = noObject;
    int component = -1;     ///< Without one, these are the object's transform or the shapes that it drew.
    std::uint16_t type = 0; ///< The component's, as an index in the registry.
    Fields values;
};

/// Turns what an `Observer` hears of a world's values into records of what changed. It keeps only the latest of each.
class ValueWatcher {
public:
    using Report = std::function<void(const ValuesRecord&)>;

    /// The world must be there whenever a phase or a frame ends.
    ValueWatcher(const World& world, Report report);

    void note(const Note& note);
    void moved(Serial object, const Transform& transform);
    void transitioned(const TransitionRecord& transition);
    /// Reports the transforms and properties that the last phase changed.
    void phaseBegins(Phase next);
    /// The same, and then script fields and drawn shapes.
    void frameEnds();

private:
    struct Watched {
        ObjectHandle handle;
        Transform transform;
        std::optional<Transform> reported;
        std::vector<Fields> components; ///< As last reported.
    };
    using Sketches = std::map<Serial, std::vector<Sketch>>;

    void created(Serial serial, const Object& object);
    void reportTouched();
    void reportTransform(Serial serial, Watched& watched);
    void reportComponent(Serial serial, Watched& watched, std::uint16_t index);
    void reportScripts();
    void reportSketches();
    void report(ValuesRecord record) const;

    const World& world_;
    Report report_;
    const ComponentType* scriptType_;
    lua::FieldWatcher scripts_;
    std::unordered_map<Serial, Watched> objects_;
    std::vector<std::pair<Serial, int>> touched_; ///< With a component's index, or -1 for the transform.
    bool scriptRan_ = false;
    bool anyMarked_ = false;
    Sketches sketches_;
    Sketches reportedSketches_;
};

} // namespace fw
