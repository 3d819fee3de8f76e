#pragma once

#include "core/debug/history/moment.h"
#include "editor/model/document/property_address.h"

#include <framewalk/registry.h>

namespace fw {

class PlaySession;
class SceneDocument;

/// The objects that the inspector shows. It borrows from the document or the moment, so it is never kept.
struct Inspected {
    std::vector<const SceneObject*> objects;
    std::size_t selected = 0;

    // A large selection is compared a batch at a time. Each batch starts with the same object.
    bool continues = false;    ///< A later batch: values that were mixed in earlier ones stay mixed.
    std::size_t remaining = 0; ///< How many of the ids are left for later ones.

    // Of an object in a run. Only one is shown at a time.
    const Moment* moment = nullptr;
    Serial serial = noObject;
    bool tunable = false; ///< The run takes input, and the object exists.
    std::vector<PropertyChange> changes;
    std::unique_ptr<SceneObject> running;

    /// The next batch of the first `remaining` ids, which are read from the last.
    [[nodiscard]] static Inspected authored(const SceneDocument& document, const std::vector<ObjectId>& ids,
                                            std::size_t remaining);
    /// It has no objects if the run knows nothing of that id at the moment shown.
    [[nodiscard]] static Inspected at(const PlaySession& session, const Registry& registry, const ObjectId& id);

    [[nodiscard]] const SceneObject& first() const { return *objects.front(); }
    [[nodiscard]] bool isLive() const { return moment != nullptr; }
    [[nodiscard]] bool canTune(std::size_t component) const; ///< It is part of the run, and has not stopped.
    /// The components that all the objects have, in the first one's order.
    [[nodiscard]] std::vector<ComponentKey> commonComponents(std::size_t limit) const;
    /// What the last step changed it from, if it did.
    [[nodiscard]] std::optional<Value> before(int component, std::string_view name, bool isField = false) const;
};

} // namespace fw
