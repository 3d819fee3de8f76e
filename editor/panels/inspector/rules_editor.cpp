#include "core/scene/overrides.h"
#include "core/scene/script_data.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/document/scopes.h"
#include "editor/model/edits/component_edits.h"
#include "editor/model/edits/object_edits.h"
#include "editor/panels/inspector/action_properties.h"
#include "editor/panels/inspector/pickers.h"
#include "editor/panels/inspector/rule_fields.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/widgets.h"

namespace fw {
namespace {

/// The rules as a list of sentences, and a form for the current one.
class RulesEditor final : public ValueEditor {
public:
    explicit RulesEditor(Setup setup) : ValueEditor(std::move(setup)) {
        list_->setObjectName("ruleList");
        list_->setAccessibleName(tr("Rules"));
        list_->setAlternatingRowColors(true);

        auto* column = new QWidget;
        layOutColumn(column, {note_, list_, buttons_, form_, componentRow_, properties_}, {}, 2);
        column->setFocusProxy(list_);
        add(column, 1);
        connect(list_, &QListWidget::currentRowChanged, this, &RulesEditor::showCurrent);
        connect(component_, &QComboBox::activated, this, &RulesEditor::chooseComponent);
    }

    void display(const ShownValue& shown) override {
        mixed_ = shown.isMixed();
        rules_ = mixed_ ? RuleList() : heldOr<RuleList>(shown.value);
        QStringList sentences;
        for (const Rule& rule : rules_) {
            // Traces and messages count rules from 0.
            sentences.append(QString::number(sentences.size()) + "  " + ruleSentence(context().document, rule));
        }
        {
            const QSignalBlocker blocker(list_);
            list_->setLines(sentences);
            list_->setCurrentRow(std::max(list_->currentRow(), 0));
        }
        list_->setVisible(!rules_.empty());
        note_->setText(mixed_ ? tr("The selected objects have different rules.") : tr("No rules yet."));
        note_->setVisible(rules_.empty());
        buttons_->setVisible(!readOnly_ && !mixed_);
        showCurrent();
    }

    void setReadOnly(bool readOnly) override { readOnly_ = readOnly; }
    void setInherited(bool inherited) override { inherited_ = inherited; }
    [[nodiscard]] bool isWide() const override { return true; }

    void showRule(int index) override { list_->setCurrentRow(index); }

private:
    [[nodiscard]] QWidget* makeButtons() {
        const Theme& theme = context().theme;
        const auto insert = [this](const Rule& rule, int at) {
            editRules([&](RuleList& rules) { rules.insert(rules.begin() + at, rule); }, at);
        };
        QToolButton* addRule = iconButton(theme.icon("add"), "addRule", tr("Add a rule"), [this, insert] {
            Rule rule;
            rule.action.kind = ActionKind::Disable;
            insert(rule, list_->count());
        });
        addRule->setText(tr("Add Rule"));
        addRule->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        ruleButtons_ = {
            iconButton(theme.icon("up"), "ruleUp", tr("Run this rule earlier"), [this] { moveCurrent(-1); }),
            iconButton(theme.icon("down"), "ruleDown", tr("Run this rule later"), [this] { moveCurrent(1); }),
            iconButton(theme.icon("duplicate"), "duplicateRule", tr("Duplicate this rule"),
                       [this, insert] { insert(Rule(*current()), list_->currentRow() + 1); }),
            iconButton(theme.icon("delete"), "removeRule", tr("Remove this rule"), [this] {
                const int row = list_->currentRow();
                editRules([row](RuleList& rules) { rules.erase(rules.begin() + row); },
                          std::min(row, list_->count() - 2));
            })};

        auto* buttons = new QWidget;
        QHBoxLayout* layout = layOutRow(buttons, {addRule});
        layout->addStretch();
        for (QToolButton* button : ruleButtons_) {
            layout->addWidget(button);
        }
        return buttons;
    }

    [[nodiscard]] const Rule* current() const {
        const int row = list_->currentRow();
        return row >= 0 && row < std::ssize(rules_) ? &rules_[static_cast<std::size_t>(row)] : nullptr;
    }

    [[nodiscard]] ObjectId currentTarget() const {
        const ObjectId& target = current()->action.target;
        const Selection& selection = context().selection;
        const bool isOwn = target.empty() || target == "$self";
        return isOwn && selection.ids().size() == 1 ? selection.current() : target;
    }

    void editRules(const std::function<void(RuleList&)>& change, int thenShow) {
        // In a selection too large to have been compared yet, another object's rules may differ from those shown.
        const RuleList shown = rules_;
        edit([&](Value& value) {
            if (auto* rules = value.as<RuleList>(); rules != nullptr && *rules == shown) {
                change(*rules);
            }
        });
        showRule(thenShow);
    }

    void editCurrent(const std::function<void(Rule&)>& change) {
        if (const int row = list_->currentRow(); current() != nullptr) {
            editRules([&](RuleList& rules) { change(rules[static_cast<std::size_t>(row)]); }, row);
        }
    }

    void moveCurrent(int by) {
        if (const int from = list_->currentRow(), to = from + by; to >= 0 && to < list_->count()) {
            editRules([&](RuleList& rules) { std::iter_swap(rules.begin() + from, rules.begin() + to); }, to);
        }
    }

    void chooseComponent(int index) {
        SceneDocument& document = context().document;
        const QString text = tr("Set rules of %1").arg(objectsText(document, context().selection.ids()));
        const SceneObject* target = referredObject(document, currentTarget());
        const bool isAnother =
            target != nullptr && findComponent(*target, current()->action.component) != static_cast<std::size_t>(index);
        context().notices.report(document.step(text, [&] {
            const ComponentRef reference = nameComponent(document, currentTarget(), index);
            editCurrent([&](Rule& rule) {
                rule.action.component = reference;
                if (isAnother) {
                    rule.action.properties.clear();
                }
            });
            return Result<void>();
        }));
    }

    /// The component that gets the action's `properties`. None if only a run can know it.
    [[nodiscard]] std::optional<ComponentData> receiverOf(const Action& action) const {
        const SceneDocument& document = context().document;
        if (action.kind == ActionKind::Set) {
            const SceneObject* target = referredObject(document, currentTarget());
            const auto index = target != nullptr ? findComponent(*target, action.component) : std::nullopt;
            return index ? std::optional(target->components[*index]) : std::nullopt;
        }
        const Prefab* prefab = document.findPrefab(action.prefab);
        const SceneObject* listed = prefab != nullptr ? rootOf(*prefab) : nullptr;
        const auto root = listed != nullptr ? objectIn(document, prefab->name, listed->id) : std::nullopt;
        for (const ComponentData& component : root ? root->components : std::vector<ComponentData>()) {
            if (component.type == scriptType && !component.disabled) {
                return component;
            }
        }
        return ComponentData();
    }

    void showCurrent() {
        const Rule* rule = current();
        for (QToolButton* button : ruleButtons_) {
            button->setEnabled(rule != nullptr);
        }
        form_->setVisible(rule != nullptr);
        const ActionKind kind = rule != nullptr ? rule->action.kind : ActionKind::Enable;
        componentRow_->setVisible(kind == ActionKind::RemoveComponent || kind == ActionKind::Set);
        properties_->setVisible(kind == ActionKind::Spawn || kind == ActionKind::Set);
        if (rule == nullptr) {
            return;
        }
        form_->display(*rule, readOnly_, inherited_);
        if (!componentRow_->isHidden()) {
            showComponentChoices(*rule);
        }
        if (!properties_->isHidden()) {
            const auto receiver = receiverOf(rule->action);
            properties_->display(rule->action.properties, receiver ? &*receiver : nullptr, readOnly_);
        }
    }

    void showComponentChoices(const Rule& rule) {
        // Of a target that is known only at run time, nothing but indexes can be offered.
        constexpr std::size_t indexesOffered = 16;
        const SceneObject* target = referredObject(context().document, currentTarget());
        component_->clear();
        for (std::size_t index = 0; index < (target != nullptr ? target->components.size() : indexesOffered); ++index) {
            const QString type = target != nullptr ? toQString(target->components[index].type) : QString();
            component_->addItem(QString::number(index) + "  " + type);
        }
        const auto* id = std::get_if<std::string>(&rule.action.component);
        const int number = id != nullptr ? -1 : std::get<int>(rule.action.component);
        const auto found = target != nullptr ? findComponent(*target, rule.action.component) : std::nullopt;
        const QString named = id != nullptr ? toQString(*id) : QString::number(number);
        component_->setPlaceholderText(target != nullptr ? tr("%1 (missing)").arg(named) : named);
        component_->setCurrentIndex(found ? static_cast<int>(*found) : (number < component_->count() ? number : -1));
        component_->setEnabled(!readOnly_);
    }

    RuleList rules_;
    bool readOnly_ = false;
    bool inherited_ = false;
    bool mixed_ = false;
    FittedList* list_ = new FittedList(220);
    QLabel* note_ = wrappedLabel({}, "dim");
    std::vector<QToolButton*> ruleButtons_; ///< Those that need a current rule.
    QWidget* buttons_ = makeButtons();
    Form<Rule>* form_ = new Form<Rule>(
        context(), ruleFields(), [this](const FieldSpec&, const auto& change) { editCurrent(change); },
        [this](const FieldSpec&, Gesture it) { follow(it); });
    ChoiceBox* component_ = new ChoiceBox;
    QWidget* componentRow_ = PropertyRow::plainRow("component", tr("Component"), component_);
    ActionProperties* properties_ = new ActionProperties(
        context(), [this](const auto& change) { editCurrent([&](Rule& rule) { change(rule.action.properties); }); },
        [this](Gesture it) { follow(it); });
};

} // namespace

ValueEditor* makeRulesEditor(ValueEditor::Setup setup) {
    return new RulesEditor(std::move(setup));
}

} // namespace fw
