#pragma once

#include "editor/model/document/places.h"
#include "editor/panels/inspector/component_menu.h"
#include "editor/panels/inspector/inspector_panel.h"
#include "editor/panels/inspector/object_row.h"
#include "editor/panels/inspector/value_table.h"
#include "editor/widgets/card.h"

namespace fw {

class AliasRows;
class FlagBox;
class ScriptRows;

/// One component of the selected objects, with a row for each property in its description.
class ComponentCard final : public Card {
public:
    ComponentCard(const InspectorContext& context, ComponentKey key);

    void display(const Inspected& subject);
    /// Unfolds the card, and gives what to scroll to.
    QWidget* reveal(const PropertyPlace& place);

protected:
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void describe(const Inspected& subject, std::size_t index);
    void showUnknown(const Inspected& subject, std::size_t index);
    void showFields(const Inspected& subject, int index);
    void showSwitch(const Inspected& subject);
    void switchTo(bool on);
    void fillMenu(QMenu& menu);

    const InspectorContext context_;
    ComponentKey key_;
    const ComponentType* type_; ///< Null for an unknown one.
    std::vector<ObjectRow*> rows_;
    ScriptRows* script_ = nullptr;
    AliasRows* aliases_ = nullptr;
    QWidget* unknownNote_ = nullptr;
    ValueTable* unknown_ = nullptr;
    ValueTable* fields_ = nullptr;
    FlagBox* switch_;
    QToolButton* menuButton_;
    ComponentMenu menu_;
};

} // namespace fw
