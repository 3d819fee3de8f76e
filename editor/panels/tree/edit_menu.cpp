#include "editor/panels/tree/edit_menu.h"

#include "editor/model/edits/clipboard.h"
#include "editor/model/edits/object_edits.h"
#include "editor/model/session/play_session.h"
#include "editor/panels/tree/object_commands.h"
#include "editor/panels/tree/tree_panel.h"
#include "editor/shell/action_marks.h"
#include "editor/widgets/theme.h"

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
    EditMenu(Workspace& workspace, TreePanel& panel)
        : QObject(&panel), workspace_(workspace), document_(workspace.document()), panel_(panel) {
        addClipboardCommands();
        addSelectionCommands();
        addObjectCommands();
        connect(&workspace.selection(), &Selection::changed, this, &EditMenu::enableCommands);
        connect(&workspace.session(), &PlaySession::modeChanged, this, &EditMenu::enableCommands);
        connect(&document_, &SceneDocument::transformsLost, this, [this](const std::vector<ObjectId>& ids) {
            workspace_.showStatus(
                QObject::tr("%1 changed shape: no transform makes up for a parent's uneven or zero scale.")
                    .arg(objectsText(document_, ids)));
        });
        enableCommands();
    }

private:
    struct Command {
        const char* name;
        QString text;
        const char* keys;
        const char* iconName;
        Needs needs;
    };

    void addClipboardCommands() {
        add(Menu::Edit, {"cut", tr("Cu&t"), "Ctrl+X", "cut", Needs::EditedSelection}, [this] {
            if (copy()) {
                workspace_.report(document_.remove(tr("Cut %1").arg(objectsText(document_, selected())), selected()));
            }
        });
        add(Menu::Edit, {"copy", tr("&Copy"), "Ctrl+C", "copy", Needs::EditedSelection}, [this] { copy(); });
        add(Menu::Edit, {"paste", tr("&Paste"), "Ctrl+V", "paste", Needs::Editing}, [this] {
            const auto tops = document_.topmost(selected());
            paste(placeBeside(document_, tops.empty() ? ObjectId() : tops.back()), PasteKeeps::WorldTransform);
        });
        add(Menu::Edit, {"pasteAsChild", tr("Paste as C&hild"), "Ctrl+Shift+V", nullptr, Needs::EditedSelection},
            [this] { paste({.parent = workspace_.selection().current()}, PasteKeeps::LocalTransform); });
        add(Menu::Edit, {"duplicate", tr("Dup&licate"), "Ctrl+D", "duplicate", Needs::EditedSelection},
            [this] { workspace_.report(duplicateObjects(document_, selected())); });
        add(Menu::Edit, {"delete", tr("&Delete"), "Del", "delete", Needs::Selection},
            [this] { removeObjects(workspace_, selected()); });
        workspace_.menu(Menu::Edit).addSeparator();
    }

    void addSelectionCommands() {
        add(Menu::Edit, {"selectAll", tr("Select &All"), "Ctrl+A", nullptr, Needs::Nothing}, [this] {
            auto ids = panel_.view().rows().matchingIds();
            std::reverse(ids.begin(), ids.end()); // The last is the current one, which the tree scrolls to.
            workspace_.selection().set(std::move(ids));
        });
        add(Menu::Edit, {"selectNone", tr("Select &None"), "Ctrl+Shift+A", nullptr, Needs::Nothing},
            [this] { workspace_.selection().clear(); });
        add(Menu::Edit, {"find", tr("&Find Object"), "Ctrl+F", "search", Needs::Nothing},
            [this] { panel_.focusSearch(); });
        workspace_.menu(Menu::Edit).addSeparator();
    }

    void addObjectCommands() {
        add(Menu::Object, {"rename", tr("&Rename"), "F2", "edit", Needs::EditedSelection}, [this] { panel_.rename(); });
        add(Menu::Object, {"copyId", tr("&Copy Id"), "", nullptr, Needs::Selection}, [this] {
            const QString id = QString::fromStdString(workspace_.selection().current());
            QGuiApplication::clipboard()->setText(id);
            workspace_.showStatus(tr("Copied the id %1.").arg(id));
        });
        add(Menu::Object, {"toggleEnabled", tr("&Toggle Enabled"), "Alt+Shift+A", "check", Needs::Selection}, [this] {
            const auto checked = panel_.view().rows().flagOf(workspace_.selection().current());
            setObjectsEnabled(workspace_, selected(), !checked.value_or(true));
        });
        add(Menu::Object, {"group", tr("&Group Under New Parent"), "Ctrl+G", "group", Needs::EditedSelection}, [this] {
            if (workspace_.report(groupObjects(document_, selected()))) {
                panel_.rename();
            }
        });
        add(Menu::Object, {"moveUp", tr("Move &Up"), "Ctrl+Up", "up", Needs::EditedSelection},
            [this] { shift(Shift::Up); });
        add(Menu::Object, {"moveDown", tr("Move &Down"), "Ctrl+Down", "down", Needs::EditedSelection},
            [this] { shift(Shift::Down); });
        add(Menu::Object, {"moveOut", tr("Move &Out of Parent"), "Ctrl+Left", nullptr, Needs::EditedSelection}, [this] {
            const auto tops = document_.topmost(selected());
            if (!tops.empty() && !document_.find(tops.front())->parent.empty()) {
                moveObjects(workspace_, selected(), placeBeside(document_, document_.find(tops.front())->parent));
            }
        });
        add(Menu::Object, {"moveIn", tr("Move &Into Object Above"), "Ctrl+Right", nullptr, Needs::EditedSelection},
            [this] {
                const auto tops = document_.topmost(selected());
                if (const ObjectNode* first = tops.empty() ? nullptr : document_.node(tops.front());
                    first != nullptr && first->row > 0) {
                    moveObjects(workspace_, selected(), {.parent = first->parent->children[first->row - 1]->object.id});
                }
            });
        workspace_.menu(Menu::Object).addSeparator();
    }

    static bool needsEditing(Needs needs) { return needs == Needs::Editing || needs == Needs::EditedSelection; }

    void add(Menu menu, const Command& command, std::function<void()> run) {
        QAction* action =
            workspace_.addAction(menu, command.name, command.text, QKeySequence(command.keys), std::move(run));
        if (command.iconName != nullptr) {
            action->setIcon(workspace_.theme().icon(command.iconName));
        }
        action->setProperty(editingMark, needsEditing(command.needs));
        // Elsewhere the same keys belong to text, to prefabs or to breakpoints.
        action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
        panel_.addAction(action);
        workspace_.centre().addAction(action);
        commands_.emplace_back(action, command.needs);
    }

    void enableCommands() {
        const bool editing = !workspace_.session().isActive();
        const bool any = !workspace_.selection().empty() && (editing || workspace_.session().canAct());
        for (const auto& [action, needs] : commands_) {
            const bool needsSelection = needs == Needs::Selection || needs == Needs::EditedSelection;
            action->setEnabled((editing || !needsEditing(needs)) && (any || !needsSelection));
        }
    }

    /// A copy, since edits change the selection.
    [[nodiscard]] std::vector<ObjectId> selected() const { return workspace_.selection().ids(); }

    bool copy() {
        auto data = copyObjects(document_, selected(), workspace_.registry());
        if (!data) {
            workspace_.showStatus(tr("Part of a prefab instance cannot be copied by itself."));
            return false;
        }
        QGuiApplication::clipboard()->setMimeData(data.release());
        workspace_.showStatus(tr("Copied %1.").arg(objectsText(document_, selected())));
        return true;
    }

    void paste(const Place& place, PasteKeeps keeps) {
        if (const QMimeData* data = QGuiApplication::clipboard()->mimeData()) {
            workspace_.report(pasteObjects(document_, *data, workspace_.registry(), place, keeps));
        }
    }

    void shift(Shift way) {
        workspace_.report(shiftObjects(document_, selected(), way));
        panel_.view().scrollTo(panel_.view().currentIndex());
    }

    Workspace& workspace_;
    SceneDocument& document_;
    TreePanel& panel_;
    std::vector<std::pair<QAction*, Needs>> commands_;
};

} // namespace

void installEditMenu(Workspace& workspace, TreePanel& panel) {
    new EditMenu(workspace, panel);
}

} // namespace fw
