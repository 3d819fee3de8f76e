#include "editor/panels/prefabs/prefabs_panel.h"

#include "core/scene/references.h"
#include "editor/model/edits/override_edits.h"
#include "editor/model/edits/prefab_edits.h"
#include "editor/model/session/play_session.h"
#include "editor/panels/prefabs/prefab_commands.h"
#include "editor/panels/prefabs/prefab_list.h"
#include "editor/panels/prefabs/scope_banner.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/theme.h"

#include <QMenu>

namespace fw {
namespace {

void fillPlacingMenu(Workspace& workspace, QMenu& menu) {
    menu.clear();
    for (const Prefab& prefab : workspace.document().prefabs()) {
        menu.addAction(workspace.theme().icon("prefab", &ThemeColors::accent), plainMenuText(toQString(prefab.name)),
                       &menu, [&workspace, name = prefab.name] { placePrefabInView(workspace, name); });
    }
    menu.setEnabled(!menu.isEmpty());
}

void addPlacingMenu(Workspace& workspace) {
    workspace.menu(Menu::Add).addSeparator();
    QMenu* menu = workspace.menu(Menu::Add).addMenu(workspace.theme().icon("prefab"), QObject::tr("&Prefab Instance"));
    menu->setEnabled(false);
    const auto refill = [&workspace, menu](const DocumentChange& change) {
        if (change.prefabs) {
            fillPlacingMenu(workspace, *menu);
        }
    };
    QObject::connect(&workspace.document(), &SceneDocument::changed, menu, refill);
    workspace.addAction(Menu::Add, "addPrefabFile", QObject::tr("Prefab from a &File…"), {},
                        [&workspace] { addPrefabFromFile(workspace); });
}

void addInstanceActions(Workspace& workspace, ScopeBanner& banner) {
    SceneDocument& document = workspace.document();
    const auto add = [&](const char* name, const char* icon, const QString& text, const QKeySequence& keys,
                         std::function<void()> run) {
        QAction* action = workspace.addAction(Menu::Object, name, text, keys, std::move(run));
        action->setIcon(workspace.theme().icon(icon));
        return action;
    };
    const auto instance = [&workspace] { return ObjectId(ownerOfId(workspace.selection().current())); };
    workspace.menu(Menu::Object).addSeparator();
    QAction* make = add("makePrefab", "prefab", QObject::tr("Make &Prefab…"), Qt::CTRL | Qt::SHIFT | Qt::Key_M,
                        [&workspace] { makePrefabOfSelection(workspace); });
    const std::array forInstance{
        add("editPrefab", "edit", QObject::tr("&Edit Prefab"), Qt::CTRL | Qt::Key_E,
            [&workspace] { openPrefabOf(workspace, workspace.selection().current()); }),
        add("revertOverrides", "reset", QObject::tr("Revert All Overrides"), {},
            [&, instance] { workspace.report(revertAllOverrides(document, instance())); }),
        add("applyOverrides", "check", QObject::tr("Apply All Overrides to Prefab"), {},
            [&, instance] { workspace.report(applyAllToPrefab(document, workspace.registry(), instance())); }),
        add("unpackInstance", "unpack", QObject::tr("&Unpack Instance"), {},
            [&] { workspace.report(unpackInstances(document, workspace.registry(), workspace.selection().ids())); })};
    QAction* leave = add("leavePrefab", "back", QObject::tr("&Back to Scene"), Qt::CTRL | Qt::SHIFT | Qt::Key_E,
                         [&banner] { banner.leave(); });

    const auto enable = [&, make, forInstance, leave] {
        const bool editing = !workspace.session().isActive();
        const bool linked = membershipOf(document, workspace.selection().current()).has_value();
        make->setEnabled(editing && !workspace.selection().empty());
        for (QAction* action : forInstance) {
            action->setEnabled(editing && linked);
        }
        leave->setEnabled(!document.scope().empty());
    };
    QObject::connect(&document, &SceneDocument::changed, make, enable);
    QObject::connect(&workspace.selection(), &Selection::changed, make, enable);
    QObject::connect(&workspace.session(), &PlaySession::modeChanged, make, enable);
    enable();
}

void showLostReferences(Workspace& workspace, const QStringList& lines) {
    if (lines.size() == 1) {
        workspace.showNotice(QObject::tr("A reference could not follow: %1.").arg(lines.front()));
    } else {
        workspace.showNotice(QObject::tr("%L1 references could not follow.").arg(lines.size()), lines.join('\n'));
    }
}

} // namespace

void installPrefabs(Workspace& workspace, ScriptLibrary& scripts) {
    auto* banner = new ScopeBanner(workspace);
    workspace.addBanner(banner);
    QObject::connect(&workspace.document(), &SceneDocument::referencesLost, banner,
                     [&workspace](const QStringList& lines) { showLostReferences(workspace, lines); });
    addPlacingMenu(workspace);
    addInstanceActions(workspace, *banner);
    workspace.addDock("prefabs", QObject::tr("Prefabs"), makePrefabList(workspace, scripts), DockPlace::LeftBelow);
}

} // namespace fw
