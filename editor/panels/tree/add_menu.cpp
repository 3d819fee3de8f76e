#include "editor/panels/tree/add_menu.h"

#include "editor/model/document/placement.h"
#include "editor/model/edits/object_edits.h"
#include "editor/model/session/play_session.h"
#include "editor/panels/tree/object_commands.h"
#include "editor/panels/tree/tree_view.h"
#include "editor/shell/action_marks.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/theme.h"

#include <QMainWindow>
#include <QMenu>

namespace fw {
namespace {

struct ObjectKind {
    const char* name; ///< Of its action.
    const char* title;
    const char* iconName;
    const char* component = nullptr;
    const char* property = nullptr;
    const char* choice = nullptr;
    DVec3 offset{0};
    DVec3 rotation{0};
    bool startsGroup = false;
};

std::vector<ObjectKind> objectKinds() {
    return {
        {"Empty", "Empty Object", "object"},
        {.name = "Box", .title = "Box", .iconName = "mesh", .component = "Mesh", .startsGroup = true},
        {"Sphere", "Sphere", "sphere", "Mesh", "shape", "sphere"},
        {"Capsule", "Capsule", "capsule", "Mesh", "shape", "capsule"},
        {"Cylinder", "Cylinder", "cylinder", "Mesh", "shape", "cylinder"},
        {"Plane", "Plane", "plane", "Mesh", "shape", "plane"},
        {"Quad", "Quad", "2d", "Mesh", "shape", "quad"},
        {"Camera", "Camera", "camera", "Camera", nullptr, nullptr, {0, 2, 8}, {-10, 0, 0}, true},
        {"DirectionalLight", "Directional Light", "light", "Light", nullptr, nullptr, {0, 4, 0}, {-50, 30, 0}},
        {"PointLight", "Point Light", "light", "Light", "kind", "point", {0, 2, 0}},
        {"AmbientLight", "Ambient Light", "light", "Light", "kind", "ambient", {0, 3, 0}},
    };
}

void addObject(Workspace& workspace, const ObjectKind& kind, bool asChild) {
    SceneDocument& document = workspace.document();
    const ObjectId current =
        document.node(workspace.selection().current()) != nullptr ? workspace.selection().current() : ObjectId();
    const Place place = document.withinScope(asChild ? Place{.parent = current} : placeBeside(document, current));

    SceneObject object;
    object.id = document.freshId();
    object.name = kind.component != nullptr ? kind.title : "Object";
    object.transform.rotation = kind.rotation;
    if (!asChild) {
        const SceneTransform inWorld{.position = workspace.insertionPoint() + kind.offset};
        object.transform.position = keepInWorld(inWorld, DMat4(1), document.worldMatrix(place.parent)).position;
    }
    if (kind.component != nullptr) {
        object.components.push_back({kind.component, {}, {}});
    }
    if (kind.property != nullptr) {
        setField(object.components.back().properties, kind.property, kind.choice);
    }
    workspace.report(insertNamed(document, QObject::tr("Add %1").arg(kind.title), {std::move(object)}, place));
    if (!workspace.centre().isAncestorOf(workspace.window().focusWidget())) {
        workspace.window().findChild<TreeView*>()->setFocus(); // So that F2 and Delete reach the new object.
    }
}

QList<QAction*> addKinds(Workspace& workspace, QMenu& menu, bool asChild) {
    QList<QAction*> actions;
    for (const ObjectKind& kind : objectKinds()) {
        if (kind.startsGroup) {
            menu.addSeparator();
        }
        actions.append(workspace.addAction(menu, QString(asChild ? "addChild" : "add") + kind.name,
                                           QObject::tr(kind.title), {},
                                           [&workspace, kind, asChild] { addObject(workspace, kind, asChild); }));
        actions.back()->setIcon(workspace.theme().icon(kind.iconName));
    }
    actions.front()->setShortcut(QKeySequence(asChild ? "Alt+Shift+N" : "Ctrl+Shift+N"));
    menu.addSeparator();
    return actions;
}

QMenu* addSpawnMenu(Workspace& workspace, QMenu& parent, bool asChild) {
    QMenu* menu = parent.addMenu(workspace.theme().icon("state-pending"), QObject::tr("&Spawn"));
    menu->setObjectName(asChild ? "spawnChildMenu" : "spawnMenu");
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, &workspace, asChild] {
        menu->clear();
        if (!workspace.session().canAct()) {
            return;
        }
        for (const Prefab& prefab : workspace.session().history()->scene()->prefabs) {
            menu->addAction(plainMenuText(toQString(prefab.name)), menu, [&workspace, asChild, name = prefab.name] {
                addInstance(workspace, name, {.parent = asChild ? workspace.selection().current() : ObjectId()});
            });
        }
        if (menu->isEmpty()) {
            menu->addAction(QObject::tr("The scene has no prefabs"))->setEnabled(false);
        }
    });
    return menu;
}

} // namespace

void installAddMenu(Workspace& workspace) {
    QMenu& menu = workspace.menu(Menu::Add);
    menu.menuAction()->setObjectName("addHere");
    QList<QAction*> edits = addKinds(workspace, menu, false);
    QMenu* children = menu.addMenu(QObject::tr("Add &Child"));
    children->menuAction()->setObjectName("addChild");
    edits.append(addKinds(workspace, *children, true));
    for (QAction* action : edits) {
        action->setProperty(editingMark, true);
    }
    const std::array spawns{addSpawnMenu(workspace, menu, false), addSpawnMenu(workspace, *children, true)};

    const auto update = [&workspace, edits, spawns, children] {
        for (QAction* action : edits) {
            action->setEnabled(!workspace.session().isActive());
        }
        for (QMenu* spawn : spawns) {
            spawn->menuAction()->setVisible(workspace.session().canAct());
        }
        children->menuAction()->setEnabled(!workspace.selection().empty());
    };
    QObject::connect(&workspace.session(), &PlaySession::modeChanged, children, update);
    QObject::connect(&workspace.selection(), &Selection::changed, children, update);
    update();
}

} // namespace fw
