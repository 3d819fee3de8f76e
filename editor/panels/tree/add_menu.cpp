#include "editor/model/base/qt_text.h"
#include "editor/model/document/fresh_ids.h"
#include "editor/model/document/placement.h"
#include "editor/model/edits/object_edits.h"
#include "editor/panels/tree/object_commands.h"
#include "editor/panels/tree/tree_panel.h"
#include "editor/widgets/plain_text.h"

#include <QDockWidget>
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

void addObject(const TreeContext& context, const ObjectKind& kind, bool asChild) {
    SceneDocument& document = context.document;
    const ObjectId current =
        document.node(context.selection.current()) != nullptr ? context.selection.current() : ObjectId();
    const Place place = document.withinScope(asChild ? Place{.parent = current} : placeBeside(document, current));

    SceneObject object;
    object.name = kind.component != nullptr ? kind.title : "Object";
    object.id = freshId(document, object.name);
    object.transform.rotation = kind.rotation;
    if (!asChild) {
        const SceneTransform inWorld{.position = context.navigator.insertionPoint() + kind.offset};
        object.transform.position = keepInWorld(inWorld, DMat4(1), document.worldMatrix(place.parent)).position;
    }
    if (kind.component != nullptr) {
        object.components.push_back({kind.component, {}, {}});
    }
    if (kind.property != nullptr) {
        setField(object.components.back().properties, kind.property, kind.choice);
        if (std::string_view(kind.choice) == "capsule") { // As high as it is wide, it would look squashed.
            setField(object.components.back().properties, "size", DVec3(1, 2, 1));
        }
    }
    context.notices.report(insertNamed(document, QObject::tr("Add %1").arg(kind.title), {std::move(object)}, place));
    if (!context.docks.centreHasFocus()) {
        context.docks.find(treeDockName)->widget()->setFocus(); // So that F2 and Delete reach the new object.
    }
}

QList<QAction*> addKinds(const TreeContext& context, QMenu& menu, bool asChild) {
    QList<QAction*> actions;
    for (const ObjectKind& kind : objectKinds()) {
        if (kind.startsGroup) {
            menu.addSeparator();
        }
        actions.append(context.commands.add(
            menu, {QString(asChild ? "addChild" : "add") + kind.name, QObject::tr(kind.title), {}, kind.iconName},
            [context, kind, asChild] { addObject(context, kind, asChild); }));
    }
    actions.front()->setShortcut(QKeySequence(asChild ? "Alt+Shift+N" : "Ctrl+Shift+N"));
    menu.addSeparator();
    return actions;
}

QMenu* addSpawnMenu(const TreeContext& context, QMenu& parent, bool asChild) {
    QMenu* menu = parent.addMenu(context.theme.icon("state-pending"), QObject::tr("&Spawn"));
    menu->setObjectName(asChild ? "spawnChildMenu" : "spawnMenu");
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, context, asChild] {
        menu->clear();
        if (!context.session.canAct()) {
            return;
        }
        for (const Prefab* prefab : context.session.moment()->prefabs()) {
            menu->addAction(plainMenuText(toQString(prefab->name)), menu, [context, asChild, name = prefab->name] {
                addInstance(context, name, {.parent = asChild ? context.selection.current() : ObjectId()});
            });
        }
        if (menu->isEmpty()) {
            menu->addAction(QObject::tr("The scene has no prefabs"))->setEnabled(false);
        }
    });
    return menu;
}

} // namespace

void installAddMenu(const TreeContext& context) {
    QMenu& menu = context.commands.menu(Menu::Add);
    menu.menuAction()->setObjectName("addHere");
    QList<QAction*> edits = addKinds(context, menu, false);
    QMenu* children = menu.addMenu(QObject::tr("Add &Child"));
    children->menuAction()->setObjectName("addChild");
    edits.append(addKinds(context, *children, true));
    for (QAction* action : edits) {
        action->setProperty(editingMark, true);
    }
    const std::array spawns{addSpawnMenu(context, menu, false), addSpawnMenu(context, *children, true)};

    const auto update = [context, edits, spawns, children] {
        for (QAction* action : edits) {
            action->setEnabled(!context.session.isActive());
        }
        for (QMenu* spawn : spawns) {
            spawn->menuAction()->setVisible(context.session.canAct());
        }
        children->menuAction()->setEnabled(!context.selection.empty() && !context.session.isTrace());
    };
    QObject::connect(&context.session, &PlaySession::modeChanged, children, update);
    QObject::connect(&context.selection, &Selection::changed, children, update);
    update();
}

} // namespace fw
