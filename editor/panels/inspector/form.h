#pragma once

#include "editor/panels/inspector/inspector_panel.h"
#include "editor/panels/inspector/property_row.h"
#include "editor/widgets/widgets.h"

namespace fw {

/// One row of a form on a `T`.
template <class T>
struct FormField {
    FieldSpec spec;
    std::function<Value(const T&)> get;
    std::function<void(T&, const Value&)> set; ///< An empty value comes only if the spec allows one.
    std::function<bool(const T&)> applies{};   ///< If empty, always.
};

/// Rows for a plain struct. Each is made when it first applies.
template <class T>
class Form final : public QWidget {
public:
    using Edited = std::function<void(const FieldSpec&, const std::function<void(T&)>& change)>;
    using Gestured = std::function<void(const FieldSpec&, Gesture)>;

    Form(const InspectorContext& context, std::vector<FormField<T>> fields, Edited edited, Gestured gestured)
        : context_(context), fields_(std::move(fields)), edited_(std::move(edited)), gestured_(std::move(gestured)),
          rows_(fields_.size()) {}

    void display(const T& subject, bool readOnly = false, bool inherited = false) {
        int place = 0;
        for (std::size_t index = 0; index < fields_.size(); ++index) {
            const FormField<T>& field = fields_[index];
            const bool applies = !field.applies || field.applies(subject);
            if (applies && rows_[index] == nullptr) {
                rows_[index] = makeRow(field);
                layout_->insertWidget(place, rows_[index]);
            }
            if (rows_[index] == nullptr) {
                continue;
            }
            ++place;
            rows_[index]->setVisible(applies);
            if (applies) {
                const Value value = field.get(subject);
                const Value& usual = field.spec.info.defaultValue;
                const bool hasDefault = !usual.empty() || !field.spec.whenEmpty.isEmpty();
                rows_[index]->display(
                    {value},
                    {.readOnly = readOnly, .resettable = hasDefault && value != usual, .inherited = inherited});
            }
        }
    }

private:
    PropertyRow* makeRow(const FormField<T>& field) {
        const auto edited = [this, &field](const ValueChange& change) {
            edited_(field.spec, [&](T& subject) {
                Value value = field.get(subject);
                change(value);
                field.set(subject, value);
            });
        };
        return new PropertyRow(context_, field.spec, edited, [this, &field](Gesture it) { gestured_(field.spec, it); });
    }

    const InspectorContext context_;
    const std::vector<FormField<T>> fields_;
    Edited edited_;
    Gestured gestured_;
    std::vector<PropertyRow*> rows_;
    QVBoxLayout* layout_ = layOutColumn(this);
};

} // namespace fw
