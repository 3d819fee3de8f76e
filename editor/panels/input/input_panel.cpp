#include "editor/panels/input/input_panel.h"

#include "core/scene/keys.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/session/run_text.h"
#include "editor/shell/session_panel.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/widgets.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>

namespace fw {
namespace {

QStringList gameKeyNames() {
    QStringList names;
    for (const Key& key : keyboardKeys()) {
        if (!isDebuggerKey(key.name)) {
            names << toQString(key.name);
        }
    }
    names.removeDuplicates();
    return names;
}

/// What comes from outside the world in the coming frame: keys, time, spawns and events.
class InputPanel final : public SessionPanel {
public:
    explicit InputPanel(const InputContext& context) : SessionPanel(context.session, context.theme), context_(context) {
        auto* content = new QWidget;
        grid_ = new QGridLayout(content);
        grid_->setContentsMargins(8, 6, 8, 6);
        grid_->setVerticalSpacing(4);
        grid_->setColumnStretch(1, 1);
        addKeys();
        addTime();
        addRequests();
        grid_->setRowStretch(grid_->rowCount(), 1);

        auto* scroll = new QScrollArea;
        scroll->setFrameShape(QFrame::NoFrame);
        scroll->setFocusPolicy(Qt::NoFocus);
        scroll->setAccessibleName(tr("Input for the coming frame"));
        scroll->setWidgetResizable(true);
        scroll->setWidget(content);
        column().addWidget(scroll);
        connect(&context.selection, &Selection::changed, this, &InputPanel::invalidate);
        connect(&session(), &PlaySession::settingsChanged, this, &InputPanel::invalidate);
        connect(&session(), &PlaySession::queueChanged, this, &InputPanel::invalidate);
    }

private:
    void addRow(const QString& label, const QString& name, QWidget* field) {
        const int row = grid_->rowCount();
        field->setObjectName(name);
        field->setAccessibleName(label);
        field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        field->setMinimumWidth(70);
        grid_->addWidget(plainLabel(label), row, 0);
        grid_->addWidget(field, row, 1);
    }

    QPushButton* addCommand(int place, const QString& name, const QString& text, const QString& help,
                            const std::function<void()>& run) {
        QPushButton* button = pushButton(name, text, run);
        button->setToolTip(help);
        grid_->addWidget(button, grid_->rowCount() - 1, 2 + place);
        needRun_.push_back(button);
        return button;
    }

    void addNote(QLabel* note, const QString& name) {
        note->setObjectName(name);
        grid_->addWidget(note, grid_->rowCount(), 1, 1, 3);
    }

    void addKeys() {
        key_->setEditable(true);
        key_->addItems(gameKeyNames());
        connect(key_, &QComboBox::currentTextChanged, this, &InputPanel::invalidate);
        addRow(tr("Key"), "inputKey", key_);
        tap_ = addCommand(0, "tapKey", tr("Tap"), tr("Press and release it before the coming frame"),
                          [this] { session().tapKey(keyName()); });
        hold_ = addCommand(1, "holdKey", tr("Hold"), tr("Keep it down from the coming frame until you release it"),
                           [this] { session().holdKey(keyName(), !isHeld()); });
        addNote(held_, "heldKeys");
    }

    void addTime() {
        length_->setRange(0.01, 10'000);
        length_->setValue(50);
        length_->setSuffix(tr(" ms"));
        addRow(tr("Next dt"), "nextLength", length_);
        addCommand(0, "setLength", tr("Set"), tr("Give the coming frame this length"), [this] { setLength(); });
        addCommand(1, "stepLength", tr("Step"), tr("Run one frame of this length"), [this] {
            setLength();
            session().stepThroughComingFrame();
        });
        addNote(lastLength_, "lastLength");

        scale_->setRange(0.01, 20);
        scale_->setSingleStep(0.25);
        scale_->setPrefix("× ");
        scale_->setKeyboardTracking(false);
        scale_->setToolTip(tr("Multiplies the length of each new frame, played or stepped"));
        connect(scale_, &QDoubleSpinBox::valueChanged, &session(), &PlaySession::setTimeScale);
        addRow(tr("Time scale"), "timeScale", scale_);
    }

    void addRequests() {
        addRow(tr("Prefab"), "inputPrefab", prefab_);
        spawn_ = addCommand(0, "spawnPrefab", tr("Spawn"), tr("Ask for one at the top level"), [this] {
            session().request({.kind = ActionKind::Spawn, .prefab = prefab_->currentText().toStdString()});
        });
        addCommand(1, "restartScene", tr("Restart"), tr("Begin the running scene again. Persistent objects stay"),
                   [this] { session().request({.kind = ActionKind::LoadScene}); });
        event_->setPlaceholderText(tr("name"));
        connect(event_, &QLineEdit::textChanged, this, &InputPanel::invalidate);
        addRow(tr("Event"), "inputEvent", event_);
        send_ = addCommand(0, "sendEvent", tr("Send"), tr("Send it to the selected objects"), [this] { sendEvent(); });

        grid_->addWidget(plainLabel(tr("Live edits")), grid_->rowCount(), 0);
        edits_->setObjectName("liveEdits");
        grid_->addWidget(edits_, grid_->rowCount() - 1, 1, 1, 3);
    }

    /// The live edits up to the moment shown, and those that are queued.
    [[nodiscard]] QString editsText() const {
        const auto isEdit = [](const Input& it) {
            return std::holds_alternative<Action>(it) && std::get<Action>(it).kind == ActionKind::Set;
        };
        int count = 0;
        const Input* last = nullptr;
        for (const RecordedInput& it : session().player()->setup().recording) {
            if (it.frame <= session().moment()->position().frame && isEdit(it.input)) {
                ++count;
                last = &it.input;
            }
        }
        for (const Input& it : session().queued()) {
            if (isEdit(it)) {
                ++count;
                last = &it;
            }
        }
        return last == nullptr ? tr("None so far")
                               : tr("%L1, the last: %2").arg(count).arg(inputText(*session().history(), *last));
    }

    /// `space` and `Space` are one key to the user, but not to a script. Empty if no key is meant.
    [[nodiscard]] std::string keyName() const {
        const std::string typed = key_->currentText().trimmed().toStdString();
        const auto held = heldKeys(); // A recording may hold down any name, and it must be possible to let go.
        return std::ranges::count(held, typed) > 0 ? typed : std::string(keyNameFor(typed));
    }

    [[nodiscard]] std::vector<std::string> heldKeys() const {
        return session().canAct() ? session().player()->heldKeys() : std::vector<std::string>();
    }

    [[nodiscard]] bool isHeld() const { return std::ranges::count(heldKeys(), keyName()) > 0; }

    void setLength() {
        const std::chrono::duration<double, std::milli> length(length_->value());
        session().queue({std::chrono::round<std::chrono::nanoseconds>(length)});
    }

    void sendEvent() {
        std::vector<Input> actions;
        for (const ObjectId& id : context_.selection.ids()) {
            actions.emplace_back(Action{.kind = ActionKind::Send, .target = id, .event = event_->text().toStdString()});
        }
        session().queue(std::move(actions));
    }

    void offerPrefabs(const std::vector<const Prefab*>& prefabs) {
        QStringList names;
        for (const Prefab* prefab : prefabs) {
            names << toQString(prefab->name);
        }
        if (std::exchange(offeredPrefabs_, names) != names) {
            const QString chosen = prefab_->currentText();
            prefab_->clear();
            prefab_->addItems(names);
            prefab_->setCurrentText(chosen);
        }
    }

    void refresh() override {
        const bool canAct = session().canAct();
        const Scene* scene = canAct ? session().moment()->scene() : nullptr;
        offerPrefabs(canAct ? session().moment()->prefabs() : std::vector<const Prefab*>());

        edits_->setText(canAct ? editsText() : QString());
        for (QPushButton* button : needRun_) {
            button->setEnabled(canAct);
        }
        tap_->setEnabled(canAct && !keyName().empty() && !isHeld());
        hold_->setEnabled(canAct && !keyName().empty());
        hold_->setText(isHeld() ? tr("Release") : tr("Hold"));
        spawn_->setEnabled(prefab_->count() > 0);
        send_->setEnabled(canAct && !context_.selection.empty() && !event_->text().isEmpty() &&
                          !QStringList{"ready", "enable", "disable"}.contains(event_->text()));
        if (scale_->value() != session().timeScale()) {
            const QSignalBlocker blocker(scale_);
            scale_->setValue(session().timeScale());
        }

        const QStringList held = toQStringList(heldKeys());
        held_->setText(!canAct             ? tr("Step or play first")
                       : keyName().empty() ? tr("No key has this name")
                       : held.empty()      ? tr("No key is held")
                                           : tr("Held: %1").arg(held.join(", ")));
        const FrameNumber frame = canAct ? session().moment()->position().frame : 0;
        lastLength_->setText(
            frame > 0 ? tr("Frame %1: %2").arg(frame).arg(frameLengthText(session().history()->frame(frame)))
                      : tr("A fixed step is due every %1 ms")
                            .arg(1000.0 / (scene != nullptr ? scene->settings : context_.document.settings()).fixedRate,
                                 0, 'g', 4));
    }

    const InputContext context_;
    QGridLayout* grid_ = nullptr;
    QComboBox* key_ = new QComboBox;
    QLabel* held_ = new ElidedLabel({}, "dim");
    QDoubleSpinBox* length_ = new DecimalBox;
    QLabel* lastLength_ = new ElidedLabel({}, "dim");
    QDoubleSpinBox* scale_ = new DecimalBox;
    QComboBox* prefab_ = new QComboBox;
    QLineEdit* event_ = new QLineEdit;

    QLabel* edits_ = new ElidedLabel({}, "dim");
    QStringList offeredPrefabs_;
    QPushButton* tap_ = nullptr;
    QPushButton* hold_ = nullptr;
    QPushButton* spawn_ = nullptr;
    QPushButton* send_ = nullptr;
    std::vector<QPushButton*> needRun_;
};

} // namespace

void installInputPanel(const InputContext& context) {
    (new InputPanel(context))->dock(context.docks, "input", QObject::tr("Input"), DockPlace::BottomRight);
}

} // namespace fw
