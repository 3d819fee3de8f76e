#include "editor/panels/inspector/value_table.h"

#include "editor/widgets/widgets.h"

namespace fw {
namespace {

constexpr std::size_t mostTableRows = 200;

Value countedIfLong(const Value& value) {
    const auto* list = value.as<ValueList>();
    return list != nullptr && list->size() > mostTableRows
               ? Opaque{QObject::tr("%L1 items").arg(list->size()).toStdString()}
               : value;
}

} // namespace

ValueTable::ValueTable(const InspectorContext& context, const QString& heading) : context_(context) {
    layOutColumn(this);
    setHeading(heading);
    hide();
}

void ValueTable::setHeading(const QString& heading) {
    if (std::exchange(heading_, heading) != heading) {
        delete std::exchange(headingRow_, heading.isEmpty() ? nullptr : subheading(heading));
        if (headingRow_ != nullptr) {
            static_cast<QBoxLayout*>(layout())->insertWidget(0, headingRow_);
        }
    }
}

PropertyRow* ValueTable::takeRow(std::vector<PropertyRow*>& unused, const Entry& entry) {
    FieldSpec spec = entry.spec.value_or(fieldSpec(entry.name.toStdString(), PropertyKind::Fields, {}));
    spec.label = entry.name;
    const auto found = std::ranges::find_if(unused, [&](const PropertyRow* row) {
        const FieldSpec& its = row->spec();
        return its.label == spec.label && its.info.kind == spec.info.kind && its.item == spec.item &&
               its.info.defaultValue == spec.info.defaultValue;
    });
    if (found == unused.end()) {
        return new PropertyRow(context_, std::move(spec), {});
    }
    PropertyRow* row = *found;
    unused.erase(found);
    return row;
}

void ValueTable::display(const std::vector<Entry>& entries) {
    std::vector<PropertyRow*> unused = rows_;
    std::vector<PropertyRow*> rows;
    for (const Entry& entry : std::span(entries).first(std::min(entries.size(), mostTableRows))) {
        rows.push_back(takeRow(unused, entry));
        rows.back()->display({.value = entry.spec ? entry.value : countedIfLong(entry.value), .running = true},
                             {.readOnly = !entry.tunable,
                              .before = entry.before ? std::optional(countedIfLong(*entry.before)) : std::nullopt,
                              .running = entry.running,
                              .tunable = entry.tunable ? entry.running : std::nullopt});
    }
    if (std::exchange(rows_, rows) != rows) {
        for (PropertyRow* row : rows) {
            layout()->removeWidget(row);
            layout()->addWidget(row);
            row->show();
        }
    }
    setVisible(!rows.empty());
    discardRows(unused);
}

} // namespace fw
