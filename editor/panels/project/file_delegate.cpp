#include "editor/panels/project/file_delegate.h"

#include "editor/model/base/qt_text.h"
#include "editor/model/document/scene_document.h"
#include "editor/model/project/new_files.h"
#include "editor/panels/project/file_commands.h"
#include "editor/panels/project/file_tree.h"
#include "editor/panels/project/thumbnails.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/theme.h"

#include <QHelpEvent>
#include <QLineEdit>
#include <QPainter>
#include <QTimer>
#include <QToolTip>

namespace fw {

FileDelegate::FileDelegate(const ProjectContext& context, FileTree& tree, FileCommands& commands)
    : QStyledItemDelegate(&tree), context_(context), tree_(tree), commands_(commands),
      thumbnails_(new Thumbnails(context.project, context.document.registry(), this)) {
    connect(thumbnails_, &Thumbnails::ready, tree.viewport(), qOverload<>(&QWidget::update));
}

/// Leaves room for the picture, which `paint` draws.
void FileDelegate::initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const {
    QStyledItemDelegate::initStyleOption(option, index);
    option->features |= QStyleOptionViewItem::HasDecoration;
    option->decorationSize = tree_.iconSize();
    option->textElideMode = Qt::ElideMiddle;
    option->font.setBold(tree_.entryOf(index) == nullptr);
    option->fontMetrics = QFontMetrics(option->font);
}

QIcon FileDelegate::iconOf(const QModelIndex& index) const {
    const ProjectEntry* entry = tree_.entryOf(index);
    if (entry == nullptr || entry->isFolder) {
        return context_.theme.icon("folder", &ThemeColors::dimText);
    }
    const auto* look = std::ranges::find(fileKindLooks, entry->kind, &FileKindLook::kind);
    return look != fileKindLooks.end() ? context_.theme.icon(look->icon, look->tint)
                                       : context_.theme.icon("file", &ThemeColors::dimText);
}

QString FileDelegate::remarkOn(const QModelIndex& index) const {
    const OpenProject& project = context_.project;
    const ProjectEntry* entry = tree_.entryOf(index);
    if (entry == nullptr) {
        return !project.listing().complete ? tr("in part") : project.hasProjectFile() ? QString() : tr("no project");
    }
    if (tree_.isFlat()) {
        return pathText(pathOf(toQString(entry->path)).parent_path());
    }
    return project.settings() && project.settings()->start == entry->path ? tr("start") : QString();
}

void FileDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    QStyledItemDelegate::paint(painter, option, index);
    QStyleOptionViewItem row = option;
    initStyleOption(&row, index);
    const auto rectOf = [&](QStyle::SubElement part) { return tree_.style()->subElementRect(part, &row, &tree_); };
    const auto centred = [box = rectOf(QStyle::SE_ItemViewItemDecoration)](QSize size) {
        return QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter, size, box);
    };
    painter->save();
    const ProjectEntry* entry = tree_.entryOf(index);
    const QSize room = row.decorationSize.shrunkBy({1, 1, 1, 1});
    if (const QPixmap picture = entry != nullptr ? thumbnails_->of(*entry) : QPixmap(); picture.isNull()) {
        iconOf(index).paint(painter, centred((room * 0.6).expandedTo({16, 16})));
    } else {
        const QRect place = centred(picture.size().scaled(room, Qt::KeepAspectRatio).expandedTo({1, 1}));
        painter->drawPixmap(place, picture.scaled(place.size() * tree_.devicePixelRatioF(), Qt::IgnoreAspectRatio,
                                                  Qt::SmoothTransformation));
    }
    const int gap = 12;
    const QRect rest =
        rectOf(QStyle::SE_ItemViewItemText).adjusted(row.fontMetrics.horizontalAdvance(row.text) + gap, 0, -2, 0);
    if (rest.width() > gap) {
        painter->setPen(context_.theme.colors().dimText);
        painter->drawText(rest, Qt::AlignVCenter,
                          option.fontMetrics.elidedText(remarkOn(index), Qt::ElideLeft, rest.width()));
    }
    if (tree_.isDropTarget(index)) {
        painter->setPen(context_.theme.colors().accent);
        painter->drawRect(option.rect.adjusted(0, 0, -1, -1));
    }
    painter->restore();
}

bool FileDelegate::helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem& option,
                             const QModelIndex& index) {
    if (event->type() != QEvent::ToolTip || !index.isValid()) {
        return QStyledItemDelegate::helpEvent(event, view, option, index);
    }
    const ProjectEntry* entry = tree_.entryOf(index);
    QString text = entry != nullptr ? toQString(entry->path) : pathText(context_.project.folder());
    if (entry != nullptr && !entry->isFolder) {
        text += '\n' + QLocale().formattedDataSize(static_cast<qint64>(entry->bytes));
    }
    QToolTip::showText(event->globalPos(), plainToolTip(text), view);
    return true;
}

void FileDelegate::setEditorData(QWidget* editor, const QModelIndex& index) const {
    auto* field = static_cast<QLineEdit*>(editor);
    field->setText(index.data().toString());
    const ProjectEntry* entry = tree_.entryOf(index);
    const QString ending = entry != nullptr && !entry->isFolder ? toQString(endingOf(tree_.fileOf(index))) : QString();
    // The view selects all once this returns.
    QTimer::singleShot(0, field, [field, length = static_cast<int>(field->text().size() - ending.size())] {
        if (!field->isModified()) {
            field->setSelection(0, length);
        }
    });
}

void FileDelegate::setModelData(QWidget* editor, QAbstractItemModel* /*model*/, const QModelIndex& index) const {
    // It may show a dialog, which must wait until the field has gone.
    QTimer::singleShot(0, &commands_,
                       [commands = &commands_, file = tree_.fileOf(index),
                        name = static_cast<QLineEdit*>(editor)->text()] { commands->rename(file, name.trimmed()); });
}

} // namespace fw
