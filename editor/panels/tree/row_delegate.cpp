#include "editor/panels/tree/row_delegate.h"

#include <QPainter>
#include <QStyledItemDelegate>

namespace fw {
namespace {

constexpr int iconSide = 16;
constexpr int gap = 4;

bool isOff(ShownState state) {
    return state == ShownState::Disabled || state == ShownState::OffThroughParent || state == ShownState::JustDeleted;
}

QRect square(QRect part, int side) {
    return QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter, {side, side}, part);
}

QFont smaller(QFont font) {
    font.setPointSizeF(font.pointSizeF() * 0.85);
    return font;
}

/// Draws at the right end of `room`, and takes that much off it.
void paintAtRight(QPainter& painter, QRect& room, const QString& text, QColor color, int width) {
    painter.setPen(color);
    painter.drawText(room, Qt::AlignRight | Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(text, Qt::ElideRight, width + 1));
    room.setRight(room.right() - width - gap);
}

class RowDelegate final : public QStyledItemDelegate {
public:
    RowDelegate(const Theme& theme, const Selection& selection, TreeModel& model)
        : QStyledItemDelegate(&model), theme_(theme), selection_(selection), model_(model) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const int row = index.row();
        const RowLook look = model_.lookAt(row);
        const RowParts parts = rowParts(option.rect, model_.entryAt(row).depth);

        painter->save();
        if (selection_.contains(model_.idAt(row))) {
            painter->fillRect(option.rect, theme_.colors().selection);
        } else if (look.justChanged) {
            painter->fillRect(option.rect, theme_.colors().changed);
        } else if (option.state.testFlag(QStyle::State_MouseOver)) {
            painter->fillRect(option.rect, theme_.colors().panel);
        }
        if (look.calledNext) {
            painter->fillRect(QRect(option.rect.topLeft(), QSize(3, option.rect.height())), theme_.colors().accent);
        }
        if (const TreeModel::Row& shape = model_.rowAt(row); shape.hasChildren) {
            theme_.icon(shape.folded ? "chevron-right" : "chevron-down", &ThemeColors::dimText)
                .paint(painter, square(parts.chevron, 12));
        }
        if (look.checked) {
            QStyleOptionViewItem box = option;
            box.rect = square(parts.checkBox, 13);
            box.state = *look.checked ? QStyle::State_On : QStyle::State_Off;
            box.state.setFlag(QStyle::State_Enabled, !isOff(look.state));
            option.widget->style()->drawPrimitive(QStyle::PE_IndicatorItemViewItemCheck, &box, painter, option.widget);
        }
        const bool plain = look.state == ShownState::Alive && look.object != nullptr;
        const QIcon icon = !plain                   ? stateIcon(theme_, look.state)
                           : look.variantOf.empty() ? objectIcon(theme_, *look.object)
                                                    : theme_.icon("variant", &ThemeColors::accent);
        icon.paint(painter, square(parts.icon, iconSide));
        painter->setFont(option.font);
        QRect room = parts.text;
        if (!paintToggles(*painter, parts, look, option.state.testFlag(QStyle::State_MouseOver), room)) {
            paintOrder(*painter, room, row);
        }
        painter->setFont(option.font);
        paintText(*painter, room, look, row);
        painter->restore();
    }

    void updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                              const QModelIndex& index) const override {
        editor->setGeometry(rowParts(option.rect, model_.entryAt(index.row()).depth).text.adjusted(-3, 0, 0, 0));
    }

private:
    /// They take the number's place, so that a narrow tree has room for its names. False if there are none.
    bool paintToggles(QPainter& painter, const RowParts& parts, const RowLook& look, bool hovered, QRect& room) const {
        const auto paintOne = [&](std::optional<Flagged> flagged, QRect part, const char* on, const char* off) {
            if (!flagged || (*flagged == Flagged::No && !hovered)) {
                return false;
            }
            painter.setOpacity(*flagged == Flagged::ThroughParent ? 0.55 : 1);
            theme_
                .icon(*flagged == Flagged::No ? off : on,
                      *flagged == Flagged::Itself ? &ThemeColors::text : &ThemeColors::dimText)
                .paint(&painter, square(part, 14));
            painter.setOpacity(1);
            room.setRight(part.left() - 2);
            return true;
        };
        const bool eye = paintOne(look.hidden, parts.eye, "eye-off", "eye");
        return paintOne(look.locked, parts.lock, "lock", "unlock") || eye;
    }

    void paintOrder(QPainter& painter, QRect& room, int row) const {
        if (const int order = model_.entryAt(row).order; order > 0) {
            painter.setFont(smaller(painter.font()));
            const int width = painter.fontMetrics().horizontalAdvance(QString::number(model_.objectCount())) + gap;
            paintAtRight(painter, room, QString::number(order), theme_.colors().dimText, width);
        }
    }

    void paintText(QPainter& painter, QRect room, const RowLook& look, int row) const {
        const ThemeColors& colors = theme_.colors();
        QFont font = painter.font();
        constexpr int longestLaidOut = 400;
        const QString name = look.name.left(longestLaidOut).replace('\n', ' ');
        int nameWidth = painter.fontMetrics().horizontalAdvance(name) + 2 * gap;
        int nameRight = room.right();

        if (look.object != nullptr && look.object->persistent) {
            const QRect mark(std::min(room.left() + nameWidth - gap, room.right() - iconSide), room.top(), iconSide,
                             room.height());
            theme_.icon("persistent", &ThemeColors::special).paint(&painter, square(mark, 14));
            nameWidth += iconSide;
            nameRight = mark.left();
        }

        painter.setFont(smaller(font));
        // The name comes before the note, which mostly repeats the icon. The next call's note always gets room.
        const QString note = look.calledNext ? "▶ " + look.note : look.note;
        const int noteWidth = std::min(painter.fontMetrics().horizontalAdvance(note),
                                       std::max(room.width() - nameWidth, look.calledNext ? room.width() / 2 : 0));
        if (noteWidth > 2 * painter.fontMetrics().height()) {
            const QColor stateTint = look.justChanged ? colors.text : stateColor(theme_, look.state);
            paintAtRight(painter, room, note, look.calledNext ? colors.accent : stateTint, noteWidth);
        }

        font.setItalic(look.state == ShownState::OffThroughParent || look.state == ShownState::PendingSpawn);
        font.setStrikeOut(look.state == ShownState::Marked || look.state == ShownState::JustDeleted);
        painter.setFont(font);
        room.setRight(std::min(room.right(), nameRight));
        if (!model_.rowAt(row).matches || look.hidden.value_or(Flagged::No) != Flagged::No) {
            painter.setOpacity(0.5);
        }
        if (look.state == ShownState::Alive || look.state == ShownState::Culled) {
            painter.setPen(look.fromPrefab && !selection_.contains(model_.idAt(row)) ? colors.accent : colors.text);
        } else {
            painter.setPen(stateColor(theme_, look.state));
        }
        painter.drawText(room, Qt::AlignLeft | Qt::AlignVCenter | Qt::TextSingleLine,
                         painter.fontMetrics().elidedText(name, Qt::ElideRight, room.width()));
    }

    const Theme& theme_;
    const Selection& selection_;
    const TreeModel& model_;
};

} // namespace

RowParts rowParts(QRect row, int depth) {
    // Deep rows are indented less, so that the name stays in sight however deep it is.
    constexpr int indent = 14;
    constexpr int roomForName = 150;
    const int fullLevels = std::max(row.width() - roomForName, 0) * 2 / 3 / indent;
    const int wanted = std::min(depth, fullLevels) * indent + std::max(depth - fullLevels, 0) * gap;
    const int left = row.left() + 2 + std::min(wanted, std::max(row.width() - roomForName, 2 * indent));
    const QRect chevron(left, row.top(), iconSide, row.height());
    const QRect checkBox = chevron.translated(iconSide, 0);
    const QRect icon = checkBox.translated(iconSide + gap, 0);
    const QRect text(QPoint(icon.right() + gap + 1, row.top()), row.bottomRight() - QPoint(gap, 0));
    const QRect eye(text.right() - iconSide, row.top(), iconSide + 2, row.height());
    return {chevron, checkBox, icon, text, eye.translated(-eye.width(), 0), eye};
}

QAbstractItemDelegate* makeRowDelegate(const Theme& theme, const Selection& selection, TreeModel& model) {
    return new RowDelegate(theme, selection, model);
}

} // namespace fw
