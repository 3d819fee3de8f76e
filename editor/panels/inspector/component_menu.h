#pragma once

#include "editor/model/document/property_address.h"
#include "editor/panels/inspector/inspector_panel.h"

class QMenu;

namespace fw {

/// What the menu of a component's card may offer.
struct ComponentMenu {
    bool mayEdit = false; ///< In a run it can only be copied.
    bool mayRemove = false;
    bool mayMoveUp = false;
    bool mayMoveDown = false;
    bool mayFit = false;

    /// Its entries act on the selected objects.
    void fill(QMenu& menu, const InspectorContext& context, const ComponentKey& key) const;
};

/// The type of the component that the clipboard holds. Empty if none.
[[nodiscard]] std::string componentTypeInClipboard();
Result<void> pasteComponentFromClipboard(SceneDocument& document, const std::vector<ObjectId>& ids);
/// After an edit that has added a component: scrolls to its card, if it is one object's.
Result<void> showingAdded(const InspectorContext& context, const std::vector<ObjectId>& ids, Result<void> added);

} // namespace fw
