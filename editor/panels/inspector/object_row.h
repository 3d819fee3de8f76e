#pragma once

#include "editor/model/edits/override_edits.h"
#include "editor/panels/inspector/inspected.h"
#include "editor/panels/inspector/inspector_panel.h"
#include "editor/panels/inspector/property_row.h"

namespace fw {

/// The path of the scene that made the running object of that id. Empty unless that is another than the document.
[[nodiscard]] std::string sceneOfOtherOrigin(const InspectorContext& context, const ObjectId& id);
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

    /// For a script's default or text: with the ids that it reaches from that object's prefab instance. Ids that were
    /// `given` as references stay.
    [[nodiscard]] Value resolvedFrom(const SceneObject& object, Value value, const Value& given = {}) const;
    [[nodiscard]] Value defaultIn(const SceneObject& object) const;
    [[nodiscard]] Value valueIn(const SceneObject& object) const;
    [[nodiscard]] bool hasEffectIn(const SceneObject& object) const;
    [[nodiscard]] std::optional<OverrideRef> overrideIn(const SceneObject& object) const;
    /// What an instance's root takes from its prefab's when it is placed. Empty for any other value or object.
    [[nodiscard]] Value placedValueIn(const SceneObject& object) const;
    [[nodiscard]] bool isInheritedIn(const SceneObject& object) const;
    [[nodiscard]] std::optional<ValueAddress> runningAddressIn(const SceneObject& object) const;
    [[nodiscard]] std::optional<ValueAddress> tunableAddressIn(const Inspected& subject) const;
    /// `pattern`, with the value's name and the selected objects'.
    [[nodiscard]] QString stepText(const QString& pattern) const;
    void changeEach(const std::function<void(const SceneObject&, Value&)>& change);
    void editOverrides(const QString& text, OverrideEdit edit);

    PropertyAddress address_;
    unsigned mixedParts_ = 0;
};

} // namespace fw
