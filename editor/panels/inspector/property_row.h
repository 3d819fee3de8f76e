#pragma once

#include "editor/panels/inspector/inspector_panel.h"
#include "editor/panels/inspector/value_editor.h"

class QMenu;
class QToolButton;

namespace fw {

class ElidedLabel;

/// A label, an editor, and a button that resets the value.
class PropertyRow : public QWidget {
public:
    /// What the row shows about the value besides the value itself.
    struct Marks {
        bool readOnly = false;
        bool resettable = false;
        bool overridden = false;               ///< It differs from the prefab's.
        bool inherited = false;                ///< It is the prefab's value, so there is nothing to reset.
        std::optional<Value> before{};         ///< The last step changed it from this.
        std::optional<ValueAddress> running{}; ///< Where it is in the run, if one can ask who changed it.
    };

    /// `edited` gets only changes that leave a valid value.
    PropertyRow(const InspectorContext& context, FieldSpec spec, std::function<void(const ValueChange&)> edited);

    void display(const ShownValue& shown, const Marks& marks);
    void setLabel(const QString& text);
    [[nodiscard]] const FieldSpec& spec() const { return editor_->spec(); }
    [[nodiscard]] ValueEditor& editor() const { return *editor_; }

    /// The label column's width, for rows of other kinds to line up with.
    [[nodiscard]] static int labelWidth(const QWidget& row);

protected:
    [[nodiscard]] const InspectorContext& context() const { return context_; }
    [[nodiscard]] const Marks& marks() const { return marks_; }
    virtual void reset() { resetToDefault(); }
    virtual void fillMenu(QMenu& menu);
    virtual void resetToDefault();

    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void editIfValid(const ValueChange& change);
    [[nodiscard]] QString helpText() const;

    const InspectorContext context_;
    std::function<void(const ValueChange&)> edited_;
    ValueEditor* editor_;
    ElidedLabel* label_ = nullptr;
    QToolButton* reset_ = nullptr;
    Marks marks_;
};

} // namespace fw
