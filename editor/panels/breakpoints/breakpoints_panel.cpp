#include "editor/panels/breakpoints/breakpoints_panel.h"

#include "core/base/text.h"
#include "core/check/vocabulary.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/navigation/offered_prefabs.h"
#include "editor/model/scripts/script_source.h"
#include "editor/model/session/run_text.h"
#include "editor/shell/record_menu.h"
#include "editor/shell/session_panel.h"
#include "editor/widgets/plain_text.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QToolButton>

namespace fw {
namespace {

/// Refuses a misspelt property such as `Spin.sped`. A bare name or a script's field cannot be checked before the run.
Result<void> checkWatchedProperty(const Registry& registry, std::string_view name) {
    if (name.empty()) {
        return {};
    }
    const std::optional<ValuePath> path = parsePath(name);
    if (!path) {
        return failure(inQuotes(name) + " names no value. Write it like speed, stats.hp, bag[2] or Spin.speed");
    }
    if (const Value part = transformPart({}, path->front()); !part.empty()) {
        if (valueAt(part, std::span(*path).subspan(1)).value_or(Value()).empty()) {
            return failure(path->front() + " has only x, y and z");
        }
        return {};
    }
    const ComponentType* type = path->size() > 1 ? registry.find(path->front()) : nullptr;
    const std::string& property =
        path->size() > 2 && itemNumber((*path)[1]) ? (*path)[2] : (*path)[path->size() > 1 ? 1 : 0];
    if (type == nullptr || type->ops.inspect != nullptr || type->findProperty(property) != nullptr) {
        return {};
    }
    return failure(type->name + " has no property " + inQuotes(property) + didYouMean(property, fieldsOf(*type)));
}

/// In the order of `Breakpoint::on`.
enum class BreakKind : std::uint8_t { Call, Request, Transition, Event, Warning, Change };

class BreakpointsPanel final : public SessionPanel {
public:
    explicit BreakpointsPanel(const BreakpointsContext& context)
        : SessionPanel(context.session, context.theme), context_(context) {
        addForm();
        list_->setObjectName("breakpointList");
        list_->setAccessibleName(tr("Breakpoints"));
        list_->setFrameShape(QFrame::NoFrame);
        list_->setMinimumHeight(30);
        list_->setWordWrap(true);
        list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        column().addWidget(list_);
        addCommands();

        connect(list_, &QListWidget::itemChanged, this, [this](const QListWidgetItem* item) {
            auto breakpoints = session().breakpoints();
            breakpoints.at(static_cast<std::size_t>(list_->row(item))).enabled = item->checkState() == Qt::Checked;
            session().setBreakpoints(std::move(breakpoints));
        });
        connect(list_, &QListWidget::itemClicked, this, &BreakpointsPanel::showLine);
        connect(&session(), &PlaySession::errorHit, this, &BreakpointsPanel::announceError);
        connect(&session(), &PlaySession::breakpointsChanged, this, &BreakpointsPanel::showBreakpoints);
        connect(&session(), &PlaySession::breakpointHit, this, &BreakpointsPanel::announce);
        connect(&context.selection, &Selection::changed, this, &BreakpointsPanel::invalidate);
        connect(&context.document, &SceneDocument::changed, this, &BreakpointsPanel::invalidate);
        offerSubjects();
    }

private:
    void addForm() {
        QHBoxLayout& bar = addBar();
        kind_->addItems({tr("Callback"), tr("Request"), tr("Transition"), tr("Event"), tr("Warning"), tr("Change of")});
        for (const auto& [box, name, help] : {std::tuple(kind_, "breakKind", tr("What to stop at")),
                                              std::tuple(subject_, "breakSubject", tr("Which one")),
                                              std::tuple(scope_, "breakScope", tr("For which objects"))}) {
            box->setObjectName(name);
            box->setToolTip(help);
            box->setAccessibleName(help);
            box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
            box->setMinimumWidth(60);
            bar.addWidget(box, 1);
        }
        connect(kind_, &QComboBox::currentIndexChanged, this, &BreakpointsPanel::offerSubjects);
        connect(addButton(bar, "addBreakpoint", "add", tr("Add this breakpoint")), &QToolButton::clicked, this,
                &BreakpointsPanel::add);
    }

    void addCommands() {
        QHBoxLayout& bar = addBar();
        context_.commands.menu(Menu::Play).addSeparator();
        const auto addRun = [&](const MenuCommand& command, const QString& label, Direction direction) {
            QAction* action =
                context_.commands.add(Menu::Play, command, [this, direction] { session().runToBreakpoint(direction); });
            action->setToolTip(command.text + " (" + command.shortcut.toString(QKeySequence::NativeText) + ')');
            action->setIconText(label);
            QToolButton* button = addButton(bar, command.name + "Button", command.icon, command.text);
            button->setDefaultAction(action);
            button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        };
        addRun({"previousBreakpoint", tr("Run Back to the Previous Breakpoint"), Qt::SHIFT | Qt::Key_F8,
                "run-to-breakpoint-back"},
               tr("Previous"), Direction::Backward);
        addRun({"nextBreakpoint", tr("Run to the Next Breakpoint"), Qt::Key_F8, "run-to-breakpoint"}, tr("Next"),
               Direction::Forward);
        context_.commands
            .add(Menu::Play, {"breakOnSelection", tr("Break on the Selection's Transitions"), Qt::Key_F9},
                 [this] { breakOnSelection(); })
            ->setIcon(context_.theme.icon("breakpoint", &ThemeColors::error));

        bar.addStretch();
        QToolButton* remove = addButton(bar, "removeBreakpoint", "delete", tr("Remove the chosen breakpoint (Del)"));
        connect(remove, &QToolButton::clicked, this, &BreakpointsPanel::removeCurrent);
        list_->addAction({}, QKeySequence::Delete, this, &BreakpointsPanel::removeCurrent)
            ->setShortcutContext(Qt::WidgetShortcut);
    }

    [[nodiscard]] BreakKind kind() const { return static_cast<BreakKind>(kind_->currentIndex()); }

    void offerSubjects() {
        subject_->clear();
        subject_->setEditable(kind() >= BreakKind::Event);
        QStringList names;
        if (subject_->isEditable()) {
            subject_->lineEdit()->setPlaceholderText(tr("any"));
            connect(subject_->lineEdit(), &QLineEdit::returnPressed, this, &BreakpointsPanel::add,
                    Qt::UniqueConnection);
            names = kind() == BreakKind::Change ? QStringList{"position", "rotation", "scale"} : QStringList{""};
        } else {
            names << tr("any");
        }
        const auto offer = [&](BreakKind wanted, const auto& entries) {
            for (std::size_t index = 0; kind() == wanted && index < entries.size(); ++index) {
                names << toQString(entries[index].name);
            }
        };
        const Profile& profile = session().profile();
        offer(BreakKind::Call, profile.callbacks);
        offer(BreakKind::Request, profile.requests);
        offer(BreakKind::Transition, profile.transitions);
        offer(BreakKind::Event, profile.events);
        subject_->addItems(names);
    }

    /// The next run may be another engine's, with other names.
    void forgetRun() override { offerSubjectsAgain(); }

    void offerSubjectsAgain() {
        const QString chosen = subject_->currentText();
        offerSubjects();
        subject_->setCurrentText(chosen);
    }

    /// Offers the selected object and the prefabs, and shows which breakpoint the run stands at.
    void refresh() override {
        // A live game's profile gains names as it runs.
        const Profile& profile = session().profile();
        const std::size_t names = profile.callbacks.size() + profile.requests.size() + profile.transitions.size();
        if (!subject_->isEditable() && !subject_->view()->isVisible() && std::exchange(offeredNames_, names) != names) {
            offerSubjectsAgain();
        }
        std::vector<std::pair<QString, QString>> scopes{{tr("all objects"), {}}};
        if (const QString id = toQString(context_.selection.current()); !id.isEmpty()) {
            const SceneObject* object = context_.document.find(context_.selection.current());
            const Moment* now = session().moment();
            const Serial running = now != nullptr ? now->find(context_.selection.current()) : noObject;
            scopes.emplace_back(running != noObject ? toQString(now->info(running).name)
                                : object != nullptr ? toQString(object->displayName())
                                                    : id,
                                'o' + id);
        }
        for (const Prefab* prefab : prefabsAt(session().moment(), context_.document)) {
            scopes.emplace_back(tr("every %1").arg(toQString(prefab->name)), 'p' + toQString(prefab->name));
        }
        // Another engine's trace need not list its prefabs.
        const Moment* moment = session().isTrace() ? session().moment() : nullptr;
        const std::string own =
            moment != nullptr ? moment->info(moment->find(context_.selection.current())).prefab : "";
        if (!own.empty() && moment->findPrefab(own) == nullptr) {
            scopes.emplace_back(tr("every %1").arg(toQString(own)), 'p' + toQString(own));
        }
        if (std::exchange(scopes_, scopes) != scopes) {
            const QString chosen = scope_->currentData().toString();
            scope_->clear();
            for (const auto& [text, key] : scopes) {
                scope_->addItem(text, key);
            }
            const bool followsSelection = chosen.startsWith('o') && !context_.selection.empty();
            scope_->setCurrentIndex(followsSelection ? 1 : std::max(scope_->findData(chosen), 0));
        }
        showBreakpoints();
    }

    void showBreakpoints() {
        const QSignalBlocker blocker(list_);
        const std::vector<Breakpoint>& breakpoints = session().breakpoints();
        while (list_->count() > std::ssize(breakpoints)) {
            delete list_->takeItem(list_->count() - 1);
        }
        const std::optional<BreakpointHit> hit = session().hit();
        const Theme& theme = context_.theme;
        for (std::size_t index = 0; index < breakpoints.size(); ++index) {
            const Breakpoint& breakpoint = breakpoints[index];
            QListWidgetItem* item = list_->item(static_cast<int>(index));
            item = item != nullptr ? item : new QListWidgetItem(list_);
            const bool isHit = hit && hit->breakpoint == index;
            item->setText(
                breakpointText(context_.document, breakpoint) + (isHit ? tr("  ← stopped here") : QString()) +
                (isHit && !hit->conditionError.empty() ? QChar::LineSeparator + conditionFailure(*hit) : QString()));
            item->setToolTip(plainToolTip(item->text()));
            item->setBackground(isHit ? QBrush(theme.colors().changed) : QBrush());
            item->setIcon(theme.icon(breakpoint.enabled ? "breakpoint" : "breakpoint-off", &ThemeColors::error));
            item->setCheckState(breakpoint.enabled ? Qt::Checked : Qt::Unchecked);
        }
    }

    void add() {
        const std::string subject = subject_->isEditable()         ? subject_->currentText().trimmed().toStdString()
                                    : subject_->currentIndex() > 0 ? subject_->currentText().toStdString()
                                                                   : "";
        const std::array<decltype(Breakpoint::on), 6> choices{breakOn::Call{subject},       breakOn::Request{subject},
                                                              breakOn::Transition{subject}, breakOn::Event{subject},
                                                              breakOn::Warning{subject},    breakOn::Change{subject}};
        if (kind() == BreakKind::Change && !session().isTrace() &&
            !context_.notices.report(checkWatchedProperty(context_.document.registry(), subject))) {
            return;
        }
        const QString scope = scope_->currentData().toString();
        session().addBreakpoint({.on = choices.at(static_cast<std::size_t>(kind())),
                                 .scope = scope.isEmpty()         ? Breakpoint::Scope::All
                                          : scope.startsWith('o') ? Breakpoint::Scope::Object
                                                                  : Breakpoint::Scope::Prefab,
                                 .target = scope.mid(1).toStdString()});
    }

    void breakOnSelection() {
        const ObjectId id = context_.selection.current();
        if (id.empty()) {
            context_.notices.showStatus(tr("Select an object first."));
            return;
        }
        session().addBreakpoint({.on = breakOn::Transition{}, .scope = Breakpoint::Scope::Object, .target = id});
        context_.docks.show("breakpoints");
    }

    void removeCurrent() {
        if (list_->currentRow() >= 0) {
            auto breakpoints = session().breakpoints();
            breakpoints.erase(breakpoints.begin() + list_->currentRow());
            session().setBreakpoints(std::move(breakpoints));
        }
    }

    void announce(const BreakpointHit& hit) {
        const History& history = *session().history();
        const auto record = history.record(hit.record);
        context_.notices.showStatus(
            tr("Stopped at the breakpoint on %1: %2")
                .arg(breakpointText(context_.document, session().breakpoints().at(hit.breakpoint)),
                     record ? recordText(history, *record) : objectText(history, hit.object)) +
            (hit.conditionError.empty() ? QString() : ". " + conditionFailure(hit)));
        context_.navigator.selectObject(hit.object);
    }

    void announceError(const MessageRecord& error) {
        const History& history = *session().history();
        context_.notices.showStatus(
            tr("Paused at an error of %1, in %2: %3")
                .arg(objectText(history, error.object), lineText(history, error.source), toQString(error.text)));
        context_.navigator.selectObject(error.object);
    }

    [[nodiscard]] static QString conditionFailure(const BreakpointHit& hit) {
        return tr("The condition failed: %1").arg(toQString(hit.conditionError));
    }

    /// The list keeps the focus, so that Del removes the breakpoint and no text.
    void showLine(const QListWidgetItem* item) {
        const Breakpoint breakpoint = session().breakpoints().at(static_cast<std::size_t>(list_->row(item)));
        if (const auto* line = std::get_if<breakOn::Line>(&breakpoint.on); line != nullptr && !session().isTrace()) {
            context_.navigator.revealScript(scriptPlaceOf(context_.document, {.file = line->file, .line = line->line}));
            list_->setFocus();
        }
    }

    const BreakpointsContext context_;
    QComboBox* kind_ = new QComboBox;
    QComboBox* subject_ = new QComboBox;
    QComboBox* scope_ = new QComboBox;
    QListWidget* list_ = new QListWidget;
    std::size_t offeredNames_ = 0;
    std::vector<std::pair<QString, QString>> scopes_; ///< Each one's text, and `o` or `p` with its id or name.
};

} // namespace

void installBreakpointsPanel(const BreakpointsContext& context) {
    (new BreakpointsPanel(context))
        ->dock(context.docks, "breakpoints", QObject::tr("Breakpoints"), DockPlace::BottomRight);
}

} // namespace fw
