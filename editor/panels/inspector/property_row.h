#pragma once

#include "editor/panels/inspector/value_editor.h"

class QMenu;
class QToolButton;

namespace fw {

class ElidedLabel;

/// A label, an editor, and a button that resets the value.
class PropertyRow : public QWidget {
public:
    /// How the value stands, beyond what it is.
    struct Marks {
        bool readOnly = false;
        bool resettable = false;
        bool overridden = false;       ///< It differs from the prefab's.
        bool inherited = false;        ///< It is the prefab's, so there is nothing to take back.
        std::optional<Value> before{}; ///< The last step changed it from this.
    };

    /// `edited` gets only changes that leave a valid value.
    PropertyRow(Workspace& workspace, FieldSpec spec, std::function<void(const ValueChange&)> edited);

    void display(const ShownValue& shown, const Marks& marks);
    void setLabel(const QString& text);
    [[nodiscard]] const FieldSpec& spec() const { return editor_->spec(); }
    [[nodiscard]] ValueEditor& editor() const { return *editor_; }

    /// The label column's width, for rows of other kinds to line up with.
    [[nodiscard]] static int labelWidth(const QWidget& row);

protected:
    [[nodiscard]] Workspace& workspace() const { return workspace_; }
    [[nodiscard]] const Marks& marks() const { return marks_; }
    virtual void reset();
    virtual void fillMenu(QMenu& menu);
    virtual void resetToDefault();

    void paintEvent(QPaintEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void editIfValid(const ValueChange& change);
    [[nodiscard]] QString helpText() const;

    Workspace& workspace_;
    std::function<void(const ValueChange&)> edited_;
    ValueEditor* editor_;
    ElidedLabel* label_ = nullptr;
    QToolButton* reset_ = nullptr;
    Marks marks_;
};

} // namespace fw
