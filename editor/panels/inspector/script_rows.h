#pragma once

#include "editor/panels/inspector/inspector_panel.h"
#include "editor/panels/inspector/object_row.h"
#include "editor/panels/inspector/value_table.h"

class QLabel;
class QPushButton;

namespace fw {

/// The part of a Script's card that depends on its text: the way to the script pane, and its declared properties.
class ScriptRows final : public QWidget {
public:
    ScriptRows(const InspectorContext& context, ComponentKey key);

    void display(const Inspected& subject);
    /// For the fields of a running script's `self`: puts the declared ones first, also those that are nil, and gives
    /// each plain one an editor. `self` is their address, without a path.
    void offerEditors(std::vector<ValueTable::Entry>& fields, const ValueAddress& self) const;

private:
    [[nodiscard]] Fields declaredByAll(const Inspected& subject);
    [[nodiscard]] FieldSpec specOf(const Field& declared) const;
    void offerEditor(ValueTable::Entry& entry) const;
    void makeRows(Fields declared);
    void createScriptFile();
    void openScript();

    const InspectorContext context_;
    ComponentKey key_;
    QPushButton* open_;
    QPushButton* newFile_;
    QLabel* error_;
    std::optional<FilePath> runningFile_;
    int errorLine_ = 0;
    bool alike_ = true; ///< The objects have the same script.
    Fields declared_;   ///< What the rows were made for. One that is set but not declared has no value.
    Fields listItems_;  ///< See `ScriptInfo`.
    std::vector<ObjectRow*> rows_;
};

/// A row for each of a Script's aliases. It hides if there are none.
class AliasRows final : public QWidget {
public:
    AliasRows(const InspectorContext& context, ComponentKey key);

    void display(const Inspected& subject);

private:
    const InspectorContext context_;
    ComponentKey key_;
    std::vector<std::pair<std::string, PropertyKind>> aliases_; ///< What the rows were made for.
    std::vector<ObjectRow*> rows_;
};

} // namespace fw
