#include "editor/model/edits/clipboard.h"
#include "editor/model/edits/object_edits.h"
#include "editor/panels/tree/object_commands.h"
#include "editor/panels/tree/tree_panel.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <QMimeData>

namespace fw {
namespace {

/// What a command needs in order to be enabled.
enum class Needs : std::uint8_t { Nothing, Editing, Selection, EditedSelection };

class EditMenu final : public QObject {
public:
    EditMenu(const TreeContext& context, TreePanel& panel)
        : QObject(&panel), context_(context), document_(context.document), panel_(panel) {
        addClipboardCommands();
        addSelectionCommands();
        addObjectCommands();
        addVisibilityCommands();
        connect(&context.selection, &Selection::changed, this, &EditMenu::enableCommands);
        connect(&context.session, &PlaySession::modeChanged, this, &EditMenu::enableCommands);
        connect(&document_, &SceneDocument::transformsLost, this, [this](const std::vector<ObjectId>& ids) {
            context_.notices.showStatus(
                QObject::tr("%1 changed shape: no transform makes up for a parent's uneven or zero scale.")
                    .arg(objectsText(document_, ids)));
        });
        enableCommands();
    }

private:
    void addClipboardCommands() {
        add(Menu::Edit, {"cut", tr("Cu&t"), {"Ctrl+X"}, "cut"}, Needs::EditedSelection, [this] {
            if (copy()) {
                context_.notices.report(
                    document_.remove(tr("Cut %1").arg(objectsText(document_, selected())), selected()));
            }
        });
        add(Menu::Edit, {"copy", tr("&Copy"), {"Ctrl+C"}, "copy"}, Needs::EditedSelection, [this] { copy(); });
        add(Menu::Edit, {"paste", tr("&Paste"), {"Ctrl+V"}, "paste"}, Needs::Editing, [this] {
            const auto tops = document_.topmost(selected());
            paste(placeBeside(document_, tops.empty() ? ObjectId() : tops.back()), PasteKeeps::WorldTransform);
        });
        add(Menu::Edit, {"pasteAsChild", tr("Paste as C&hild"), {"Ctrl+Shift+V"}}, Needs::EditedSelection,
            [this] { paste({.parent = context_.selection.current()}, PasteKeeps::LocalTransform); });
        add(Menu::Edit, {"duplicate", tr("Dup&licate"), {"Ctrl+D"}, "duplicate"}, Needs::EditedSelection,
            [this] { context_.notices.report(duplicateObjects(document_, selected())); });
        add(Menu::Edit, {"delete", tr("&Delete"), {"Del"}, "delete"}, Needs::Selection,
            [this] { removeObjects(context_, selected()); });
        context_.commands.menu(Menu::Edit).addSeparator();
    }

    void addSelectionCommands() {
        add(Menu::Edit, {"selectAll", tr("Select &All"), {"Ctrl+A"}}, Needs::Nothing, [this] {
            auto ids = panel_.view().rows().matchingIds();
            std::ranges::reverse(ids); // The last is the current one, which the tree scrolls to.
            context_.selection.set(std::move(ids));
        });
        add(Menu::Edit, {"selectNone", tr("Select &None"), {"Ctrl+Shift+A"}}, Needs::Nothing,
            [this] { context_.selection.clear(); });
        add(Menu::Edit, {"find", tr("&Find Object"), {"Ctrl+F"}, "search"}, Needs::Nothing,
            [this] { panel_.focusSearch(); });
        context_.commands.menu(Menu::Edit).addSeparator();
    }

    void addObjectCommands() {
        add(Menu::Object, {"rename", tr("&Rename"), {"F2"}, "edit"}, Needs::EditedSelection,
            [this] { panel_.rename(); });
        add(Menu::Object, {"copyId", tr("&Copy Id")}, Needs::Selection, [this] {
            const QString id = QString::fromStdString(context_.selection.current());
            QGuiApplication::clipboard()->setText(id);
            context_.notices.showStatus(tr("Copied the id %1.").arg(id));
        });
        add(Menu::Object, {"toggleEnabled", tr("&Toggle Enabled"), {"Alt+Shift+A"}, "check"}, Needs::Selection, [this] {
            const auto checked = panel_.view().rows().flagOf(context_.selection.current());
            setObjectsEnabled(context_, selected(), !checked.value_or(true));
        });
        add(Menu::Object, {"group", tr("&Group Under New Parent"), {"Ctrl+G"}, "group"}, Needs::EditedSelection,
            [this] {
                if (context_.notices.report(groupObjects(document_, selected()))) {
                    panel_.rename();
                }
            });
        add(Menu::Object, {"moveUp", tr("Move &Up"), {"Ctrl+Up"}, "up"}, Needs::EditedSelection,
            [this] { shift(Shift::Up); });
        add(Menu::Object, {"moveDown", tr("Move &Down"), {"Ctrl+Down"}, "down"}, Needs::EditedSelection,
            [this] { shift(Shift::Down); });
        add(Menu::Object, {"moveOut", tr("Move &Out of Parent"), {"Ctrl+Left"}}, Needs::EditedSelection, [this] {
            const auto tops = document_.topmost(selected());
            if (!tops.empty() && !document_.find(tops.front())->parent.empty()) {
                moveObjects(context_, selected(), placeBeside(document_, document_.find(tops.front())->parent));
            }
        });
        add(Menu::Object, {"moveIn", tr("Move &Into Object Above"), {"Ctrl+Right"}}, Needs::EditedSelection, [this] {
            const auto tops = document_.topmost(selected());
            if (const ObjectNode* first = tops.empty() ? nullptr : document_.node(tops.front());
                first != nullptr && first->row > 0) {
                moveObjects(context_, selected(), {.parent = first->parent->children[first->row - 1]->object.id});
            }
        });
        context_.commands.menu(Menu::Object).addSeparator();
    }

    void addVisibilityCommands() {
        const auto addPair = [this](Visibility::Flag flag, const MenuCommand& toggle, const MenuCommand& clear) {
            add(Menu::Object, toggle, Needs::EditedSelection,
                [this, flag] { toggleVisibility(context_, flag, context_.selection.current(), selected()); });
            add(Menu::Object, clear, Needs::Editing, [this, flag] {
                context_.visibility.set(document_, flag, context_.visibility.idsWith(document_, flag), false);
            });
        };
        addPair(Visibility::Flag::Hidden, {"toggleHidden", tr("&Hide or Show"), {"H"}, "eye-off"},
                {"showAll", tr("&Show All"), {"Shift+H"}, "eye"});
        addPair(Visibility::Flag::Locked, {"toggleLocked", tr("&Lock or Unlock"), {"L"}, "lock"},
                {"unlockAll", tr("U&nlock All"), {"Shift+L"}, "unlock"});
        context_.commands.menu(Menu::Object).addSeparator();
    }

    static bool needsEditing(Needs needs) { return needs == Needs::Editing || needs == Needs::EditedSelection; }

    void add(Menu menu, const MenuCommand& command, Needs needs, const std::function<void()>& run) {
        QAction* action = context_.commands.add(menu, command, run);
        action->setProperty(editingMark, needsEditing(needs));
        // Elsewhere the same keys belong to text, to prefabs or to breakpoints.
        action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
        panel_.addAction(action);
        context_.docks.centre().addAction(action);
        commands_.emplace_back(action, needs);
    }

    void enableCommands() {
        const bool editing = !context_.session.isActive();
        const bool any = !context_.selection.empty() && (editing || context_.session.canAct());
        for (const auto& [action, needs] : commands_) {
            const bool needsSelection = needs == Needs::Selection || needs == Needs::EditedSelection;
            action->setEnabled((editing || !needsEditing(needs)) && (any || !needsSelection));
        }
    }

    /// A copy, since edits change the selection.
    [[nodiscard]] std::vector<ObjectId> selected() const { return context_.selection.ids(); }

    bool copy() {
        auto data = copyObjects(document_, selected());
        if (!data) {
            context_.notices.showStatus(tr("Part of a prefab instance cannot be copied by itself."));
            return false;
        }
        QGuiApplication::clipboard()->setMimeData(data.release());
        context_.notices.showStatus(tr("Copied %1.").arg(objectsText(document_, selected())));
        return true;
    }

    void paste(const Place& place, PasteKeeps keeps) {
        if (const QMimeData* data = QGuiApplication::clipboard()->mimeData()) {
            context_.notices.report(pasteObjects(document_, *data, place, keeps));
        }
    }

    void shift(Shift way) {
        context_.notices.report(shiftObjects(document_, selected(), way));
        panel_.view().scrollTo(panel_.view().currentIndex());
    }

    const TreeContext context_;
    SceneDocument& document_;
    TreePanel& panel_;
    std::vector<std::pair<QAction*, Needs>> commands_;
};

} // namespace

void installEditMenu(const TreeContext& context, TreePanel& panel) {
    new EditMenu(context, panel);
}

} // namespace fw
