#pragma once

#include "editor/panels/inspector/inspector_panel.h"
#include "editor/panels/inspector/tuned_value.h"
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
        std::optional<ValueAddress> tunable{}; ///< If set, edits go to this value of the run, and not to `edited`.
    };

    /// `edited` gets only changes that leave a valid value.
    PropertyRow(const InspectorContext& context, FieldSpec spec, std::function<void(const ValueChange&)> edited,
                GestureHandler gestured = {});

    void display(const ShownValue& shown, const Marks& marks);
    [[nodiscard]] const FieldSpec& spec() const { return editor_->spec(); }
    [[nodiscard]] ValueEditor& editor() const { return *editor_; }

    /// The label column's width, for rows of other kinds to line up with.
    [[nodiscard]] static int labelWidth(const QWidget& row);
    /// Such a row, for a widget that is no `ValueEditor`.
    [[nodiscard]] static QWidget* plainRow(const QString& name, const QString& label, QWidget* widget);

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
    void followGesture(Gesture gesture);
    void showValue(bool marksChanged);
    [[nodiscard]] QString helpText() const;

    const InspectorContext context_;
    std::function<void(const ValueChange&)> edited_;
    GestureHandler gestured_;
    TunedValue tuned_;
    ValueEditor* editor_;
    ElidedLabel* label_ = nullptr;
    QToolButton* reset_ = nullptr;
    ShownValue shown_;
    Marks marks_;
    bool pending_ = false; ///< It shows an edit that waits for the coming frame.
};

/// Hides and deletes the rows, once it is safe: one of them may be being edited.
template <class Row>
void discardRows(std::vector<Row*>& rows) {
    for (Row* row : std::exchange(rows, {})) {
        row->hide();
        row->deleteLater();
    }
}

/// A dim heading for the rows below it, within a card.
[[nodiscard]] QWidget* subheading(const QString& text);

} // namespace fw
