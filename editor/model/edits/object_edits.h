#pragma once

#include "editor/model/document/scene_document.h"

// Edits that are built from the document's own. Each is one undo step.

namespace fw {

/// For the name of an undo step: `Door`, or `3 objects`.
[[nodiscard]] QString objectsText(const SceneDocument& document, const std::vector<ObjectId>& ids);

/// Their new common parent must then be persistent in their place. The objects must exist.
[[nodiscard]] bool isAnyPersistent(const SceneDocument& document, const std::vector<ObjectId>& ids);

/// Gives a fresh id to each of the copy's objects whose own is taken. Parents and references among them follow; others
/// stay. `copy` has the document's prefabs, and then any that come along, whose references follow too.
/// Gives those that could not, for `reportLostReferences`.
[[nodiscard]] std::vector<std::string> replaceTakenIds(const SceneDocument& document, Scene& copy);

/// Inserts the objects, numbering the names of the topmost where a sibling has them already: `Crate`, `Crate 2`.
Result<void> insertNamed(SceneDocument& document, const QString& text, ObjectList objects, const Place& place);

/// The copies stand after the last original under each parent, and become the selection.
Result<void> duplicateObjects(SceneDocument& document, const std::vector<ObjectId>& ids);

/// Puts them under a new object in their middle, which stands where the first stood and becomes the selection.
Result<void> groupObjects(SceneDocument& document, const std::vector<ObjectId>& ids);

enum class Shift : std::uint8_t { Up, Down };
/// Moves each by one place among its siblings, where it can.
Result<void> shiftObjects(SceneDocument& document, const std::vector<ObjectId>& ids, Shift way);

/// The place just after an object, or after the instance that it is a member of. With no such object, the end.
[[nodiscard]] Place placeBeside(const SceneDocument& document, const ObjectId& id);

} // namespace fw
