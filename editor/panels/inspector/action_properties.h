#pragma once

#include "editor/panels/inspector/property_row.h"
#include "editor/widgets/search_popup.h"

namespace fw {

/// The values that a `set` or a `spawn` gives to a component: a row for each, and a way to add another.
class ActionProperties final : public QWidget {
public:
    using Edited = std::function<void(const std::function<void(Fields&)>& change)>;

    ActionProperties(const InspectorContext& context, Edited edited, GestureHandler gestured);

    /// `receiver` tells which there are, and their types. It is null if only a run can know it.
    void display(const Fields& given, const ComponentData* receiver, bool readOnly);

private:
    void findSettable(const ComponentData* receiver);
    [[nodiscard]] FieldSpec specOf(const Field& given) const;
    [[nodiscard]] std::vector<SearchEntry> search(const QString& typed) const;
    void addProperty(const std::string& name);
    [[nodiscard]] PropertyRow* makeRow(FieldSpec spec);

    const InspectorContext context_;
    Edited edited_;
    GestureHandler gestured_;
    std::vector<FieldSpec> settable_; ///< Each has the receiver's value as its default.
    bool takesAnyName_ = false;
    std::vector<PropertyRow*> rows_;
    QToolButton* add_;
};

} // namespace fw
