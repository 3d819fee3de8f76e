#include "editor/panels/inspector/action_properties.h"

#include "core/scene/script_data.h"
#include "editor/model/base/qt_text.h"
#include "editor/widgets/widgets.h"

namespace fw {
namespace {

/// A rule that was read from a file has text for a colour, a file or a reference.
Value inFormOf(const Value& usual, const Value& given, const Value& item) {
    if (usual.as<FilePath>() != nullptr && given.as<std::string>() != nullptr) {
        return FilePath{*given.as<std::string>()};
    }
    const auto converted = asDeclared(usual, given, item);
    return converted ? *converted : given;
}

} // namespace

ActionProperties::ActionProperties(const InspectorContext& context, Edited edited, GestureHandler gestured)
    : context_(context), edited_(std::move(edited)), gestured_(std::move(gestured)),
      add_(iconButton(context.theme.icon("add"), "addValue", tr("Set a further property"), [this] {
          openSearchPopup(
              *add_, [this](const QString& typed) { return search(typed); },
              [this](const std::string& name) { addProperty(name); });
      })) {
    setObjectName("properties");
    add_->setText(tr("Add Property"));
    add_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    layOutColumn(this, {add_});
}

void ActionProperties::display(const Fields& given, const ComponentData* receiver, bool readOnly) {
    constexpr std::size_t mostRows = 200;
    findSettable(receiver);
    std::vector<FieldSpec> specs;
    for (const Field& field : std::span(given).first(std::min(given.size(), mostRows))) {
        specs.push_back(specOf(field));
    }
    const auto isRowOf = [](const PropertyRow* row, const FieldSpec& spec) {
        const PropertyInfo& info = row->spec().info;
        return info.name == spec.info.name && info.kind == spec.info.kind && info.help == spec.info.help &&
               row->spec().item == spec.item;
    };
    if (!std::ranges::equal(rows_, specs, isRowOf)) {
        discardRows(rows_);
        for (const FieldSpec& spec : specs) {
            rows_.push_back(makeRow(spec));
            auto* column = static_cast<QBoxLayout*>(layout());
            column->insertWidget(column->indexOf(add_), rows_.back());
        }
    }
    for (std::size_t index = 0; index < rows_.size(); ++index) {
        rows_[index]->display({inFormOf(specs[index].info.defaultValue, given[index].value, specs[index].item)},
                              {.readOnly = readOnly, .resettable = true});
    }
    add_->setVisible(!readOnly && (takesAnyName_ || !settable_.empty()));
}

void ActionProperties::findSettable(const ComponentData* receiver) {
    settable_.clear();
    takesAnyName_ = receiver == nullptr;
    const auto offer = [this](FieldSpec spec, const Fields& own) {
        if (const Value* value = findField(own, spec.info.name)) {
            spec.info.defaultValue = inFormOf(spec.info.defaultValue, *value, spec.item);
        }
        settable_.push_back(std::move(spec));
    };
    const ComponentType* type = receiver != nullptr ? context_.document.registry().find(receiver->type) : nullptr;
    if (type == nullptr) {
        return;
    }
    if (type->name != scriptType) {
        for (const PropertyInfo& property : type->properties) {
            if (!property.fixed) {
                offer({property}, receiver->properties);
            }
        }
    } else if (const auto info = context_.scripts.describe(*receiver)) {
        for (const Field& declared : info->properties) {
            const Value* item = findField(info->listItems, declared.name);
            offer(scriptValueSpec(declared.name, declared.value, item != nullptr ? *item : Value()),
                  scriptFieldsOf(*receiver, "properties"));
        }
    }
}

FieldSpec ActionProperties::specOf(const Field& given) const {
    const auto known = std::ranges::find(settable_, given.name, [](const FieldSpec& it) { return it.info.name; });
    return known != settable_.end() ? *known : scriptValueSpec(given.name, given.value);
}

std::vector<SearchEntry> ActionProperties::search(const QString& typed) const {
    std::vector<SearchEntry> entries;
    for (const FieldSpec& spec : settable_) {
        const bool isSet =
            std::ranges::any_of(rows_, [&](const PropertyRow* row) { return row->spec().info.name == spec.info.name; });
        if (!isSet && toQString(spec.info.name).contains(typed, Qt::CaseInsensitive)) {
            entries.push_back(
                {.text = toQString(spec.info.name), .toolTip = toQString(spec.info.help), .key = spec.info.name});
        }
    }
    if (takesAnyName_) {
        entries.push_back({.text = typed.isEmpty() ? tr("Type its name") : tr("A number called “%1”").arg(typed),
                           .key = typed.toStdString()});
    }
    return entries;
}

void ActionProperties::addProperty(const std::string& name) {
    const Value first = specOf({name, 0}).info.defaultValue;
    edited_([&](Fields& fields) {
        if (!name.empty() && findField(fields, name) == nullptr) {
            setField(fields, name, first);
        }
    });
}

/// Resetting the row takes the property out of the rule.
PropertyRow* ActionProperties::makeRow(FieldSpec spec) {
    const Value usual = std::exchange(spec.info.defaultValue, {});
    const auto edited = [this, usual, name = spec.info.name, item = spec.item](const ValueChange& change) {
        edited_([&](Fields& fields) {
            const Value* given = findField(fields, name);
            Value value = given != nullptr ? inFormOf(usual, *given, item) : usual;
            change(value);
            value.empty() ? eraseField(fields, name) : setField(fields, name, value);
        });
    };
    return new PropertyRow(context_, std::move(spec), edited, gestured_);
}

} // namespace fw
