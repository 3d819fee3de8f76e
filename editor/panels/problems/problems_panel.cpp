#include "editor/panels/problems/problems_panel.h"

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
    explicit ProblemsPanel(const ProblemsContext& context) : context_(context), model_(context.theme) {
        setUpView();
        debounce_.setSingleShot(true);
        debounce_.setInterval(200);
        PlaySession& session = context.session;
        connect(&debounce_, &QTimer::timeout, this, &ProblemsPanel::readRun);
        keepCheckingScene(context.tabs, context.scripts, context.project, *this,
                          [this](const std::vector<SceneProblem>& problems) { model_.setSceneProblems(problems); });
        connect(&context.document, &SceneDocument::replaced, this, [this] {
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
        QDockWidget* dock = context_.docks.add("problems", tr("Problems"), this, DockPlace::Bottom);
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
            painter.setPen(context_.theme.colors().dimText);
            painter.drawText(viewport()->rect(), Qt::AlignCenter, tr("No problems in the scene or its latest run."));
        }
    }

private:
    void setUpView() {
        setObjectName("problemList");
        setModel(&model_);
        setFrameShape(QFrame::NoFrame);
        setItemDelegate(new ProblemDelegate(context_.theme, *this));
        setAlternatingRowColors(true);
        setWordWrap(true);
        setResizeMode(Adjust);
        setLayoutMode(Batched);
        setBatchSize(1000);
        setVerticalScrollMode(ScrollPerPixel);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    }

    /// While playing, counts are updated after a delay. A new problem is read at once, since the run could be stopped
    /// first.
    void followRun() {
        const History* history = context_.session.history();
        if (history != nullptr && (context_.session.mode() == PlaySession::Mode::Paused ||
                                   history->problems().size() != model_.runProblemCount())) {
            readRun();
        } else if (!debounce_.isActive()) {
            debounce_.start();
        }
    }

    void readRun() {
        if (const History* history = context_.session.history(); history != nullptr && model_.follow(*history)) {
            context_.docks.show("problems");
        }
    }

    void jumpTo(const QModelIndex& index) {
        if (const SceneProblem* problem = model_.sceneProblem(index.row())) {
            context_.navigator.revealPlace(ScenePlace(problem->place));
        } else if (const ProblemModel::RunProblem* found = model_.runProblem(index.row())) {
            const auto [first, component, place] = *found;
            if (context_.session.isActive()) {
                context_.session.seekRecord(first.seq);
                context_.selection.set(first.object.empty() ? std::vector<ObjectId>() : std::vector{first.object});
            }
            if (!first.object.empty() || !first.message.source.empty()) {
                context_.navigator.revealSource(first.message.source, first.object, component);
            }
        }
    }

    const ProblemsContext context_;
    ProblemModel model_;
    QTimer debounce_;
};

} // namespace

void installProblems(const ProblemsContext& context) {
    (new ProblemsPanel(context))->addDock();
}

} // namespace fw
