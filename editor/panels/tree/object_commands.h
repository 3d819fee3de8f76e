#pragma once

#include "editor/shell/workspace.h"

// While editing, each of these is an edit of the document. While a run is shown, it is a request to that run.

namespace fw {

void setObjectsEnabled(Workspace& workspace, const std::vector<ObjectId>& ids, bool enabled);
void removeObjects(Workspace& workspace, const std::vector<ObjectId>& ids);
void moveObjects(Workspace& workspace, const std::vector<ObjectId>& ids, const Place& place);
void addInstance(Workspace& workspace, const std::string& prefab, const Place& place);

} // namespace fw
