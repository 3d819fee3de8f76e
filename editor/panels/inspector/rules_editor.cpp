#include "editor/panels/inspector/rules_editor.h"

#include "core/scene/overrides.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/edits/component_edits.h"
#include "editor/panels/inspector/pickers.h"
#include "editor/panels/inspector/rule_fields.h"
#include "editor/widgets/choice_box.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/widgets.h"

namespace fw {

RulesEditor::RulesEditor(Setup setup)
    : ValueEditor(std::move(setup)), list_(new FittedList(220)), note_(plainLabel()),
      form_(new Form<Rule>(context(), ruleFields(),
                           [this](const FieldSpec&, const std::function<void(Rule&)>& it) { editCurrent(it); })),
      component_(new ChoiceBox) {
    list_->setObjectName("ruleList");
    list_->setAccessibleName(tr("Rules"));
    list_->setAlternatingRowColors(true);
    note_->setWordWrap(true);
    setRole(*note_, "dim");
    buttons_ = makeButtons();
    componentRow_ = makeComponentRow();

    auto* column = new QWidget;
    auto* layout = new QVBoxLayout(column);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    for (QWidget* part : std::initializer_list<QWidget*>{note_, list_, buttons_, form_, componentRow_}) {
        layout->addWidget(part);
    }
    column->setFocusProxy(list_);
    add(column, 1);
    connect(list_, &QListWidget::currentRowChanged, this, &RulesEditor::showCurrent);
}

QWidget* RulesEditor::makeButtons() {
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
    ruleButtons_ = {iconButton(theme.icon("up"), "ruleUp", tr("Run this rule earlier"), [this] { moveCurrent(-1); }),
                    iconButton(theme.icon("down"), "ruleDown", tr("Run this rule later"), [this] { moveCurrent(1); }),
                    iconButton(theme.icon("duplicate"), "duplicateRule", tr("Duplicate this rule"),
                               [this, insert] { insert(Rule(*current()), list_->currentRow() + 1); }),
                    iconButton(theme.icon("delete"), "removeRule", tr("Remove this rule"), [this] {
                        const int row = list_->currentRow();
                        editRules([row](RuleList& rules) { rules.erase(rules.begin() + row); },
                                  std::min(row, list_->count() - 2));
                    })};

    auto* buttons = new QWidget;
    auto* layout = new QHBoxLayout(buttons);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(addRule);
    layout->addStretch();
    for (QToolButton* button : ruleButtons_) {
        layout->addWidget(button);
    }
    return buttons;
}

QWidget* RulesEditor::makeComponentRow() {
    auto* row = new QWidget;
    row->setObjectName("component");
    auto* label = new ElidedLabel(tr("Component"));
    label->setFixedWidth(PropertyRow::labelWidth(*row));
    component_->setAccessibleName(label->text());
    connect(component_, &QComboBox::activated, this, &RulesEditor::chooseComponent);
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins(6, 0, 20, 1);
    layout->setSpacing(1);
    layout->addWidget(label);
    layout->addWidget(component_, 1);
    return row;
}

void RulesEditor::display(const ShownValue& shown) {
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

void RulesEditor::showRule(int index) {
    list_->setCurrentRow(index);
}

const Rule* RulesEditor::current() const {
    const int row = list_->currentRow();
    return row >= 0 && row < std::ssize(rules_) ? &rules_[static_cast<std::size_t>(row)] : nullptr;
}

void RulesEditor::showCurrent() {
    const Rule* rule = current();
    for (QToolButton* button : ruleButtons_) {
        button->setEnabled(rule != nullptr);
    }
    form_->setVisible(rule != nullptr);
    componentRow_->setVisible(rule != nullptr && rule->action.kind == ActionKind::RemoveComponent);
    if (rule != nullptr) {
        form_->display(*rule, readOnly_, inherited_);
        if (rule->action.kind == ActionKind::RemoveComponent) {
            showComponentChoices(*rule);
        }
    }
}

ObjectId RulesEditor::currentTarget() const {
    const ObjectId& target = current()->action.target;
    const Selection& selection = context().selection;
    const bool isOwn = target.empty() || target == "$self";
    return isOwn && selection.ids().size() == 1 ? selection.current() : target;
}

void RulesEditor::showComponentChoices(const Rule& rule) {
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

void RulesEditor::chooseComponent(int index) {
    SceneDocument& document = context().document;
    context().notices.report(document.step(tr("Set rules"), [&] {
        const ComponentRef reference = nameComponent(document, currentTarget(), index);
        editCurrent([&](Rule& rule) { rule.action.component = reference; });
        return Result<void>();
    }));
}

void RulesEditor::editRules(const std::function<void(RuleList&)>& change, int thenShow) {
    // In a selection too large to have been compared yet, another object's rules may differ from those shown.
    const RuleList shown = rules_;
    edit([&](Value& value) {
        if (auto* rules = value.as<RuleList>(); rules != nullptr && *rules == shown) {
            change(*rules);
        }
    });
    showRule(thenShow);
}

void RulesEditor::editCurrent(const std::function<void(Rule&)>& change) {
    if (const int row = list_->currentRow(); current() != nullptr) {
        editRules([&](RuleList& rules) { change(rules[static_cast<std::size_t>(row)]); }, row);
    }
}

void RulesEditor::moveCurrent(int by) {
    if (const int from = list_->currentRow(), to = from + by; to >= 0 && to < list_->count()) {
        editRules([&](RuleList& rules) { std::iter_swap(rules.begin() + from, rules.begin() + to); }, to);
    }
}

ValueEditor* makeRulesEditor(ValueEditor::Setup setup) {
    return new RulesEditor(std::move(setup));
}

} // namespace fw
