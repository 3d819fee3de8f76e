#include "editor/panels/prefabs/prefabs_panel.h"

#include "core/scene/references.h"
#include "editor/model/base/qt_text.h"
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

void fillPlacingMenu(const PrefabsContext& context, QMenu& menu) {
    menu.clear();
    for (const Prefab& prefab : context.document.prefabs()) {
        menu.addAction(context.theme.icon("prefab", &ThemeColors::accent), plainMenuText(toQString(prefab.name)), &menu,
                       [context, name = prefab.name] { placePrefabInView(context, name); });
    }
    menu.setEnabled(!menu.isEmpty());
}

void addPlacingMenu(const PrefabsContext& context) {
    context.commands.menu(Menu::Add).addSeparator();
    QMenu* menu =
        context.commands.menu(Menu::Add).addMenu(context.theme.icon("prefab"), QObject::tr("&Prefab Instance"));
    menu->setEnabled(false);
    const auto refill = [context, menu](const DocumentChange& change) {
        if (change.prefabs) {
            fillPlacingMenu(context, *menu);
        }
    };
    QObject::connect(&context.document, &SceneDocument::changed, menu, refill);
    context.commands.add(Menu::Add, "addPrefabFile", QObject::tr("Prefab from a &File…"), {},
                         [context] { addPrefabFromFile(context); });
}

void addInstanceActions(const PrefabsContext& context, ScopeBanner& banner) {
    SceneDocument& document = context.document;
    const auto add = [&](const char* name, const char* icon, const QString& text, const QKeySequence& keys,
                         std::function<void()> run) {
        QAction* action = context.commands.add(Menu::Object, name, text, keys, std::move(run));
        action->setIcon(context.theme.icon(icon));
        return action;
    };
    const auto instance = [context] { return ObjectId(ownerOfId(context.selection.current())); };
    context.commands.menu(Menu::Object).addSeparator();
    QAction* make = add("makePrefab", "prefab", QObject::tr("Make &Prefab…"), Qt::CTRL | Qt::SHIFT | Qt::Key_M,
                        [context] { makePrefabOfSelection(context); });
    const std::array forInstance{
        add("editPrefab", "edit", QObject::tr("&Edit Prefab"), Qt::CTRL | Qt::Key_E,
            [context] { context.navigator.openPrefabOf(context.selection.current()); }),
        add("revertOverrides", "reset", QObject::tr("Revert All Overrides"), {},
            [context, &document, instance] { context.notices.report(revertAllOverrides(document, instance())); }),
        add("applyOverrides", "check", QObject::tr("Apply All Overrides to Prefab"), {},
            [context, &document, instance] {
                context.notices.report(applyAllToPrefab(document, context.document.registry(), instance()));
            }),
        add("unpackInstance", "unpack", QObject::tr("&Unpack Instance"), {}, [context, &document] {
            context.notices.report(unpackInstances(document, context.document.registry(), context.selection.ids()));
        })};
    QAction* leave = add("leavePrefab", "back", QObject::tr("&Back to Scene"), Qt::CTRL | Qt::SHIFT | Qt::Key_E,
                         [&banner] { banner.leave(); });

    const auto enable = [context, &document, make, forInstance, leave] {
        const bool editing = !context.session.isActive();
        const bool linked = membershipOf(document, context.selection.current()).has_value();
        make->setEnabled(editing && !context.selection.empty());
        for (QAction* action : forInstance) {
            action->setEnabled(editing && linked);
        }
        leave->setEnabled(!document.scope().empty());
    };
    QObject::connect(&document, &SceneDocument::changed, make, enable);
    QObject::connect(&context.selection, &Selection::changed, make, enable);
    QObject::connect(&context.session, &PlaySession::modeChanged, make, enable);
    enable();
}

void showLostReferences(Notices& notices, const QStringList& lines) {
    if (lines.size() == 1) {
        notices.showNotice(QObject::tr("A reference could not follow: %1.").arg(lines.front()));
    } else {
        notices.showNotice(QObject::tr("%L1 references could not follow.").arg(lines.size()), lines.join('\n'));
    }
}

} // namespace

void installPrefabs(const PrefabsContext& context, ScriptLibrary& scripts) {
    auto* banner = new ScopeBanner(context);
    context.docks.addBanner(banner);
    QObject::connect(&context.document, &SceneDocument::referencesLost, banner,
                     [context](const QStringList& lines) { showLostReferences(context.notices, lines); });
    addPlacingMenu(context);
    addInstanceActions(context, *banner);
    context.docks.add("prefabs", QObject::tr("Prefabs"), makePrefabList(context, scripts), DockPlace::LeftBelow);
}

} // namespace fw
