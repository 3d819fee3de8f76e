#include "editor/panels/problems/problems_panel.h"

#include "editor/model/navigation/reveal.h"
#include "editor/model/session/play_session.h"
#include "editor/panels/problems/problem_model.h"
#include "editor/panels/problems/scene_checker.h"

#include <QDockWidget>
#include <QKeyEvent>
#include <QListView>
#include <QPainter>
#include <QStyledItemDelegate>

namespace fw {
namespace {

/// The message, wrapped, over a dim line of details.
class ProblemDelegate final : public QStyledItemDelegate {
public:
    ProblemDelegate(const Theme& theme, QListView& view) : QStyledItemDelegate(&view), theme_(theme), view_(view) {}

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const QFontMetrics& metrics = option.fontMetrics;
        const QRect room(0, 0, std::max(view_.viewport()->width() - indent - margin, indent), 0);
        const int message = view_.uniformItemSizes()
                                ? metrics.height()
                                : metrics.boundingRect(room, Qt::TextWordWrap, index.data().toString()).height();
        return {indent, message + metrics.height() + 2 * margin};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        view_.style()->drawPrimitive(QStyle::PE_PanelItemViewItem, &option, painter, &view_);
        const QFontMetrics& metrics = option.fontMetrics;
        const QRect area = option.rect.adjusted(indent, margin, -margin, -margin);
        const auto elided = [&](int role) {
            return metrics.elidedText(index.data(role).toString(), Qt::ElideRight, area.width());
        };
        index.data(Qt::DecorationRole)
            .value<QIcon>()
            .paint(painter, option.rect.left() + 5, area.top(), 16, metrics.height());
        painter->setPen(theme_.colors().text);
        painter->drawText(area, Qt::TextWordWrap,
                          view_.uniformItemSizes() ? elided(Qt::DisplayRole) : index.data().toString());
        painter->setPen(option.state.testFlag(QStyle::State_Selected) ? theme_.colors().text : theme_.colors().dimText);
        painter->drawText(area, Qt::AlignBottom | Qt::TextSingleLine, elided(ProblemModel::detailRole));
    }

private:
    static constexpr int indent = 26;
    static constexpr int margin = 4;

    const Theme& theme_;
    const QListView& view_;
};

class ProblemsPanel final : public QListView {
public:
    ProblemsPanel(Workspace& workspace, ScriptLibrary& scripts)
        : workspace_(workspace), model_(workspace.theme()),
          checker_(workspace.document(), workspace.registry(), scripts) {
        setUpView();
        pause_.setSingleShot(true);
        pause_.setInterval(200);
        PlaySession& session = workspace.session();
        connect(&pause_, &QTimer::timeout, this, &ProblemsPanel::readRun);
        connect(&checker_, &SceneChecker::checked, this,
                [this](const std::vector<SceneProblem>& problems) { model_.setSceneProblems(problems); });
        connect(&workspace.document(), &SceneDocument::replaced, this, [this] {
            model_.setSceneProblems({});
            model_.forgetRun();
        });
        connect(&session, &PlaySession::historyReplaced, this, [this, &session] {
            if (session.isActive()) {
                model_.forgetRun();
            }
        });
        connect(&session, &PlaySession::momentChanged, this, &ProblemsPanel::followRun);
        connect(&session, &PlaySession::modeChanged, this, &ProblemsPanel::readRun);
        connect(this, &QListView::clicked, this, &ProblemsPanel::jumpTo);
    }

    void addDock() {
        QDockWidget* dock = workspace_.addDock("problems", tr("Problems"), this, DockPlace::Bottom);
        const auto count = [this, dock] {
            const int rows = model_.rowCount();
            constexpr int mostWrapped = 200; // Wrapping measures every row.
            setUniformItemSizes(rows > mostWrapped);
            dock->setWindowTitle(rows == 0 ? tr("Problems") : tr("Problems (%L1)").arg(rows));
        };
        connect(&model_, &ProblemModel::modelReset, dock, count);
        connect(&model_, &ProblemModel::rowsInserted, dock, count);
    }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
            jumpTo(currentIndex());
        } else {
            QListView::keyPressEvent(event);
        }
    }

    void paintEvent(QPaintEvent* event) override {
        QListView::paintEvent(event);
        if (model_.rowCount() == 0) {
            QPainter painter(viewport());
            painter.setPen(workspace_.theme().colors().dimText);
            painter.drawText(viewport()->rect(), Qt::AlignCenter, tr("No problems in the scene or its latest run."));
        }
    }

private:
    void setUpView() {
        setObjectName("problemList");
        setModel(&model_);
        setFrameShape(QFrame::NoFrame);
        setItemDelegate(new ProblemDelegate(workspace_.theme(), *this));
        setAlternatingRowColors(true);
        setWordWrap(true);
        setResizeMode(Adjust);
        setLayoutMode(Batched);
        setBatchSize(1000);
        setVerticalScrollMode(ScrollPerPixel);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    }

    /// Counts may wait while the run plays. A new problem may not: the run could be stopped first.
    void followRun() {
        const History* history = workspace_.session().history();
        if (history != nullptr && (workspace_.session().mode() == PlaySession::Mode::Paused ||
                                   history->problems().size() != model_.runProblemCount())) {
            readRun();
        } else if (!pause_.isActive()) {
            pause_.start();
        }
    }

    void readRun() {
        if (const History* history = workspace_.session().history(); history != nullptr && model_.follow(*history)) {
            workspace_.showDock("problems");
        }
    }

    void jumpTo(const QModelIndex& index) {
        if (const SceneProblem* problem = model_.sceneProblem(index.row())) {
            revealPlace(workspace_, ScenePlace(problem->place));
        } else if (const ProblemModel::RunProblem* found = model_.runProblem(index.row())) {
            const auto [first, component, place] = *found;
            if (workspace_.session().isActive()) {
                workspace_.session().seekRecord(first.seq, first.frame);
                workspace_.selection().set(first.object.empty() ? std::vector<ObjectId>() : std::vector{first.object});
            }
            if (!first.object.empty() || !first.message.source.empty()) {
                revealSource(workspace_, first.message.source, first.object, component);
            }
        }
    }

    Workspace& workspace_;
    ProblemModel model_;
    SceneChecker checker_;
    QTimer pause_;
};

} // namespace

void installProblems(Workspace& workspace, ScriptLibrary& scripts) {
    (new ProblemsPanel(workspace, scripts))->addDock();
}

} // namespace fw
