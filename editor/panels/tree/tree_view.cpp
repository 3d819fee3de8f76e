#include "editor/panels/tree/tree_view.h"

#include "editor/model/document/per_tab.h"
#include "editor/panels/tree/object_commands.h"
#include "editor/panels/tree/row_delegate.h"

#include <QApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QToolTip>

namespace fw {

TreeView::TreeView(const TreeContext& context) : context_(context), model_(new TreeModel(context, this)) {
    setObjectName("sceneTree");
    setAccessibleName(tr("Scene tree"));
    setModel(model_);
    setItemDelegate(makeRowDelegate(context.theme, context.selection, *model_));
    setFrameShape(NoFrame);
    setShowGrid(false);
    setTabKeyNavigation(false);
    setEditTriggers(NoEditTriggers);
    setSelectionMode(SingleSelection);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setAutoScroll(false);
    setAcceptDrops(true);
    viewport()->setAttribute(Qt::WA_Hover);
    horizontalHeader()->hide();
    horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    verticalHeader()->hide();
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setMinimumSectionSize(1);
    verticalHeader()->setDefaultSectionSize(std::max(fontMetrics().height(), 16) + 6);

    edgeScroll_.setInterval(40);
    connect(&edgeScroll_, &QTimer::timeout, this, &TreeView::scrollAtEdge);
    connect(model_, &TreeModel::looksChanged, viewport(), qOverload<>(&QWidget::update));
    connect(model_, &TreeModel::modelAboutToBeReset, this,
            [this] { scrollBeforeReset_ = verticalScrollBar()->value(); });
    connect(model_, &TreeModel::modelReset, this, &TreeView::restoreAfterReset);
    keepPerTab<int>(
        context.document, *this, [this] { return verticalScrollBar()->value(); },
        [this](std::optional<int> kept) { verticalScrollBar()->setValue(kept.value_or(0)); });
    connect(&context.selection, &Selection::changed, this, [this] {
        if (!choosing_) {
            anchor_ = context_.selection.current();
            model_->unfoldTo(anchor_);
        }
        showCurrent();
        scrollTo(currentIndex());
    });
}

void TreeView::restoreAfterReset() {
    executeDelayedItemsLayout();
    verticalScrollBar()->setValue(scrollBeforeReset_);
    showCurrent();
}

void TreeView::showCurrent() {
    selectionModel()->setCurrentIndex(model_->index(model_->rowOf(context_.selection.current())),
                                      QItemSelectionModel::ClearAndSelect);
    viewport()->update();
}

void TreeView::renameCurrent() {
    model_->unfoldTo(context_.selection.current());
    showCurrent();
    if (currentIndex().isValid()) {
        setFocus();
        scrollTo(currentIndex());
        edit(currentIndex());
    }
}

void TreeView::choose(int row, Qt::KeyboardModifiers modifiers) {
    const QScopedValueRollback guard(choosing_, true);
    Selection& selection = context_.selection;
    const int from = modifiers.testFlag(Qt::ShiftModifier) ? model_->rowOf(anchor_) : -1;
    if (from < 0) {
        anchor_ = model_->idAt(row);
        modifiers.testFlag(Qt::ControlModifier) ? selection.toggle(anchor_) : selection.select(anchor_);
        return;
    }
    std::vector<ObjectId> range;
    for (int at = from; at != row; at += from < row ? 1 : -1) {
        if (model_->rowAt(at).matches) {
            range.push_back(model_->idAt(at));
        }
    }
    range.push_back(model_->idAt(row));
    modifiers.testFlag(Qt::ControlModifier) ? selection.add(range) : selection.set(std::move(range));
}

void TreeView::toggleFlag(int row) {
    if (const auto checked = model_->lookAt(row).checked) {
        model_->setData(model_->index(row), *checked ? Qt::Unchecked : Qt::Checked, Qt::CheckStateRole);
    }
}

bool TreeView::clickControl(int row, const QMouseEvent& event) {
    const RowParts parts = rowParts(visualRect(model_->index(row)), model_->entryAt(row).depth);
    if (parts.checkBox.contains(event.pos()) && model_->lookAt(row).checked) {
        toggleFlag(row);
        return true;
    }
    if (parts.chevron.contains(event.pos()) && model_->rowAt(row).hasChildren) {
        foldOrLeave(row, !model_->rowAt(row).folded, event.modifiers());
        return true;
    }
    if (!context_.session.isActive() && (parts.eye | parts.lock).contains(event.pos())) {
        const ObjectId id = model_->idAt(row);
        toggleVisibility(context_,
                         parts.eye.contains(event.pos()) ? Visibility::Flag::Hidden : Visibility::Flag::Locked, id,
                         context_.selection.contains(id) ? context_.selection.ids() : std::vector{id});
        return true;
    }
    return false;
}

bool TreeView::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::ToolTip && !context_.session.isActive()) {
        const auto& help = *static_cast<QHelpEvent*>(event);
        const RowParts parts = rowParts(visualRect(indexAt(help.pos())), 0);
        if (const bool eye = parts.eye.contains(help.pos()); eye || parts.lock.contains(help.pos())) {
            QToolTip::showText(help.globalPos(),
                               eye ? tr("Hide or show it while editing (H)")
                                   : tr("Lock it against clicks and drags in the viewport, or unlock it (L)"),
                               viewport(), eye ? parts.eye : parts.lock);
            return true;
        }
    }
    return QTableView::viewportEvent(event);
}

void TreeView::foldOrLeave(int row, bool fold, Qt::KeyboardModifiers modifiers) {
    const TreeModel::Row shape = model_->rowAt(row);
    if (shape.hasChildren && modifiers.testAnyFlags(Qt::AltModifier | Qt::ShiftModifier)) {
        model_->foldBelow(row, fold);
    } else if (shape.hasChildren && shape.folded != fold) {
        context_.folding.setFolded(model_->idAt(row), fold);
    } else if (fold && model_->parentRow(row) >= 0) {
        choose(model_->parentRow(row), {});
    } else if (!fold && shape.hasChildren) {
        choose(row + 1, {});
    }
}

void TreeView::mousePressEvent(QMouseEvent* event) {
    endDrag();
    const int row = rowAt(event->pos().y());
    const bool plain = !event->modifiers().testAnyFlags(Qt::ControlModifier | Qt::ShiftModifier);
    if (row < 0) {
        if (plain) {
            context_.selection.clear();
        }
    } else if (event->button() == Qt::RightButton) {
        if (!context_.selection.contains(model_->idAt(row))) {
            choose(row, {});
        }
    } else if (event->button() == Qt::LeftButton && !clickControl(row, *event)) {
        press_ = {event->pos(), model_->idAt(row), plain};
        if (!plain) {
            choose(row, event->modifiers());
        }
    }
}

void TreeView::mouseMoveEvent(QMouseEvent* event) {
    if (press_ && (spot_ || (event->pos() - press_->position).manhattanLength() >= QApplication::startDragDistance())) {
        dragRowsTo(event->pos());
    }
}

void TreeView::mouseReleaseEvent(QMouseEvent* /*event*/) {
    if (spot_) {
        dropRows();
    } else if (const int row = press_ && press_->selectsOnRelease ? model_->rowOf(press_->id) : -1; row >= 0) {
        choose(row, {});
    }
    endDrag();
}

void TreeView::mouseDoubleClickEvent(QMouseEvent* event) {
    const int row = rowAt(event->pos().y());
    if (row >= 0 && event->button() == Qt::LeftButton && !clickControl(row, *event)) {
        choose(row, {});
        context_.navigator.frameSelection();
    }
}

void TreeView::keyPressEvent(QKeyEvent* event) {
    const int row = currentIndex().row();
    const int last = model_->rowCount() - 1;
    const int page = std::max(viewport()->height() / verticalHeader()->defaultSectionSize() - 1, 1);
    const std::map<int, int> targets{
        {Qt::Key_Up, row - 1},          {Qt::Key_Down, row + 1}, {Qt::Key_PageUp, row - page},
        {Qt::Key_PageDown, row + page}, {Qt::Key_Home, 0},       {Qt::Key_End, last}};
    if (const auto target = targets.find(event->key()); target != targets.end() && last >= 0) {
        choose(std::clamp(target->second, 0, last), event->modifiers() & Qt::ShiftModifier);
    } else if (event->key() == Qt::Key_Escape) {
        press_ ? endDrag() : context_.selection.clear();
    } else if (row >= 0 && (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right)) {
        foldOrLeave(row, event->key() == Qt::Key_Left, event->modifiers());
    } else if (row >= 0 && event->key() == Qt::Key_Space) {
        toggleFlag(row);
    } else {
        event->ignore();
    }
}

void TreeView::contextMenuEvent(QContextMenuEvent* event) {
    const bool atRow = event->reason() == QContextMenuEvent::Keyboard && currentIndex().isValid();
    context_.commands.showObjectMenu(atRow ? viewport()->mapToGlobal(visualRect(currentIndex()).center())
                                           : event->globalPos());
}

QString TreeView::emptyText() const {
    if (model_->isSearching()) {
        return tr("Nothing matches the search.");
    }
    return context_.session.isActive()
               ? tr("No object exists at this moment.")
               : tr("The scene is empty.\nAdd an object with the + button, or open one of File > Examples.");
}

void TreeView::paintEvent(QPaintEvent* event) {
    QTableView::paintEvent(event);
    QPainter painter(viewport());
    if (model_->rowCount() == 0) {
        painter.setPen(context_.theme.colors().dimText);
        painter.drawText(viewport()->rect().adjusted(16, 24, -16, 0), Qt::AlignHCenter | Qt::TextWordWrap, emptyText());
    }
    paintDropSpot(painter);
}

} // namespace fw
