#pragma once

#include "editor/panels/inspector/inspected.h"
#include "editor/panels/inspector/inspector_panel.h"
#include "editor/panels/inspector/value_table.h"

#include <QFrame>

class QLabel;
class QToolButton;

namespace fw {

/// How an object stands at the moment shown, and the requests that can be made of it.
class StateCard final : public QFrame {
public:
    explicit StateCard(const InspectorContext& context);

    void display(const Inspected& subject); ///< It hides unless the subject is in a run.

private:
    void request(ActionKind kind);

    const InspectorContext context_;
    QToolButton* icon_;
    QLabel* state_;
    QLabel* meaning_;
    QToolButton* toggle_;
    QToolButton* remove_;
    ValueTable* details_;
    bool willBeOn_ = true;
};

} // namespace fw
