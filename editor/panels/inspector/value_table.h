#pragma once

#include "editor/panels/inspector/property_row.h"

namespace fw {

/// Rows of values that come and go. A value keeps its row, and so what is being typed there, while others do.
class ValueTable final : public QWidget {
public:
    struct Entry {
        QString name;
        Value value;
        std::optional<Value> before{};
        std::optional<ValueAddress> running{};
        std::optional<FieldSpec> spec{}; ///< Of its editor. Without one it is shown as a line of text.
        bool tunable = false;
    };

    ValueTable(const InspectorContext& context, const QString& heading);

    void setHeading(const QString& heading);         ///< Empty for none.
    void display(const std::vector<Entry>& entries); ///< It hides if there are none.

private:
    [[nodiscard]] PropertyRow* takeRow(std::vector<PropertyRow*>& unused, const Entry& entry);

    const InspectorContext context_;
    QString heading_;
    QWidget* headingRow_ = nullptr;
    std::vector<PropertyRow*> rows_;
};

} // namespace fw
