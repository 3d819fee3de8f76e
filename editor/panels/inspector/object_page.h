#pragma once

#include "editor/model/document/places.h"
#include "editor/panels/inspector/inspector_context.h"
#include "editor/panels/inspector/object_row.h"

#include <map>

class QCheckBox;
class QLabel;
class QPushButton;
class QVBoxLayout;

namespace fw {

class Card;
class ComponentCard;
class InstanceBar;
class ReferrersCard;
class ScriptLibrary;
class StateCard;

/// Everything about the selected objects. Cards are kept once made, so that selecting builds no widgets.
class ObjectPage final : public QWidget {
public:
    ObjectPage(const InspectorContext& context, ScriptLibrary& scripts);

    void display(const Inspected& subject); ///< It must have an object.
    /// What to scroll to for that place in the object shown.
    QWidget* reveal(const PropertyPlace& place);
    void chooseComponentToAdd();
    [[nodiscard]] QWidget& addButton() const;
    [[nodiscard]] const std::vector<ComponentKey>& shownComponents() const { return shownKeys_; }

private:
    void addOwnRow(Card* card, FieldSpec spec);
    void showCards(const Inspected& subject);
    void addComponentOfType(const std::string& type);

    const InspectorContext context_;
    ScriptLibrary& scripts_;
    QVBoxLayout* layout_;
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
