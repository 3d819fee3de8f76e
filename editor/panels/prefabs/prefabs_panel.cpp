#include "editor/panels/prefabs/prefabs_panel.h"

#include "core/scene/references.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/edits/override_edits.h"
#include "editor/model/edits/prefab_edits.h"
#include "editor/panels/prefabs/prefab_commands.h"
#include "editor/widgets/looks.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/widgets.h"

#include <QMenu>

namespace fw {
namespace {

/// Says that a prefab is being edited, and leads back to the scene as it was left.
class ScopeBanner final : public QFrame {
public:
    explicit ScopeBanner(const PrefabsContext& context)
        : context_(context),
          back_(iconButton(context.theme.icon("back"), "backToScene", tr("Back to Scene"), [this] { leave(); })),
          icon_(iconButton({}, {}, tr("Prefab"), [] {})), text_(wrappedLabel()) {
        setObjectName("scopeBanner");
        setRole(*this, "banner");
        text_->setMinimumWidth(120); // Else one long name would widen the window.
        back_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        icon_->setAttribute(Qt::WA_TransparentForMouseEvents);
        icon_->setFocusPolicy(Qt::NoFocus);
        layOutRow(this, {back_, icon_, {text_, 1}}, {3, 2, 8, 2}, styleSpacing);

        const SceneDocument& document = context.document;
        connect(&document, &SceneDocument::scopeChanged, this, &ScopeBanner::refresh);
        connect(&document, &SceneDocument::changed, this, [this](const DocumentChange& change) {
            if (change.prefabs) {
                refresh();
            }
        });
        connect(&context.selection, &Selection::changed, this, [this, &document] {
            if (document.scope().empty() && !context_.selection.empty()) {
                selectedInScene_ = context_.selection.current();
            }
        });
        // A run is of the whole scene, where the prefab's own ids mean nothing.
        connect(&context.session, &PlaySession::historyReplaced, this, [this, &document] {
            if (context_.session.isActive() && document.scope() != document.homeScope()) {
                leave();
            }
        });
        hide();
    }

    void leave() {
        SceneDocument& document = context_.document;
        document.setScope({});
        if (document.node(selectedInScene_) != nullptr) {
            context_.selection.select(ObjectId(selectedInScene_));
        }
    }

private:
    void refresh() {
        const SceneDocument& document = context_.document;
        const Prefab* prefab = document.findPrefab(document.scope());
        setVisible(prefab != nullptr);
        if (prefab == nullptr) {
            return;
        }
        const QString name = toQString(prefab->name);
        const QString base = toQString(variantBase(document.header(), prefab->name));
        const QString home = toQString(document.homeScope());
        QStringList sentences{base.isEmpty() ? tr("Editing the prefab %1.").arg(name)
                                             : tr("Editing the prefab %1. Variant of %2.").arg(name, base)};
        if (home.isEmpty()) {
            sentences.append(tr("Its instances follow, but keep their name, position and own changes."));
        }
        if (!prefab->file.path.empty()) {
            sentences.append(home.isEmpty() ? tr("Those in other scenes also keep their flag, rotation and scale.")
                                            : tr("Its instances follow once it is saved."));
        }
        text_->setText(sentences.join(' '));
        icon_->setIcon(prefabIcon(context_.theme, *prefab));
        back_->setText(home.isEmpty() ? tr("Back to Scene") : plainMenuText(tr("Back to %1").arg(home)));
        back_->setVisible(name != home);
    }

    const PrefabsContext context_;
    QToolButton* back_;
    QToolButton* icon_;
    QLabel* text_;
    ObjectId selectedInScene_;
};

void fillPlacingMenu(const PrefabsContext& context, QMenu& menu) {
    menu.clear();
    for (const Prefab& prefab : context.document.prefabs()) {
        menu.addAction(prefabIcon(context.theme, prefab), plainMenuText(toQString(prefab.name)), &menu,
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
    QAction* fromFile = context.commands.add(Menu::Add, {"addPrefabFile", QObject::tr("Prefab from a &File…")},
                                             [context] { addPrefabFromFile(context); });
    requireScene(fromFile, context.session);
}

void addInstanceActions(const PrefabsContext& context, ScopeBanner& banner) {
    SceneDocument& document = context.document;
    const auto add = [&](const MenuCommand& command, const std::function<void()>& run) {
        return context.commands.add(Menu::Object, command, run);
    };
    const auto instance = [context] { return ObjectId(ownerOfId(context.selection.current())); };
    context.commands.menu(Menu::Object).addSeparator();
    QAction* make = add({"makePrefab", QObject::tr("Make &Prefab…"), Qt::CTRL | Qt::SHIFT | Qt::Key_M, "prefab"},
                        [context] { makePrefabOfSelection(context); });
    const std::array forInstance{
        add({"editPrefab", QObject::tr("&Edit Prefab"), Qt::CTRL | Qt::Key_E, "edit"},
            [context] { context.navigator.openPrefabOf(context.selection.current()); }),
        add({"revertOverrides", QObject::tr("Revert All Overrides"), {}, "reset"},
            [context, &document, instance] { context.notices.report(revertAllOverrides(document, instance())); }),
        add({"applyOverrides", QObject::tr("Apply All Overrides to Prefab"), {}, "check"},
            [context, &document, instance] { context.notices.report(applyAllToPrefab(document, instance())); }),
        add({"unpackInstance", QObject::tr("&Unpack Instance"), {}, "unpack"},
            [context, &document] { context.notices.report(unpackInstances(document, context.selection.ids())); })};
    QAction* leave = add({"leavePrefab", QObject::tr("&Back to Scene"), Qt::CTRL | Qt::SHIFT | Qt::Key_E, "back"},
                         [&banner] { banner.leave(); });

    const auto enable = [context, &document, make, forInstance, leave] {
        const bool editing = !context.session.isActive();
        const bool linked = membershipOf(document, context.selection.current()).has_value();
        make->setEnabled(editing && !context.selection.empty());
        for (QAction* action : forInstance) {
            action->setEnabled(editing && linked);
        }
        leave->setEnabled(document.scope() != document.homeScope());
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

void installPrefabs(const PrefabsContext& context) {
    auto* banner = new ScopeBanner(context);
    context.docks.addBanner(banner);
    QObject::connect(&context.document, &SceneDocument::referencesLost, banner,
                     [context](const QStringList& lines) { showLostReferences(context.notices, lines); });
    addPlacingMenu(context);
    addInstanceActions(context, *banner);
    context.docks.add("prefabs", QObject::tr("Prefabs"), makePrefabList(context), DockPlace::LeftBelow);
}

} // namespace fw
