#include "editor/panels/viewport/viewport_panel.h"

#include "editor/panels/viewport/viewport.h"
#include "editor/panels/viewport/visibility_memory.h"
#include "editor/widgets/widgets.h"

#include <QActionGroup>
#include <QFormLayout>
#include <QMenu>
#include <QResizeEvent>
#include <QSettings>
#include <QToolBar>

namespace fw::gfx {
namespace {

/// Connects the toolbar's and the menu's actions to the viewport's options, and remembers those.
class ViewportPanel final : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(ViewportPanel)

public:
    explicit ViewportPanel(const ViewportContext& context)
        : context_(context), menu_(context.commands.menu(Menu::View)), bar_(new QToolBar(this)),
          viewport_(new Viewport(context, this)) {
        layOutColumn(this, {bar_, {viewport_, 1}});
        setFocusProxy(viewport_);
        bar_->setObjectName("viewportBar");
        bar_->setAccessibleName(tr("Viewport tools"));
        bar_->setIconSize({16, 16});

        rememberVisibility(context, *this);
        addTools();
        addSnapping();
        auto* gap = new QWidget;
        gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
        bar_->addWidget(gap);
        addViews();
        addAligning();
        addViewpoints();
        addOverlayMenu();
        menu_.addSeparator();
    }

protected:
    /// In a narrow panel the buttons give up their words, before the bar would put some out of sight.
    void resizeEvent(QResizeEvent* event) override {
        constexpr int widthForWords = 520;
        for (QToolButton* button : worded_) {
            button->setToolButtonStyle(event->size().width() < widthForWords ? Qt::ToolButtonIconOnly
                                                                             : Qt::ToolButtonTextBesideIcon);
        }
    }

private:
    void changeOptions(const std::function<void(ViewOptions&)>& change) {
        ViewOptions options = viewport_->options();
        change(options);
        viewport_->setOptions(std::move(options));
    }

    void showOnBar(QAction* action, const QString& icon, const QString& help) {
        const QString keys = action->shortcut().toString(QKeySequence::NativeText);
        action->setIcon(context_.theme.icon(icon));
        action->setIconVisibleInMenu(!action->isCheckable()); // It would hide the tick.
        action->setToolTip(keys.isEmpty() ? help : help + " (" + keys + ")");
        bar_->addAction(action);
    }

    QToolButton* buttonOf(QAction* action) { return static_cast<QToolButton*>(bar_->widgetForAction(action)); }

    /// A switch that is remembered under its name.
    QAction* addSwitch(QMenu& menu, const QString& name, const QString& text, const QKeySequence& keys, bool on,
                       const std::function<void(ViewOptions&, bool)>& set) {
        QAction* action = context_.commands.add(menu, {name, text, keys});
        action->setCheckable(true);
        action->setChecked(context_.settings.value("viewport/" + name, on).toBool());
        const auto apply = [this, action, set] {
            changeOptions([&](ViewOptions& options) { set(options, action->isChecked()); });
        };
        apply();
        connect(action, &QAction::toggled, this, [this, name, apply](bool checked) {
            context_.settings.setValue(keyOf(name), checked);
            apply();
        });
        return action;
    }

    /// Collision shapes are often all that a trace shows of an object, so they have a setting of their own there.
    [[nodiscard]] QString keyOf(const QString& name) const {
        return "viewport/" + name + (name == "showColliders" && context_.session.isTrace() ? "OfTraces" : "");
    }

    /// For what sets up the gizmo, which a trace does not have.
    void addGizmoAction(QAction* action) {
        requireScene(action, context_.session);
        viewport_->shareKeyWithGame(*action);
    }

    void addTools() {
        tools_ = menu_.addMenu(tr("&Tool"));
        auto* group = new QActionGroup(this);
        const auto add = [&](Tool tool, const QString& name, const QString& text, Qt::Key key) {
            QAction* action = context_.commands.add(*tools_, {name + "Tool", text, key}, [this, tool] {
                changeOptions([&](ViewOptions& options) { options.tool = tool; });
            });
            action->setCheckable(true);
            action->setChecked(tool == viewport_->options().tool);
            group->addAction(action);
            showOnBar(action, name, action->iconText());
            addGizmoAction(action);
        };
        add(Tool::Select, "select", tr("&Select"), Qt::Key_Q);
        add(Tool::Move, "move", tr("&Move"), Qt::Key_W);
        add(Tool::Rotate, "rotate", tr("&Rotate"), Qt::Key_E);
        add(Tool::Scale, "scale", tr("S&cale"), Qt::Key_R);
        tools_->addSeparator();
        bar_->addSeparator();

        QAction* local = addSwitch(*tools_, "localAxes", tr("&Local Axes"), Qt::Key_T, false,
                                   [](ViewOptions& options, bool on) { options.localAxes = on; });
        showOnBar(local, "local", tr("Move and rotate along the object's own axes, and not the world's"));
        local->setIconText(tr("Local"));
        worded_.push_back(buttonOf(local));
        addGizmoAction(local);
    }

    void addSnapping() {
        QAction* snap = addSwitch(*tools_, "snap", tr("S&nap"), Qt::Key_Y, false,
                                  [](ViewOptions& options, bool on) { options.snapping = on; });
        showOnBar(snap, "snap", tr("Snap; holding Ctrl in a drag does the opposite"));
        worded_.push_back(buttonOf(snap));
        addGizmoAction(snap);

        auto* form = new QWidget;
        auto* rows = new QFormLayout(form);
        rows->addRow(tr("Move"), stepBox("snapDistance", &SnapSteps::distance, 10'000));
        rows->addRow(tr("Rotate (°)"), stepBox("snapDegrees", &SnapSteps::degrees, 180));
        rows->addRow(tr("Scale"), stepBox("snapScale", &SnapSteps::scale, 10));
        auto* popup = new QMenu(this);
        addToMenu(*popup, form);

        QAction* steps = context_.commands.add(*tools_, {"snapSteps", tr("Snap S&teps…")}, [this, snap, popup] {
            popup->popup(buttonOf(snap)->mapToGlobal(buttonOf(snap)->rect().bottomLeft()));
        });
        showOnBar(steps, "chevron-down", tr("Snap steps"));
        addGizmoAction(steps);
    }

    QDoubleSpinBox* stepBox(const QString& name, double SnapSteps::*step, double most) {
        auto* box = new DecimalBox;
        box->setObjectName(name);
        box->setDecimals(3);
        box->setRange(0.001, most);
        box->setStepType(QAbstractSpinBox::AdaptiveDecimalStepType);
        box->setValue(context_.settings.value("viewport/" + name, SnapSteps{}.*step).toDouble());
        const auto apply = [this, box, step] {
            changeOptions([&](ViewOptions& options) { options.snapSteps.*step = box->value(); });
        };
        apply();
        connect(box, &QDoubleSpinBox::valueChanged, this, [this, name, apply](double value) {
            context_.settings.setValue("viewport/" + name, value);
            apply();
        });
        return box;
    }

    void addViews() {
        QAction* game = context_.commands.add(menu_, {"gameCameras", tr("&Game Cameras"), Qt::Key_G});
        game->setCheckable(true);
        connect(game, &QAction::toggled, this,
                [this](bool on) { changeOptions([on](ViewOptions& options) { options.gameCameras = on; }); });
        showOnBar(game, "game", tr("Look through the game's cameras, and not the free one"));
        game->setIconText(tr("Game"));
        worded_.push_back(buttonOf(game));
        leaveGame_ = [game] { game->setChecked(false); };
        connect(&context_.navigator, &Navigator::framingRequested, this, leaveGame_);

        addFollowing();

        QAction* flat = context_.commands.add(menu_, {"flatView", tr("&2D Mode"), Qt::Key_2}, [this] {
            moveCamera([](FreeCamera& camera) { camera.setFlat(!camera.isFlat()); });
        });
        flat->setCheckable(true);
        connect(viewport_, &Viewport::cameraChanged, this,
                [this, flat] { flat->setChecked(viewport_->camera().isFlat()); });
        showOnBar(flat, "2d", tr("2D mode"));

        QAction* frame = context_.commands.add(menu_, {"frameSelection", tr("&Frame Selection"), Qt::Key_F},
                                               [this] { context_.navigator.frameSelection(); });
        showOnBar(frame, "frame", tr("Frame the selection, or everything"));
    }

    void addFollowing() {
        QAction* follow = context_.commands.add(menu_, {"followCamera", tr("Follow the Game's &Camera")}, [this] {
            leaveGame_();
            viewport_->setFollowing(!viewport_->isFollowing());
        });
        follow->setCheckable(true);
        follow->setVisible(false);
        connect(viewport_, &Viewport::cameraChanged, this, [this, follow] {
            follow->setVisible(context_.session.isTrace());
            follow->setChecked(viewport_->isFollowing());
        });
        showOnBar(follow, "camera", tr("Keep the free view on what the game's camera sees"));
        follow->setIconText(tr("Follow"));
        worded_.push_back(buttonOf(follow));
    }

    void addAligning() {
        QAction* toView = context_.commands.add(
            Menu::Object, {"alignToView", tr("&Align to View"), {"Ctrl+Shift+F"}, "camera"}, [this] {
                leaveGame_();
                viewport_->alignSelectionToView();
            });
        QAction* toObject = context_.commands.add(
            Menu::Object, {"alignViewToObject", tr("Align &View to Object"), {"Shift+F"}}, [this] {
                leaveGame_();
                viewport_->alignViewToSelection();
            });
        context_.commands.menu(Menu::Object).addSeparator();
        const auto enable = [this, toView, toObject] {
            toView->setEnabled(!context_.selection.empty() && !context_.session.isTrace());
            toObject->setEnabled(!context_.selection.empty());
        };
        connect(&context_.selection, &Selection::changed, this, enable);
        connect(&context_.session, &PlaySession::modeChanged, this, enable);
        enable();
    }

    void moveCamera(const std::function<void(FreeCamera&)>& change) {
        leaveGame_();
        viewport_->changeCamera(change);
    }

    void addViewpoints() {
        QMenu& menu = *menu_.addMenu(tr("&Viewpoint"));
        const auto add = [&](const QString& name, const QString& text, const QKeySequence& keys, int axis,
                             bool positive) {
            context_.commands.add(menu, {name, text, keys}, [this, axis, positive] {
                moveCamera([&](FreeCamera& camera) { camera.lookFrom(axis, positive); });
            });
        };
        add("frontView", tr("&Front View"), Qt::Key_1, 2, true);
        add("backView", tr("&Back View"), Qt::ALT | Qt::Key_1, 2, false);
        add("rightView", tr("&Right View"), Qt::Key_3, 0, true);
        add("leftView", tr("&Left View"), Qt::ALT | Qt::Key_3, 0, false);
        add("topView", tr("&Top View"), Qt::Key_7, 1, true);
        add("bottomView", tr("B&ottom View"), Qt::ALT | Qt::Key_7, 1, false);
        menu.addSeparator();
        context_.commands.add(menu, {"switchPerspective", tr("Switch &Perspective"), Qt::Key_5}, [this] {
            moveCamera([](FreeCamera& camera) {
                camera.setOrthographic(!camera.isOrthographic());
                camera.setFlat(false);
            });
        });
    }

    void addOverlayMenu() {
        QMenu& menu = *menu_.addMenu(tr("&Overlays"));
        const auto add = [&](Overlay overlay, const QString& name, const QString& text) {
            return addSwitch(menu, name, text, {}, ViewOptions{}.shows(overlay),
                             [overlay](ViewOptions& options, bool on) {
                                 if (on) {
                                     options.overlays.insert(overlay);
                                 } else {
                                     options.overlays.erase(overlay);
                                 }
                             });
        };
        add(Overlay::Grid, "showGrid", tr("&Grid"));
        add(Overlay::Icons, "showIcons", tr("&Icons"));
        menu.addSeparator();
        QAction* colliders = add(Overlay::Colliders, "showColliders", tr("&Colliders"));
        connect(&context_.session, &PlaySession::historyReplaced, this, [this, colliders] {
            colliders->setChecked(context_.settings.value(keyOf("showColliders"), context_.session.isTrace()).toBool());
        });
        add(Overlay::Hitboxes, "showHitboxes", tr("&Hitboxes"));
        add(Overlay::Room, "showRoom", tr("&Room"));
        add(Overlay::Frustums, "showFrustums", tr("Camera &Frustums"));
        add(Overlay::CameraPreview, "showCameraPreview", tr("Camera Pre&view"));
        menu.addSeparator();
        add(Overlay::PutBacks, "showPutBacks", tr("&Put-backs"));
        add(Overlay::Requests, "showRequests", tr("Re&quests and Changes"));
        add(Overlay::Legend, "showLegend", tr("&Legend"));

        showOnBar(menu.menuAction(), "overlays", tr("Overlays"));
        menu.menuAction()->setIconVisibleInMenu(false);
        buttonOf(menu.menuAction())->setPopupMode(QToolButton::InstantPopup);
        worded_.push_back(buttonOf(menu.menuAction()));
    }

    const ViewportContext context_;
    QMenu& menu_;
    QToolBar* bar_;
    Viewport* viewport_;
    std::vector<QToolButton*> worded_;
    QMenu* tools_ = nullptr;
    std::function<void()> leaveGame_;
};

} // namespace
} // namespace fw::gfx

namespace fw {

void installViewport(const ViewportContext& context) {
    context.docks.setCentralWidget(new gfx::ViewportPanel(context));
}

} // namespace fw
