#pragma once

#include "core/scene/instances.h"
#include "editor/model/document/document_change.h"
#include "editor/model/document/edit_step.h"

#include <functional>
#include <utility>

namespace fw {

/// A document's values, without its history: applies edits, keeps instances resolved, and notes what changed.
class SceneContent {
public:
    explicit SceneContent(Scene scene);

    [[nodiscard]] const Scene& header() const { return header_; } ///< All but the scene's objects.
    [[nodiscard]] const ObjectTree& tree() const { return prefabTree_ ? *prefabTree_ : sceneTree_; }
    [[nodiscard]] const ObjectTree& sceneTree() const { return sceneTree_; }
    [[nodiscard]] const std::string& scope() const { return scope_; }
    [[nodiscard]] Scene snapshot() const;
    [[nodiscard]] InstanceExpander& expander();

    void setScope(const std::string& prefab); ///< One that does not exist means the scene.
    void apply(SceneEdit& edit);
    [[nodiscard]] bool wouldChange(const SceneEdit& edit) const;
    /// Changes every object and prefab in place, for a scene that now lives in `folder`.
    void rewrite(std::filesystem::path folder, const std::function<void(SceneObject&)>& changeObject,
                 const std::function<void(Prefab&)>& changePrefab);
    [[nodiscard]] DocumentChange takeChange() { return std::exchange(change_, {}); }

private:
    [[nodiscard]] ObjectTree& editedTree() { return prefabTree_ ? *prefabTree_ : sceneTree_; }
    void exchange(ValueEdit& edit);
    void exchange(StructureEdit& edit);
    void exchange(PrefabsEdit& edit);
    void exchange(SettingsEdit& edit);
    void exchangeObject(ObjectNode& node, SceneObject& object);
    void notePrefabsChanged();
    void storeScope();
    void loadScope();
    void resolve(ObjectNode& node);
    void resolveAll();

    Scene header_;
    ObjectTree sceneTree_;
    std::unique_ptr<ObjectTree> prefabTree_;
    std::optional<InstanceExpander> expander_; ///< Of the prefabs as they are now; made when needed.
    std::string scope_;
    bool sceneIsResolved_ = false; ///< Its instances wait while a prefab is being edited.
    DocumentChange change_;
};

} // namespace fw
