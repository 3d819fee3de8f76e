#include "editor/shell/command_palette.h"

#include "editor/shell/commands.h"
#include "editor/widgets/theme.h"
#include "editor/widgets/widgets.h"

#include <QDialog>
#include <QHeaderView>
#include <QLineEdit>
#include <QMenuBar>
#include <QPointer>
#include <QTimer>
#include <QTreeWidget>

namespace fw {
namespace {

QString withoutMnemonic(QString text) {
    for (qsizetype at = text.indexOf('&'); at >= 0; at = text.indexOf('&', at + 1)) {
        text.remove(at, 1);
    }
    return text.section('\t', 0, 0);
}

/// Lower is better; none if a word is missing.
std::optional<int> rankOf(const QString& title, const QString& path, const QString& typed) {
    int rank = title.startsWith(typed.trimmed(), Qt::CaseInsensitive) ? 0 : 1;
    for (const QString& word : typed.split(' ', Qt::SkipEmptyParts)) {
        if (!title.contains(word, Qt::CaseInsensitive) && !path.contains(word, Qt::CaseInsensitive)) {
            return std::nullopt;
        }
        rank += title.contains(word, Qt::CaseInsensitive) ? 0 : 1;
    }
    return rank;
}

class CommandPalette final : public QDialog {
public:
    CommandPalette(QMenuBar& menus, std::function<void(const QAction&)> refused)
        : QDialog(menus.window(), Qt::Popup), refused_(std::move(refused)) {
        setObjectName("commandPalettePopup");
        setAttribute(Qt::WA_DeleteOnClose);
        setAccessibleName(tr("Command palette"));
        for (const QAction* title : menus.actions()) {
            collect(*title->menu(), withoutMnemonic(title->text()));
        }
        field_->setPlaceholderText(tr("Type a command"));
        field_->setAccessibleName(tr("Command"));
        chooseRowsFrom(*field_, *list_);
        list_->setAccessibleName(tr("Commands"));
        list_->setColumnCount(3);
        list_->setHeaderHidden(true);
        list_->setRootIsDecorated(false);
        list_->setUniformRowHeights(true);
        list_->setFocusPolicy(Qt::NoFocus);
        list_->header()->setStretchLastSection(false);
        list_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
        list_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
        connect(field_, &QLineEdit::textChanged, this, &CommandPalette::list);
        connect(field_, &QLineEdit::returnPressed, this, &CommandPalette::runCurrent);
        connect(list_, &QTreeWidget::itemClicked, this, &CommandPalette::runCurrent);

        auto* card = new QFrame;
        setRole(*card, "card");
        layOutColumn(this, {card});
        layOutColumn(card, {field_, list_}, {6, 6, 6, 6}, styleSpacing);
        const QWidget& window = *menus.window();
        resize(std::min(620, window.width()), std::min(400, window.height()));
        move(window.mapToGlobal(QPoint((window.width() - width()) / 2, menus.height())));
        list({});
        field_->setFocus();
    }

private:
    struct Entry {
        QPointer<QAction> action;
        QString title;
        QString path; ///< The menus that lead to it.
    };

    void collect(QMenu& menu, const QString& path) {
        emit menu.aboutToShow(); // Some menus fill themselves on this signal.
        QString heading;
        for (QAction* action : menu.actions()) {
            if (action->isSeparator() || !action->isVisible()) {
                continue;
            }
            const QString title = withoutMnemonic(action->text());
            if (action->property(headingMark).toBool()) {
                heading = " › " + title;
            } else if (action->menu() == nullptr) {
                entries_.push_back({action, title, path + heading});
            } else if (action->isEnabled()) {
                collect(*action->menu(), path + " › " + title);
            }
        }
    }

    void list(const QString& typed) {
        std::vector<std::tuple<bool, int, std::size_t>> found;
        for (std::size_t index = 0; index < entries_.size(); ++index) {
            const Entry& entry = entries_[index];
            if (const auto rank = rankOf(entry.title, entry.path, typed); rank && entry.action) {
                found.emplace_back(!entry.action->isEnabled(), *rank, index);
            }
        }
        std::sort(found.begin(), found.end());
        list_->clear();
        QPixmap blank(16, 16);
        blank.fill(Qt::transparent);
        for (const auto& [disabled, rank, index] : found) {
            const Entry& entry = entries_[index];
            auto* item = new QTreeWidgetItem(
                list_, {entry.title, entry.path, entry.action->shortcut().toString(QKeySequence::NativeText)});
            item->setData(0, Qt::UserRole, static_cast<qulonglong>(index));
            item->setIcon(0, entry.action->icon().isNull() ? QIcon(blank) : entry.action->icon());
            item->setSizeHint(0, {0, fontMetrics().height() + 8});
            item->setForeground(1, palette().placeholderText());
            item->setTextAlignment(2, Qt::AlignRight | Qt::AlignVCenter);
            item->setDisabled(disabled);
        }
        if (found.empty()) {
            (new QTreeWidgetItem(list_, {tr("No command matches")}))->setDisabled(true);
        }
        list_->setCurrentItem(list_->topLevelItem(0));
    }

    void runCurrent() {
        const QTreeWidgetItem* item = list_->currentItem();
        const QVariant index = (item != nullptr ? item : list_->topLevelItem(0))->data(0, Qt::UserRole);
        QAction* action = index.isValid() ? entries_[index.toULongLong()].action.data() : nullptr;
        if (action == nullptr) {
            return;
        }
        if (action->isEnabled()) {
            // Run it after the palette has closed, so that the focus is back where the user had it.
            QTimer::singleShot(0, action, &QAction::trigger);
        } else {
            refused_(*action);
        }
        close();
    }

    std::function<void(const QAction&)> refused_;
    std::vector<Entry> entries_;
    QLineEdit* field_ = new QLineEdit;
    QTreeWidget* list_ = new QTreeWidget;
};

} // namespace

void showCommandPalette(QMenuBar& menus, std::function<void(const QAction&)> refused) {
    (new CommandPalette(menus, std::move(refused)))->show();
}

} // namespace fw
