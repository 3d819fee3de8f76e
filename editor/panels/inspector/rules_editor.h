#pragma once

#include "editor/panels/inspector/form.h"

class QLabel;
class QToolButton;

namespace fw {

class ChoiceBox;
class FittedList;

/// The rules as a list of sentences, and a form for the current one.
class RulesEditor final : public ValueEditor {
public:
    explicit RulesEditor(Setup setup);

    void display(const ShownValue& shown) override;
    void setReadOnly(bool readOnly) override { readOnly_ = readOnly; }
    void setInherited(bool inherited) override { inherited_ = inherited; }
    [[nodiscard]] bool isWide() const override { return true; }

    void showRule(int index);

private:
    [[nodiscard]] QWidget* makeButtons();
    [[nodiscard]] QWidget* makeComponentRow();
    [[nodiscard]] const Rule* current() const;
    [[nodiscard]] ObjectId currentTarget() const;

    void editRules(const std::function<void(RuleList&)>& change, int thenShow);
    void editCurrent(const std::function<void(Rule&)>& change);
    void moveCurrent(int by);
    void chooseComponent(int index);
    void showCurrent();
    void showComponentChoices(const Rule& rule);

    RuleList rules_;
    bool readOnly_ = false;
    bool inherited_ = false;
    bool mixed_ = false;
    FittedList* list_;
    QLabel* note_;
    QWidget* buttons_ = nullptr;
    std::vector<QToolButton*> ruleButtons_; ///< Those that need a current rule.
    Form<Rule>* form_;
    QWidget* componentRow_ = nullptr;
    ChoiceBox* component_;
};

} // namespace fw
