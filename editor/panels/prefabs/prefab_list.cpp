#include "editor/panels/prefabs/prefabs_panel.h"

#include "editor/model/base/qt_text.h"
#include "editor/model/edits/drag_and_drop.h"
#include "editor/model/edits/prefab_edits.h"
#include "editor/panels/prefabs/prefab_commands.h"
#include "editor/widgets/looks.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/widgets.h"

#include <QKeyEvent>
#include <QMenu>
#include <QMimeData>
#include <QPainter>
#include <QStyledItemDelegate>

namespace fw {
namespace {

constexpr int prefabDetailRole = Qt::UserRole + 1;

/// The name, and after it a dim detail.
class PrefabDelegate final : public QStyledItemDelegate {
public:
    PrefabDelegate(const Theme& theme, QObject& owner) : QStyledItemDelegate(&owner), theme_(theme) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QStyledItemDelegate::paint(painter, option, index);
        QStyleOptionViewItem own = option;
        initStyleOption(&own, index);
        constexpr int gaps = 20;
        const int nameEnd = own.decorationSize.width() + own.fontMetrics.horizontalAdvance(own.text) + gaps;
        const QRect rest = option.rect.adjusted(nameEnd, 0, -4, 0);
        painter->setPen(theme_.colors().dimText);
        painter->drawText(
            rest, Qt::AlignVCenter | Qt::TextSingleLine,
            option.fontMetrics.elidedText(index.data(prefabDetailRole).toString(), Qt::ElideRight, rest.width()));
    }

private:
    const Theme& theme_;
};

class PrefabList final : public QListWidget {
public:
    explicit PrefabList(const PrefabsContext& context) : context_(context) {
        setObjectName("prefabList");
        setAccessibleName(tr("Prefabs"));
        setFrameShape(NoFrame);
        setSpacing(1);
        setItemDelegate(new PrefabDelegate(context.theme, *this));
        setDragDropMode(DragOnly);
        setEditTriggers(EditKeyPressed);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setMinimumHeight(2 * fontMetrics().height());
        connect(&context.document, &SceneDocument::changed, this, [this](const DocumentChange& change) {
            if (change.prefabs || change.reset) {
                refill();
            }
        });
        connect(&context.session, &PlaySession::modeChanged, viewport(), qOverload<>(&QWidget::update));
        connect(this, &QListWidget::doubleClicked, this, [this] { context_.navigator.openPrefab(chosen()); });
        connect(this, &QListWidget::itemChanged, this, [this](QListWidgetItem* item) {
            // Once the editor has closed, since a question may be asked.
            const auto rename = [this, from = nameOfItem(item), to = item->text().trimmed().toStdString()] {
                renamePrefabAndScripts(context_.window, context_.document, context_.notices, context_.scripts, from,
                                       to);
                refill();
            };
            QMetaObject::invokeMethod(this, rename, Qt::QueuedConnection);
        });
    }

    [[nodiscard]] std::string chosen() const { return nameOfItem(currentItem()); }

    void fillMenu(QMenu& menu) {
        SceneDocument& document = context_.document;
        const Theme& theme = context_.theme;
        if (const Prefab* prefab = document.findPrefab(chosen())) {
            menu.addAction(theme.icon("add"), tr("Place an Instance"), this,
                           [this] { placePrefabInView(context_, chosen()); });
            menu.addAction(theme.icon("edit"), tr("Edit\tEnter"), this,
                           [this] { context_.navigator.openPrefab(chosen()); });
            const bool mayGo = !isHome(prefab->name);
            menu.addAction(tr("Rename\tF2"), this, [this] { editItem(currentItem()); })->setEnabled(mayGo);
            menu.addAction(theme.icon("duplicate"), tr("Duplicate"), this, [this, &document] {
                context_.notices.report(duplicatePrefab(document, chosen(), unusedPrefabName(document, chosen())));
            });
            menu.addAction(theme.icon("variant"), tr("Make a Variant"), this,
                           [this, &document] { context_.notices.report(makeVariant(document, chosen())); });
            menu.addAction(theme.icon("delete"), tr("Delete\tDel"), this,
                           [this] { askToDeletePrefab(context_, chosen()); })
                ->setEnabled(mayGo);
            menu.addSeparator();
            if (prefab->file.path.empty()) {
                menu.addAction(theme.icon("export"), tr("Move to a File of Its Own…"), this,
                               [this] { movePrefabToFile(context_, chosen()); });
            } else if (mayGo) {
                menu.addAction(
                    theme.icon("import"),
                    document.homeScope().empty() ? tr("Keep in the Scene's File") : tr("Keep in This Tab's File"), this,
                    [this, &document] { context_.notices.report(setPrefabFile(document, chosen(), {})); });
            }
        }
        menu.addAction(context_.commands.find("makePrefab"));
        menu.addAction(context_.commands.find("addPrefabFile"));
    }

protected:
    [[nodiscard]] QStringList mimeTypes() const override { return {prefabMimeType}; }

    [[nodiscard]] QMimeData* mimeData(const QList<QListWidgetItem*>& items) const override {
        auto* dragged = new QMimeData;
        dragged->setData(prefabMimeType, QByteArray::fromStdString(nameOfItem(items.value(0))));
        return dragged;
    }

    /// Offers only a copy: after a move, Qt would remove the row.
    void startDrag(Qt::DropActions /*supported*/) override { QListWidget::startDrag(Qt::CopyAction); }

    bool event(QEvent* event) override {
        const int key = event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent*>(event)->key() : 0;
        if (key == Qt::Key_F2 || key == Qt::Key_Delete) {
            event->accept();
            return true;
        }
        return QListWidget::event(event);
    }

    void keyPressEvent(QKeyEvent* event) override {
        const int key = currentItem() != nullptr && state() != EditingState ? event->key() : 0;
        if (key == Qt::Key_Delete && !isHome(chosen())) {
            askToDeletePrefab(context_, chosen());
        } else if (key == Qt::Key_Return || key == Qt::Key_Enter) {
            context_.navigator.openPrefab(chosen());
        } else {
            QListWidget::keyPressEvent(event);
        }
    }

    void contextMenuEvent(QContextMenuEvent* event) override {
        popUpMenu(*this, event->globalPos(), [this](QMenu& menu) { fillMenu(menu); });
    }

    void paintEvent(QPaintEvent* event) override {
        QListWidget::paintEvent(event);
        if (count() == 0) {
            QPainter painter(viewport());
            painter.setPen(context_.theme.colors().dimText);
            painter.drawText(viewport()->rect().adjusted(8, 0, -8, 0), Qt::AlignCenter | Qt::TextWordWrap,
                             context_.session.isTrace()
                                 ? tr("A trace has no prefabs to edit.")
                                 : tr("No prefabs yet. Select objects and choose Object > Make Prefab."));
        }
    }

private:
    [[nodiscard]] static std::string nameOfItem(const QListWidgetItem* item) {
        return item != nullptr ? item->data(Qt::UserRole).toString().toStdString() : std::string();
    }

    /// Whether it is the prefab whose file is open by itself.
    [[nodiscard]] bool isHome(const std::string& name) const { return name == context_.document.homeScope(); }

    void refill() {
        const std::vector<Prefab>& prefabs = context_.document.prefabs();
        const auto wanted = static_cast<int>(prefabs.size());
        const bool addedOne = wanted == count() + 1;
        while (count() > wanted) {
            delete item(count() - 1);
        }
        while (count() < wanted) {
            addItem(QString());
        }
        {
            const QSignalBlocker blocker(this);
            for (int row = 0; row < wanted; ++row) {
                describe(*item(row), prefabs[static_cast<std::size_t>(row)]);
            }
        }
        if (addedOne) {
            setCurrentRow(wanted - 1);
        }
    }

    void describe(QListWidgetItem& item, const Prefab& prefab) const {
        const bool inFile = !prefab.file.path.empty();
        QFont style = font();
        style.setBold(prefab.name == context_.document.scope());
        item.setFlags(item.flags().setFlag(Qt::ItemIsEditable, !isHome(prefab.name)));
        item.setText(toQString(prefab.name));
        item.setData(Qt::UserRole, item.text());
        item.setFont(style);
        item.setIcon(prefabIcon(context_.theme, prefab));
        const QString base = toQString(variantBase(context_.document.header(), prefab.name));
        const QString variant = base.isEmpty() ? QString() : tr("Variant of %1").arg(base);
        const QString file = toQString(prefab.file.path);
        item.setData(prefabDetailRole, base.isEmpty() ? file.section('/', -1) : variant);
        item.setData(Qt::AccessibleDescriptionRole, variant);
        QStringList lines{variant, inFile ? tr("Kept in %1").arg(file) : QString(),
                          tr("Drag it into the viewport or the tree. Double-click to edit it.")};
        lines.removeAll(QString());
        item.setToolTip(plainToolTip(lines.join('\n')));
    }

    const PrefabsContext context_;
};

} // namespace

QWidget* makePrefabList(const PrefabsContext& context) {
    auto* list = new PrefabList(context);
    const Theme& theme = context.theme;
    const std::array forChosen{iconButton(theme.icon("add"), "placePrefab", QObject::tr("Place an instance"),
                                          [context, list] { placePrefabInView(context, list->chosen()); }),
                               iconButton(theme.icon("edit"), "editChosenPrefab", QObject::tr("Edit the prefab"),
                                          [context, list] { context.navigator.openPrefab(list->chosen()); })};
    QToolButton* more = iconButton(theme.icon("more"), "prefabMenu", QObject::tr("More"), [] {});
    QObject::connect(more, &QToolButton::clicked, list,
                     [more, list] { popUpMenu(*more, [list](QMenu& menu) { list->fillMenu(menu); }); });

    // Beside the list rather than above it, since the panel is short.
    QVBoxLayout* buttons = layOutColumn(nullptr);
    for (QToolButton* button : forChosen) {
        button->setEnabled(false);
        QObject::connect(list, &QListWidget::currentRowChanged, button,
                         [button](int row) { button->setEnabled(row >= 0); });
        buttons->addWidget(button);
    }
    buttons->addWidget(more);
    buttons->addStretch();

    auto* panel = new QWidget;
    layOutRow(panel, {{list, 1}, buttons}, {0, 0, 2, 0}, 2);
    return panel;
}

} // namespace fw
