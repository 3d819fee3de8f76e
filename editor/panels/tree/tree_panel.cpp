#include "editor/panels/tree/tree_panel.h"

#include "editor/model/base/qt_text.h"
#include "editor/model/scripts/running_script.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/widgets.h"

#include <framewalk/registry.h>

#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>

namespace fw {
namespace {

QToolButton* menuButton(const QIcon& icon, const QString& text, QMenu* menu) {
    QToolButton* button = toolButton(icon, {}, text);
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

} // namespace

TreePanel::TreePanel(const TreeContext& context)
    : context_(context), view_(new TreeView(context)),
      search_(filterField("treeSearch", tr("Search"), tr("Search the scene"))), count_(new ElidedLabel({}, "dim")) {
    search_->setToolTip(
        plainToolTip(tr("Part of a name, t:TYPE for a component, tag:TAG for a tag, is:STATE for a state.\n"
                        "For example: lamp t:light is:disabled")));
    search_->findChild<QToolButton*>()->setAccessibleName(tr("Clear the search"));
    count_->setContentsMargins(8, 2, 4, 2);
    setFocusProxy(view_);

    QToolButton* add = menuButton(context.theme.icon("add"), tr("Add an object"), &context.commands.menu(Menu::Add));
    QToolButton* filter =
        menuButton(context.theme.icon("filter"), tr("Search by component, tag or state"), makeFilterMenu());
    layOutColumn(this, {layOutRow(nullptr, {add, search_, filter}, {4, 4, 4, 4}, 4), view_, count_});

    connect(search_, &QLineEdit::textChanged, this, [this](const QString& text) {
        view_->rows().setSearch(text);
        if (!view_->rows().isSearching()) {
            view_->rows().unfoldTo(context_.selection.current());
        }
        view_->currentIndex().isValid() ? view_->scrollTo(view_->currentIndex()) : view_->scrollToTop();
    });
    connect(&context.document, &SceneDocument::aboutToBeReplaced, search_, &QLineEdit::clear);
    connect(&view_->rows(), &TreeModel::modelReset, this, &TreePanel::updateCount);
    connect(&context.selection, &Selection::changed, this, &TreePanel::updateCount);
    connect(&context.session, &PlaySession::momentChanged, this, &TreePanel::followRun);
    // What was spawned has no place in the document.
    connect(
        &context.session, &PlaySession::historyReplaced, this,
        [this] {
            if (auto ids = context_.selection.ids(); !context_.session.isActive()) {
                std::erase_if(ids, [&](const ObjectId& id) { return context_.document.node(id) == nullptr; });
                context_.selection.set(std::move(ids));
            }
        },
        Qt::QueuedConnection);
    updateCount();
}

QMenu* TreePanel::makeFilterMenu() {
    auto* menu = new QMenu(this);
    const auto addWord = [this](QMenu& to, const QIcon& icon, const QString& text, const QString& word) {
        to.addAction(icon, plainMenuText(text), this,
                     [this, word] { search_->setText((search_->text() + ' ' + word).trimmed()); });
    };
    QMenu* types = menu->addMenu(tr("With a &Component"));
    for (const ComponentType& type : context_.document.registry().types()) {
        addWord(*types, componentIcon(context_.theme, type.name), toQString(type.name), "t:" + toQString(type.name));
    }
    QMenu* tags = menu->addMenu(tr("With a &Tag"));
    connect(menu, &QMenu::aboutToShow, tags, [this, tags, addWord] {
        tags->clear();
        for (const std::string& tag : view_->rows().tags()) {
            addWord(*tags, {}, toQString(tag), "tag:" + toQString(tag).section(' ', 0, 0));
        }
        tags->setEnabled(!tags->isEmpty());
    });
    menu->addSeparator();
    const std::array<QString, traitNames.size()> titles{
        tr("Enabled"),         tr("Disabled"),      tr("Off, Itself or Through a Parent"),
        tr("Prefab Instance"), tr("Pending Spawn"), tr("Marked"),
        tr("About to Change"), tr("Just Deleted"),  tr("Persistent"),
        tr("Hidden"),          tr("Locked")};
    for (std::size_t index = 0; index < titles.size(); ++index) {
        addWord(*menu, {}, titles.at(index), QString("is:") + traitNames.at(index));
    }
    return menu;
}

void TreePanel::followRun() {
    const Scene* later = laterSceneOf(context_.session);
    const QString name = later != nullptr ? toQString(later->pathInProject).section('/', -1) : QString();
    if (std::exchange(laterScene_, name) == name) {
        return;
    }
    if (!context_.session.isActive()) {
        context_.selection.clear(); // The same id may be another object in the document.
    }
    updateCount();
}

void TreePanel::updateCount() {
    const TreeModel& rows = view_->rows();
    QString text = rows.objectCount() == 1 ? tr("1 object") : tr("%L1 objects").arg(rows.objectCount());
    if (rows.isSearching()) {
        text = tr("%L1 of %2").arg(rows.matchCount()).arg(text);
    }
    text = laterScene_.isEmpty() ? text : tr("%1 in %2").arg(text, laterScene_);
    const std::size_t selected = context_.selection.ids().size();
    count_->setText(selected > 1 ? tr("%1, %L2 selected").arg(text).arg(selected) : text);
}

void TreePanel::focusSearch() {
    context_.docks.show(treeDockName);
    search_->setFocus();
    search_->selectAll();
}

void TreePanel::rename() {
    context_.docks.show(treeDockName);
    if (view_->rows().rowOf(context_.selection.current()) < 0) {
        search_->clear();
    }
    view_->renameCurrent();
}

void TreePanel::keyPressEvent(QKeyEvent* event) {
    const bool enters = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter || event->key() == Qt::Key_Down;
    if (!search_->hasFocus() || (!enters && event->key() != Qt::Key_Escape)) {
        event->ignore();
        return;
    }
    if (!enters) {
        search_->clear();
    } else if (const auto ids = view_->rows().matchingIds(); view_->rows().isSearching() && !ids.empty()) {
        context_.selection.select(ids.front());
    }
    view_->setFocus();
}

void installTree(const TreeContext& context) {
    auto* panel = new TreePanel(context);
    context.docks.add(treeDockName, TreePanel::tr("Scene"), panel, DockPlace::Left);
    installEditMenu(context, *panel);
    installAddMenu(context);
    context.commands.add(Menu::View, {"expandAll", TreePanel::tr("E&xpand All Objects")},
                         [panel] { panel->view().rows().foldBelow(-1, false); });
    context.commands.add(Menu::View, {"collapseAll", TreePanel::tr("&Collapse All Objects")},
                         [panel] { panel->view().rows().foldBelow(-1, true); });
    context.commands.menu(Menu::View).addSeparator();
}

} // namespace fw
