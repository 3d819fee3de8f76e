#include "editor/panels/stack/stack_panel.h"

#include "editor/model/base/qt_text.h"
#include "editor/model/session/run_text.h"
#include "editor/panels/stack/variable_tree.h"
#include "editor/shell/session_panel.h"
#include "editor/widgets/row_list.h"
#include "editor/widgets/widgets.h"

#include <QDockWidget>
#include <QMenu>
#include <QSplitter>

namespace fw {
namespace {

class StackPanel final : public SessionPanel {
public:
    explicit StackPanel(const StackContext& context)
        : SessionPanel(context.session, context.theme), context_(context),
          frames_(new RowList("stackList", context.theme, RowList::Lines::One, [this](int row) { return rowAt(row); })),
          variables_(new VariableTree(context.theme)) {
        addSteps();
        frames_->setAccessibleName(tr("Call stack"));
        frames_->setSelectionMode(QAbstractItemView::NoSelection);
        auto* splitter = new QSplitter(Qt::Vertical);
        splitter->setChildrenCollapsible(false);
        splitter->addWidget(frames_);
        splitter->addWidget(variables_);
        splitter->setStretchFactor(1, 1);
        splitter->setSizes({5 * fontMetrics().height(), 15 * fontMetrics().height()});
        column().addWidget(splitter, 1);

        dock(context.docks, "stack", tr("Stack"), DockPlace::Right, false);
        dock_ = context.docks.find("stack");
        for (const auto chosen : {&RowList::rowClicked, &RowList::rowOpened}) {
            connect(frames_, chosen, this,
                    [this](int row) { session().chooseStackLevel(static_cast<std::size_t>(row)); });
        }
        variables_->setContextMenuPolicy(Qt::CustomContextMenu);
        connect(variables_, &QWidget::customContextMenuRequested, this, &StackPanel::showMenu);
        connect(&session(), &PlaySession::stackLevelChosen, this, &StackPanel::invalidate);
        connect(&session(), &PlaySession::lineReached, this, &StackPanel::comeToFront);
        connect(&session(), &PlaySession::modeChanged, this, [this] {
            if (!session().isActive() && std::exchange(cameUnasked_, false)) {
                dock_->hide();
            }
        });
    }

private:
    void addSteps() {
        QHBoxLayout& bar = addBar();
        bar.setSpacing(0);
        for (const auto& [name, label] :
             {std::pair("stepOver", tr("Over")), {"stepInto", tr("Into")}, {"stepOut", tr("Out")}}) {
            for (const QString& command : {QString(name) + "Back", QString(name)}) {
                QAction* action = context_.commands.find(command);
                QToolButton* button = toolButton(action->icon(), command + "Button", action->toolTip());
                if (command == name) {
                    button->setText(label);
                    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
                }
                button->setFocusPolicy(Qt::TabFocus);
                button->setEnabled(action->isEnabled());
                connect(action, &QAction::enabledChanged, button, &QWidget::setEnabled);
                connect(button, &QToolButton::clicked, action, &QAction::trigger);
                bar.addWidget(button);
            }
            bar.addStretch();
        }
    }

    void showMenu(QPoint point) {
        if (const auto value = variables_->moduleValueAt(point)) {
            popUpMenu(*this, variables_->viewport()->mapToGlobal(point), [&](QMenu& menu) {
                menu.addAction(tr("Who Changed This?"), this, [this, asked = *value] { session().askWrites(asked); });
            });
        }
    }

    void comeToFront() {
        cameUnasked_ = cameUnasked_ || dock_->isHidden();
        context_.docks.show("stack");
    }

    void forgetRun() override {
        shown_.reset();
        before_.reset();
    }

    void refresh() override {
        const LineState* line = session().line();
        if (line == nullptr) {
            if (session().mode() != PlaySession::Mode::Replaying) {
                forgetRun();
            }
            frames_->setRows(0, session().isTrace() ? tr("A trace holds no lines of scripts.")
                                                    : tr("Press F12 to step to a script's next line."));
            variables_->clear();
            return;
        }
        if (!shown_ || shown_->stop != line->stop) {
            before_ = std::exchange(shown_, *line);
        }
        frames_->setRows(line->stack.size() + (line->cutShort ? 1 : 0), {});
        frames_->showRow(static_cast<int>(session().stackLevel()));
        variables_->showFrame(*line, session().stackLevel(), before_ ? &*before_ : nullptr);
    }

    [[nodiscard]] ListRow rowAt(int row) const {
        const LineState* line = session().line();
        const auto level = static_cast<std::size_t>(row);
        if (line == nullptr) {
            return {};
        }
        if (level >= line->stack.size()) {
            return {.text = tr("The outer functions are left out"), .style = ListRow::Style::Future};
        }
        const StackFrame& frame = line->stack[level];
        const History& history = *session().history();
        const Serial object = session().moment()->find(frame.object);
        const bool failed = level == 0 && !line->stop.error.empty();
        return {.icon = failed ? context_.theme.icon("error", &ThemeColors::error) : context_.theme.icon("script"),
                .text = toQString(frame.function),
                .detail = object != noObject ? objectText(history, object) : toQString(frame.object),
                .trailing = lineText(history, frame.source),
                .style = level == session().stackLevel() ? ListRow::Style::Next : ListRow::Style::Plain};
    }

    const StackContext context_;
    RowList* frames_;
    VariableTree* variables_;
    QDockWidget* dock_ = nullptr;
    std::optional<LineState> shown_;
    std::optional<LineState> before_; ///< The line that the last step came from.
    bool cameUnasked_ = false;        ///< Then it leaves with the run, and the inspector is in front again.
};

} // namespace

void installStackPanel(const StackContext& context) {
    new StackPanel(context);
}

} // namespace fw
