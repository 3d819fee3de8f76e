#include "editor/panels/inspector/value_editor.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/widgets.h"

#include <QMenu>

namespace fw {
namespace {

/// A line for each item, and a last one that counts them and adds another.
class ListEditor final : public ValueEditor {
public:
    explicit ListEditor(Setup setup) : ValueEditor(std::move(setup)) {
        add_ = iconButton(context().theme.icon("add"), "addItem", tr("Add an item"),
                          [this] { editItems([this](ValueList& items) { items.push_back(spec().item); }); });
        auto* column = new QWidget;
        layOutColumn(column, {lines_, layOutRow(nullptr, {{count_, 1}, add_})}, {}, 2);
        column->setFocusProxy(add_);
        add(column, 1);
    }

    void display(const ShownValue& shown) override {
        constexpr std::size_t mostShown = 50;
        const ValueList items = shown.isMixed() ? ValueList() : heldOr<ValueList>(shown.value);
        const std::size_t count = std::min(items.size(), mostShown);
        while (items_.size() < count) {
            addLine();
        }
        for (std::size_t index = 0; index < items_.size(); ++index) {
            items_[index].editor->parentWidget()->setVisible(index < count);
            if (index < count) {
                items_[index].editor->setReadOnly(readOnly_);
                items_[index].editor->display({.value = items[index], .running = shown.running});
                items_[index].menu->setVisible(!readOnly_);
            }
        }
        add_->setVisible(!readOnly_);
        const QString text = items.size() == 1 ? tr("1 item") : tr("%L1 items").arg(items.size());
        count_->setText(shown.isMixed() ? tr("The lists differ")
                                        : (count < items.size() ? tr("First %1 of %2").arg(count).arg(text) : text));
    }

    void setReadOnly(bool readOnly) override { readOnly_ = readOnly; }

    void adoptLabel(QLabel& label) override {
        label.setContentsMargins(0, 3, 0, 0);
        label.setAlignment(Qt::AlignLeft | Qt::AlignTop);
    }

private:
    struct Item {
        ValueEditor* editor;
        QToolButton* menu;
    };

    void editItems(const std::function<void(ValueList&)>& change) const {
        edit([&](Value& value) {
            if (auto* items = value.as<ValueList>()) {
                change(*items);
            }
        });
    }

    void editItem(std::size_t index, const std::function<void(ValueList&, ValueList::iterator)>& change) const {
        editItems([&](ValueList& items) {
            if (index < items.size()) {
                change(items, items.begin() + static_cast<std::ptrdiff_t>(index));
            }
        });
    }

    void addLine() {
        const std::size_t index = items_.size();
        FieldSpec ofItem = scriptValueSpec({}, spec().item);
        ofItem.label = tr("%1, item %2").arg(spec().title()).arg(index + 1); // Lua counts from 1.
        const auto edited = [this, index](const ValueChange& change) {
            editItem(index, [&](ValueList& /*items*/, ValueList::iterator item) { change(*item); });
        };
        ValueEditor* editor = makeValueEditor({context(), ofItem, edited, [this](Gesture it) { follow(it); }});
        QToolButton* menu =
            iconButton(context().theme.icon("more"), "itemMenu", tr("Move or remove it"), [this, index] {
                popUpMenu(*items_[index].menu, [&](QMenu& entries) { fillMenu(entries, index); });
            });
        auto* line = new QWidget;
        line->setObjectName(QStringLiteral("item%1").arg(index + 1));
        layOutRow(line, {{editor, 1}, menu});
        lines_->addWidget(line);
        items_.push_back({editor, menu});
    }

    void fillMenu(QMenu& menu, std::size_t index) {
        const auto swapWithNext = [this](std::size_t first) {
            editItem(first + 1, [](ValueList& /*items*/, ValueList::iterator next) { std::iter_swap(next - 1, next); });
        };
        const Theme& theme = context().theme;
        menu.addAction(theme.icon("up"), tr("Move Up"), this, [=] { swapWithNext(index - 1); })->setEnabled(index > 0);
        menu.addAction(theme.icon("down"), tr("Move Down"), this, [=] { swapWithNext(index); })
            ->setEnabled(index + 1 < items_.size() && items_[index + 1].editor->isVisible());
        menu.addAction(theme.icon("delete"), tr("Remove"), this, [this, index] {
            editItem(index, [](ValueList& items, ValueList::iterator item) { items.erase(item); });
        });
    }

    QVBoxLayout* lines_ = layOutColumn(nullptr, {}, {}, 2);
    ElidedLabel* count_ = new ElidedLabel({}, "dim");
    QToolButton* add_ = nullptr;
    std::vector<Item> items_;
    bool readOnly_ = false;
};

} // namespace

ValueEditor* makeListEditor(ValueEditor::Setup setup) {
    return new ListEditor(std::move(setup));
}

} // namespace fw
