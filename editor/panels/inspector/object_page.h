#pragma once

#include "editor/model/document/places.h"
#include "editor/panels/inspector/inspector_panel.h"
#include "editor/panels/inspector/object_row.h"
#include "editor/widgets/card.h"
#include "editor/widgets/search_popup.h"

#include <QPushButton>
#include <map>

class QVBoxLayout;

namespace fw {

class ComponentCard;
class IdentityCard;
class InstanceBar;
class ReferrersCard;
class StateCard;

/// Everything about the selected objects. Cards are kept once made, so that selecting builds no widgets.
class ObjectPage final : public QWidget {
public:
    explicit ObjectPage(const InspectorContext& context);

    void display(const Inspected& subject); ///< It must have an object.
    /// What to scroll to for that place in the object shown.
    QWidget* reveal(const PropertyPlace& place);
    void chooseComponentToAdd();
    [[nodiscard]] QWidget& addButton() const { return *add_; }
    [[nodiscard]] const std::vector<ComponentKey>& shownComponents() const { return shownKeys_; }

private:
    void addTransformRow(FieldSpec spec);
    void showCards(const Inspected& subject);
    [[nodiscard]] std::vector<SearchEntry> searchAdditions(const QString& typed) const;
    void addChosen(const std::string& key);

    const InspectorContext context_;
    IdentityCard* identity_;
    std::vector<ObjectRow*> transformRows_;
    InstanceBar* instance_;
    StateCard* state_;
    Card* transform_;
    QVBoxLayout* cardLayout_;
    std::map<ComponentKey, ComponentCard*> cards_;
    std::vector<ComponentKey> shownKeys_;
    QLabel* othersNote_;
    QPushButton* add_;
    ReferrersCard* referrers_;
};

} // namespace fw
