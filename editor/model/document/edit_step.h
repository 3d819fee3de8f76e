#pragma once

#include "core/scene/references.h"
#include "editor/model/document/object_tree.h"

namespace fw {

// Applying an edit turns it into its own inverse, so undo and redo are one operation.

struct ValueEdit {
    std::string scope;
    ObjectList objects; ///< Each replaces the object of its id, in the same place.
};

struct StructureEdit {
    std::string scope;
    std::vector<ObjectId> removed{}; ///< With their descendants.
    ObjectList added{};
    std::vector<Slot> places{}; ///< Of the added subtrees, and of objects that move.
};

struct PrefabsEdit {
    std::vector<Prefab> prefabs;
};

struct SettingsEdit {
    Settings settings;
    std::string description;
};

struct AcceptedEdit {
    std::vector<Acceptance> accepted;
};

using SceneEdit = std::variant<ValueEdit, StructureEdit, PrefabsEdit, SettingsEdit, AcceptedEdit>;

/// Mends what names a file, after that file or the scene has moved.
struct PathRewriter {
    FilePathRewrite path;
    std::function<void(SceneObject&)> wholeObject{}; ///< If set, objects get this in place of `path`.

    void rewrite(SceneObject& object) const;
    void rewrite(Prefab& prefab) const;
    void rewrite(SceneEdit& edit) const;
};

/// What the user was looking at.
struct EditFocus {
    std::string scope;
    std::vector<ObjectId> selection;
};

/// An object of a prefab, or of the scene, has got another id.
struct IdChange {
    std::string scope;
    ObjectId from;
    ObjectId to;
};

/// One entry of the undo history.
struct EditStep {
    std::string text;
    EditFocus before;
    EditFocus after{};
    std::vector<SceneEdit> edits{}; ///< Inverses, in the order made; after an undo, the edits themselves.
    std::optional<IdChange> idChange{};

    /// Joins neighbouring inverses of a kind, so that a long drag holds each object once.
    void compact();
};

} // namespace fw
