#include "editor/widgets/row_list.h"

#include "editor/widgets/plain_text.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace fw {
namespace {

constexpr int rowMargin = 6;
constexpr int rowIconSide = 14;

constexpr int longestRowText = 400;

class RowPainter final : public QStyledItemDelegate {
public:
    RowPainter(const Theme& theme, RowList::Lines lines, RowList::Source source, QObject* parent)
        : QStyledItemDelegate(parent), theme_(theme), lines_(lines), source_(std::move(source)) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const ListRow row = source_(index.row());
        const ThemeColors& colors = theme_.colors();
        painter->save();
        paintGround(*painter, option, row.style);
        painter->setOpacity(row.style == ListRow::Style::Future ? 0.55 : 1);

        QRect line = option.rect.adjusted(rowMargin + row.indent * rowIconSide, 0, -rowMargin, 0);
        if (lines_ == RowList::Lines::Two) {
            line.adjust(0, 2, 0, -line.height() / 2);
        }
        row.icon.paint(painter, line.x(), line.y(), rowIconSide, line.height());
        line.setLeft(line.left() + rowIconSide + rowMargin);
        QRect below = line.translated(0, line.height());

        QFont font = option.font;
        painter->setFont(font);
        const auto fitsBeside = [&](const QString& text) {
            return option.fontMetrics.horizontalAdvance(text.left(longestRowText) + row.trailing) + rowMargin <=
                   line.width();
        };
        QRect& shared = lines_ == RowList::Lines::Two && !fitsBeside(row.text) && fitsBeside(row.detail) ? below : line;
        const QRect trailing = shared.adjusted(shared.width() * 2 / 5, 0, 0, 0);
        shared.setRight(shared.right() - write(*painter, trailing, row.trailing, colors.dimText, Qt::AlignRight));
        font.setBold(row.style == ListRow::Style::Heading || row.style == ListRow::Style::Next);
        painter->setFont(font);
        const QColor& color = row.style == ListRow::Style::Dim ? colors.dimText : colors.text;
        line.setLeft(line.left() + write(*painter, line, row.text, color, Qt::AlignLeft));
        painter->setFont(option.font);
        write(*painter, lines_ == RowList::Lines::Two ? below : line, row.detail, colors.dimText, Qt::AlignLeft);
        painter->restore();
    }

private:
    void paintGround(QPainter& painter, const QStyleOptionViewItem& option, ListRow::Style style) const {
        const ThemeColors& colors = theme_.colors();
        if (option.state.testFlag(QStyle::State_Selected) || style == ListRow::Style::Next) {
            painter.fillRect(option.rect, colors.selection);
        } else if (style == ListRow::Style::Heading) {
            painter.fillRect(option.rect, colors.raised);
        } else if (style == ListRow::Style::Changed) {
            painter.fillRect(option.rect, colors.changed);
        }
        if (style == ListRow::Style::Next) {
            painter.fillRect(option.rect.x(), option.rect.y(), option.rect.width(), 2, colors.accent);
        }
    }

    /// Returns the width that it took, with a gap.
    static int write(QPainter& painter, const QRect& area, const QString& text, const QColor& color,
                     Qt::Alignment side) {
        if (text.isEmpty() || area.width() < rowIconSide) {
            return 0;
        }
        const QString shown = painter.fontMetrics().elidedText(text.left(longestRowText).replace('\n', " ⏎ "),
                                                               Qt::ElideRight, area.width());
        painter.setPen(color);
        painter.drawText(area, static_cast<int>(side | Qt::AlignVCenter), shown);
        return painter.fontMetrics().horizontalAdvance(shown) + rowMargin;
    }

    const Theme& theme_;
    RowList::Lines lines_;
    RowList::Source source_;
};

} // namespace

class RowList::Model final : public QAbstractListModel {
public:
    Model(Source source, QObject* parent) : QAbstractListModel(parent), source_(std::move(source)) {}

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : count_; }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
        if (role != Qt::DisplayRole && role != Qt::ToolTipRole && role != Qt::AccessibleTextRole) {
            return {};
        }
        const ListRow row = source_(index.row());
        QStringList parts{row.text, row.detail, row.trailing};
        parts.removeAll(QString());
        return role == Qt::ToolTipRole ? plainToolTip(parts.join('\n').left(2000)) : parts.join(" | ");
    }

    /// Avoids a model reset, which takes time for every row and loses the scroll position.
    void resize(int count) {
        if (count > count_) {
            beginInsertRows({}, count_, count - 1);
            count_ = count;
            endInsertRows();
        } else if (count < count_) {
            beginRemoveRows({}, count, count_ - 1);
            count_ = count;
            endRemoveRows();
        }
    }

private:
    Source source_;
    int count_ = 0;
};

RowList::RowList(const QString& name, const Theme& theme, Lines lines, Source source)
    : theme_(theme), model_(new Model(source, this)) {
    setObjectName(name);
    setModel(model_);
    setItemDelegate(new RowPainter(theme, lines, std::move(source), this));
    setFrameShape(NoFrame);
    setShowGrid(false);
    setSelectionMode(SingleSelection);
    setTabKeyNavigation(false);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumHeight(40);
    horizontalHeader()->hide();
    horizontalHeader()->setStretchLastSection(true);
    verticalHeader()->hide();
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setMinimumSectionSize(1);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() * (lines == Lines::Two ? 2 : 1) + 5);
    connect(this, &RowList::clicked, this, [this](const QModelIndex& index) { emit rowClicked(index.row()); });
    connect(this, &RowList::doubleClicked, this, [this](const QModelIndex& index) { emit rowOpened(index.row()); });
}

void RowList::setRows(std::size_t count, const QString& placeholder) {
    // The header keeps its length in pixels in an int.
    const auto most = static_cast<std::size_t>(INT_MAX / verticalHeader()->defaultSectionSize());
    model_->resize(static_cast<int>(std::min(count, most)));
    placeholder_ = placeholder;
    viewport()->update();
}

void RowList::showRow(int row, ScrollHint hint) {
    updateGeometries();
    scrollTo(model_->index(row), hint);
}

void RowList::paintEvent(QPaintEvent* event) {
    QTableView::paintEvent(event);
    if (model_->rowCount({}) == 0) {
        QPainter painter(viewport());
        painter.setPen(theme_.colors().dimText);
        painter.drawText(viewport()->rect().adjusted(12, 0, -12, 0), Qt::AlignCenter | Qt::TextWordWrap, placeholder_);
    }
}

void RowList::keyPressEvent(QKeyEvent* event) {
    if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && currentRow() >= 0) {
        emit rowOpened(currentRow());
    } else if (event->text().isEmpty() || event->matches(QKeySequence::Copy)) {
        QTableView::keyPressEvent(event); // Qt's keyboard search would build the text of every row.
    } else {
        event->ignore();
    }
}

void RowList::contextMenuEvent(QContextMenuEvent* event) {
    const int row = event->reason() == QContextMenuEvent::Mouse ? indexAt(event->pos()).row() : currentRow();
    if (row >= 0) {
        emit menuRequested(row, event->globalPos());
    }
}

} // namespace fw
