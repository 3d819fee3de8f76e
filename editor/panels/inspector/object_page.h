#pragma once

#include "editor/model/document/places.h"
#include "editor/panels/inspector/inspector_panel.h"
#include "editor/panels/inspector/object_row.h"
#include "editor/widgets/card.h"

#include <QPushButton>
#include <map>

class QCheckBox;
class QVBoxLayout;

namespace fw {

class ComponentCard;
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
    void addOwnRow(Card* card, FieldSpec spec);
    void showCards(const Inspected& subject);
    void addComponentOfType(const std::string& type);

    const InspectorContext context_;
    Card* identity_;
    QCheckBox* flag_ = nullptr;
    std::vector<ObjectRow*> ownRows_;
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
