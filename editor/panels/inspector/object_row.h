#pragma once

#include "editor/model/edits/override_edits.h"
#include "editor/panels/inspector/inspected.h"
#include "editor/panels/inspector/inspector_panel.h"
#include "editor/panels/inspector/property_row.h"

namespace fw {

/// The selected objects that the document has.
[[nodiscard]] std::vector<ObjectId> editableSelection(const InspectorContext& context);

/// A row for one value of the selected objects.
class ObjectRow final : public PropertyRow {
public:
    ObjectRow(const InspectorContext& context, FieldSpec spec, PropertyAddress address);

    void display(const Inspected& subject);
    [[nodiscard]] const PropertyAddress& address() const { return address_; }

protected:
    void reset() override;
    void resetToDefault() override;
    void fillMenu(QMenu& menu) override;

private:
    using OverrideEdit = Result<void> (*)(SceneDocument&, const ObjectId&, const OverrideRef&);

    /// For a script's default or text: with the id that it reaches from that object's prefab instance.
    [[nodiscard]] Value resolvedFrom(const SceneObject& object, Value value) const;
    [[nodiscard]] Value defaultIn(const SceneObject& object) const;
    [[nodiscard]] Value valueIn(const SceneObject& object) const;
    [[nodiscard]] bool hasEffectIn(const SceneObject& object) const;
    [[nodiscard]] std::optional<OverrideRef> overrideIn(const SceneObject& object) const;
    /// What an instance's root takes from its prefab's when it is placed. Empty for any other value or object.
    [[nodiscard]] Value placedValueIn(const SceneObject& object) const;
    [[nodiscard]] bool isInheritedIn(const SceneObject& object) const;
    [[nodiscard]] std::optional<ValueAddress> runningAddressIn(const SceneObject& object) const;
    void changeEach(const std::function<void(const SceneObject&, Value&)>& change);
    void editOverrides(const QString& text, OverrideEdit edit);

    PropertyAddress address_;
    unsigned mixedParts_ = 0;
};

/// A dim heading for the rows below it, within a card.
[[nodiscard]] QWidget* subheading(const QString& text);

/// Rows of values that can only be looked at, which come and go.
class ValueTable final : public QWidget {
public:
    struct Entry {
        QString name;
        Value value;
        std::optional<Value> before{};
        std::optional<ValueAddress> running{};
    };

    ValueTable(const InspectorContext& context, const QString& heading);

    void setHeading(const QString& heading);         ///< Empty for none.
    void display(const std::vector<Entry>& entries); ///< It hides if there are none.

private:
    const InspectorContext context_;
    QString heading_;
    QWidget* headingRow_ = nullptr;
    std::vector<PropertyRow*> rows_;
};

} // namespace fw
