#pragma once

#include "editor/model/document/scene_document.h"

namespace fw {

/// Gives an object of the scope another id, as one undo step. All references and the selection follow.
Result<void> changeId(SceneDocument& document, const ObjectId& id, const ObjectId& newId);

} // namespace fw
