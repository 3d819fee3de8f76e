#pragma once

#include "editor/panels/inspector/inspector_context.h"
#include "editor/panels/inspector/object_row.h"

namespace fw {

/// A row for each of a Script's aliases. It hides if there are none.
class AliasRows final : public QWidget {
public:
    AliasRows(const InspectorContext& context, ComponentKey key);

    void display(const Inspected& subject);

private:
    const InspectorContext context_;
    ComponentKey key_;
    std::vector<std::pair<std::string, PropertyKind>> aliases_; ///< What the rows were made for.
    std::vector<ObjectRow*> rows_;
};

} // namespace fw
