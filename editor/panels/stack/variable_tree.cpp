#include "editor/panels/stack/variable_tree.h"

#include "editor/model/base/qt_text.h"
#include "editor/model/session/variables.h"
#include "editor/widgets/plain_text.h"

#include <QHeaderView>
#include <QScrollBar>
#include <cmath>

namespace fw {
namespace {

/// Stacks grow at their start, so frames are matched by their distance from the end.
const StackFrame* counterpartOf(const LineState& line, std::size_t level, const LineState* other) {
    const std::size_t depth = line.stack.size() - level;
    if (other == nullptr || other->stack.size() < depth) {
        return nullptr;
    }
    const StackFrame& frame = line.stack[level];
    const StackFrame& found = other->stack[other->stack.size() - depth];
    const bool same =
        found.function == frame.function && found.object == frame.object && found.source.file == frame.source.file;
    return same ? &found : nullptr;
}

} // namespace

/// Its children are made when it is first unfolded.
class VariableTree::Row final : public QTreeWidgetItem {
public:
    QString path;
    Fields parts;
    std::optional<Fields> earlierParts; ///< None if there is nothing to compare with.
};

VariableTree::VariableTree(const Theme& theme) : theme_(theme) {
    setObjectName("variableTree");
    setAccessibleName(tr("Variables"));
    setFrameShape(NoFrame);
    setColumnCount(2);
    setHeaderLabels({tr("Name"), tr("Value")});
    setUniformRowHeights(true);
    setIndentation(14);
    header()->setSectionsMovable(false);
    header()->resizeSection(0, 20 * fontMetrics().averageCharWidth());
    connect(this, &QTreeWidget::itemExpanded, this, [this](QTreeWidgetItem* item) {
        auto& row = *static_cast<Row*>(item);
        unfolded_[row.path] = true;
        fill(row);
    });
    connect(this, &QTreeWidget::itemCollapsed, this,
            [this](QTreeWidgetItem* item) { unfolded_[static_cast<Row*>(item)->path] = false; });
}

void VariableTree::showFrame(const LineState& line, std::size_t level, const LineState* before) {
    const int scrolled = verticalScrollBar()->value();
    clear();
    if (level >= line.stack.size()) {
        return;
    }
    const StackFrame& frame = line.stack[level];
    const StackFrame* earlier = counterpartOf(line, level, before);
    line_.objects = line.objects;
    before_.objects = before != nullptr ? before->objects : Fields();
    addGroup(tr("Locals"), frame.locals, earlier != nullptr ? &earlier->locals : nullptr);
    addGroup(tr("Upvalues"), frame.upvalues, earlier != nullptr ? &earlier->upvalues : nullptr);
    addGroup(tr("Globals"), frame.globals, earlier != nullptr ? &earlier->globals : nullptr);
    addGroup(modulesTitle(), line.modules, before != nullptr ? &before->modules : nullptr);
    doItemsLayout();
    verticalScrollBar()->setValue(scrolled);
}

std::optional<ValueAddress> VariableTree::moduleValueAt(QPoint point) const {
    ValuePath path;
    const QTreeWidgetItem* item = itemAt(point);
    for (; item != nullptr && item->parent() != nullptr; item = item->parent()) {
        path.insert(path.begin(), item->text(0).toStdString());
    }
    // The module's name and the group come first.
    if (path.size() < 3 || item->text(0) != modulesTitle()) {
        return std::nullopt;
    }
    return ValueAddress{path.front(), ValueAddress::Kind::Module, 0, {path.begin() + 1, path.end()}};
}

void VariableTree::addGroup(const QString& title, const Fields& variables, const Fields* earlier) {
    if (variables.empty()) {
        return;
    }
    auto* group = new Row;
    group->path = title;
    group->parts = variables;
    group->earlierParts = earlier != nullptr ? std::optional(*earlier) : std::nullopt;
    group->setText(0, title);
    group->setSizeHint(0, {0, fontMetrics().height() + 6}); // The first row gives all their height.
    group->setForeground(0, theme_.colors().dimText);
    addTopLevelItem(group);
    fill(*group);
    group->setExpanded(unfolded_.value(title, true));
}

void VariableTree::fill(Row& row) {
    for (const auto& [name, value] : std::exchange(row.parts, {})) {
        auto* child = new Row;
        child->path = row.path + '\n' + toQString(name);
        child->parts = partsOf(line_, value);
        child->setText(0, toQString(name));
        child->setText(1, variableText(line_, value));
        QString tip = child->text(0) + " = " + child->text(1);
        if (row.earlierParts) {
            const Value* earlier = findField(*row.earlierParts, name);
            child->earlierParts = earlier != nullptr ? partsOf(before_, *earlier) : Fields();
            if (earlier == nullptr || differs(value, *earlier)) {
                child->setBackground(0, theme_.colors().changed);
                child->setBackground(1, theme_.colors().changed);
            }
            if (earlier != nullptr && *earlier != value) {
                tip += '\n' + tr("Before the last step: %1").arg(variableText(before_, *earlier));
            }
        }
        child->setToolTip(0, plainToolTip(tip));
        child->setToolTip(1, plainToolTip(tip));
        row.addChild(child);
        if (!child->parts.empty()) {
            child->setChildIndicatorPolicy(QTreeWidgetItem::ShowIndicator);
            if (unfolded_.value(child->path)) {
                fill(*child);
                child->setExpanded(true);
            }
        }
    }
}

/// Also if an object that it holds has moved. Not-a-number differs from itself, but does not read so.
bool VariableTree::differs(const Value& value, const Value& earlier) const {
    const Fields parts = partsOf(line_, value);
    const Fields earlierParts = partsOf(before_, earlier);
    if (parts.empty() && earlierParts.empty()) {
        const auto isNan = [](const Value& it) { return it.as<double>() != nullptr && std::isnan(*it.as<double>()); };
        return value != earlier && !(isNan(value) && isNan(earlier));
    }
    return !std::ranges::equal(parts, earlierParts, [this](const Field& now, const Field& then) {
        return now.name == then.name && !differs(now.value, then.value);
    });
}

} // namespace fw
