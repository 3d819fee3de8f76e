#pragma once

#include "editor/panels/tree/tree_context.h"

// While editing, each of these is an edit of the document. While a run is shown, it is a request to that run.

namespace fw {

void setObjectsEnabled(const TreeContext& context, const std::vector<ObjectId>& ids, bool enabled);
void removeObjects(const TreeContext& context, const std::vector<ObjectId>& ids);
void moveObjects(const TreeContext& context, const std::vector<ObjectId>& ids, const Place& place);
void addInstance(const TreeContext& context, const std::string& prefab, const Place& place);

/// Gives the flag to all of them, or takes it away, by what the object `leader` has. Only while editing.
void toggleVisibility(const TreeContext& context, Visibility::Flag flag, const ObjectId& leader,
                      const std::vector<ObjectId>& ids);

} // namespace fw
