#pragma once

#include "core/scene/instances.h"
#include "core/scene/references.h"
#include "editor/model/document/edit_step.h"

#include <utility>

namespace fw {

/// All that one edit, step, undo or redo did to the objects in scope.
struct DocumentChange {
    bool reset = false;     ///< Another scene or scope, or instances were rebuilt: read everything again.
    bool structure = false; ///< Objects were added, removed or moved. Set with `reset` too.
    bool prefabs = false;
    bool settings = false; ///< The settings or the description changed.
    bool accepted = false; ///< The list of accepted findings changed.
    /// Those that were added, or whose own values changed; not their descendants. One may be gone again.
    std::vector<ObjectId> objects;
    std::optional<IdChange> idChange{};

    [[nodiscard]] bool empty() const {
        return !reset && !structure && !prefabs && !settings && !accepted && objects.empty();
    }
};

/// A document's values, without its history: applies edits, keeps instances resolved, and notes what changed.
class SceneContent {
public:
    /// With a `prefabFile` it stands for that file alone, and the scene only holds its prefab and those nested in it.
    explicit SceneContent(Scene scene, FilePath prefabFile = {});

    [[nodiscard]] const Scene& header() const { return header_; } ///< All but the scene's objects.
    [[nodiscard]] const ObjectTree& tree() const { return prefabTree_ ? *prefabTree_ : sceneTree_; }
    [[nodiscard]] const ObjectTree& sceneTree() const { return sceneTree_; }
    [[nodiscard]] const std::string& scope() const { return scope_; }
    [[nodiscard]] const FilePath& prefabFile() const { return prefabFile_; }
    [[nodiscard]] std::string homeScope() const; ///< The prefab that is kept in the `prefabFile`.
    [[nodiscard]] Scene snapshot() const;
    [[nodiscard]] InstanceExpander& expander();

    void setScope(const std::string& prefab); ///< One that does not exist means the scene.
    void apply(SceneEdit& edit);
    [[nodiscard]] bool wouldChange(const SceneEdit& edit) const;
    /// Rewrites every path, for a scene that now lives in `folder`.
    void moveToFolder(std::filesystem::path folder, const PathRewriter& rewriter);
    void placeInProject(const std::filesystem::path& file); ///< Sets `Scene::pathInProject`. `file` may be empty.
    void noteAllChanged();
    [[nodiscard]] DocumentChange takeChange() { return std::exchange(change_, {}); }

private:
    [[nodiscard]] ObjectTree& editedTree() { return prefabTree_ ? *prefabTree_ : sceneTree_; }
    void exchange(ValueEdit& edit);
    void exchange(StructureEdit& edit);
    void exchange(PrefabsEdit& edit);
    void exchange(SettingsEdit& edit);
    void exchange(AcceptedEdit& edit);
    void exchangeObject(ObjectNode& node, SceneObject& object);
    void notePrefabsChanged();
    void storeScope();
    void loadScope();
    void resolve(ObjectNode& node);
    void resolveAll();

    Scene header_;
    FilePath prefabFile_;
    ObjectTree sceneTree_;
    std::unique_ptr<ObjectTree> prefabTree_;
    std::optional<InstanceExpander> expander_; ///< Of the prefabs as they are now; made when needed.
    std::string scope_;
    bool sceneIsResolved_ = false; ///< Its instances wait while a prefab is being edited.
    DocumentChange change_;
};

} // namespace fw
