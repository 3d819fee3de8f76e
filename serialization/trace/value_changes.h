#pragma once

#include "core/run/observer.h"

#include <unordered_map>

namespace fw {

/// A trace's record of values that changed. One that is gone is empty.
struct ValuesRecord {
    Serial object = noObject;
    int component = -1; ///< Without one, these are the object's transform or a shape that it drew.
    std::string type{};
    Seq by = noSeq;
    Fields values{};
    Fields fields{};        ///< As a patch; see field_patch.h.
    bool allFields = false; ///< `fields` is no patch, but lists them all by name.
    bool initial = false;
    bool deep = false; ///< `values` come from a `note::DeepFields`.

    [[nodiscard]] bool empty() const { return values.empty() && fields.empty() && !allFields; }
};

/// `position`, `rotation` and `scale`.
[[nodiscard]] Fields valuesOf(const Transform& transform);
/// Its properties as a trace gives them: without code and rules, and without the folder of an absolute path.
[[nodiscard]] Fields valuesOf(const Profile& profile, const ComponentData& authored, const Fields& changed = {});
[[nodiscard]] Value valueOf(const Sketch& sketch);
[[nodiscard]] std::optional<Sketch> sketchFrom(const Value& value);

/// Events give whole transforms and components, and a trace only what changed. This keeps the latest of each, to tell.
class ValueChanges {
public:
    explicit ValueChanges(std::shared_ptr<const Profile> profile) : profile_(std::move(profile)) {}

    void introduce(const Introduction& introduction);
    void forget(Serial object) { objects_.erase(object); }

    [[nodiscard]] ValuesRecord moved(Serial object, const Transform& given, TransformParts parts, Seq by);
    [[nodiscard]] ValuesRecord noted(Serial object, note::ComponentValues values);
    /// Leaves out the values that are written already.
    [[nodiscard]] ValuesRecord noted(Serial object, note::DeepFields deep);
    [[nodiscard]] ValuesRecord noted(Serial object, const note::Sketched& sketched);
    /// For the shapes that were drawn in the frame before, and not in this one.
    [[nodiscard]] std::vector<ValuesRecord> endFrame();

private:
    struct Component {
        Fields changed;
        Fields fields;
        Fields written; ///< The fields whose latest value in the trace is a number, a flag, a vector or an object.
    };
    struct Known {
        std::shared_ptr<const SceneObject> origin;
        Transform transform;
        std::vector<Component> components;
    };

    std::shared_ptr<const Profile> profile_;
    std::unordered_map<Serial, Known> objects_;
    std::map<Serial, int> shapeCounts_;
    std::map<Serial, int> lastShapeCounts_;
};

} // namespace fw
