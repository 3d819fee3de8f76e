#pragma once

#include "editor/panels/viewport/drag.h"
#include "editor/panels/viewport/draw_context.h"
#include "editor/panels/viewport/dropping.h"
#include "editor/panels/viewport/game_input.h"
#include "editor/panels/viewport/gizmo.h"
#include "editor/panels/viewport/render_scene_source.h"
#include "editor/panels/viewport/viewport_panel.h"
#include "render/free_camera.h"
#include "render/renderer.h"

#include <QTimer>
#include <QWidget>

class QLabel;

namespace fw::gfx {

class AxisWidget;
class CameraPreview;
class LegendStrip;

/// Shows the document or the run, and takes the mouse and the keys. It draws with OpenGL only when something that it
/// shows has changed; what follows the pointer is painted over that image.
class Viewport final : public QWidget {
    Q_OBJECT

public:
    Viewport(const ViewportContext& context, QWidget* parent);
    ~Viewport() override;

    [[nodiscard]] const ViewOptions& options() const { return options_; }
    void setOptions(ViewOptions options);
    [[nodiscard]] const FreeCamera& camera() const { return camera_; }
    void changeCamera(const std::function<void(FreeCamera&)>& change);
    /// With nothing selected, it frames everything.
    void frameSelection();
    void alignSelectionToView();
    void alignViewToSelection();
    void shareKeyWithGame(QAction& action) { gameInput_.shareKeyWith(action); }
    /// The free view of a trace goes with the game's camera, until the user moves it.
    [[nodiscard]] bool isFollowing() const { return following_; }
    void setFollowing(bool following);

    [[nodiscard]] const RenderScene& renderScene() { return source_.current(); }
    /// The free view, or the topmost camera's at that pixel.
    [[nodiscard]] View viewAt(QPointF pixel);
    [[nodiscard]] std::optional<Gizmo> gizmo(); ///< None if there is nothing to change with it.
    [[nodiscard]] QRectF gameScreen() const;    ///< The part that the game's cameras share.

signals:
    void cameraChanged();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

    // These are in viewport_input.cpp.

    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

    // These are in viewport_drops.cpp.

    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragMoveEvent(QDragMoveEvent* event) override;
    void dragLeaveEvent(QDragLeaveEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    /// A button that is down.
    struct Press {
        Qt::MouseButton button = Qt::NoButton;
        QPointF start;
        QPointF last;
        bool moved = false;
        bool onGizmo = false;
        std::unique_ptr<Drag> drag; ///< May be null.
        QRect onScreen;             ///< Where the viewport was.
    };

    /// What a drop at the pointer would do.
    struct DropMark {
        QPointF pixel;
        QString text;
        bool allowed = true;
    };

    void connectSignals();
    void invalidate();
    void cameraMoved();
    void layOutOverlays();
    void draw();
    [[nodiscard]] bool isRunning() const;
    [[nodiscard]] bool isThroughCameras(); ///< The game's cameras are wanted, and there are any.
    [[nodiscard]] View freeView();
    /// A banner may come up in the middle of a gizmo's drag, and the scene must stay under the pointer.
    [[nodiscard]] QRect freeViewArea() const;
    [[nodiscard]] const std::optional<Pivot>& pivot();
    [[nodiscard]] QStringList notices();
    [[nodiscard]] QString emptyMessage(); ///< Why there is nothing to see; empty if there is something.

    // These are in viewport_camera.cpp.

    void connectCamera();
    void showScope();
    void followSceneOfRun();
    void showAnotherRun();
    void showChanges();
    void followTrace();

    [[nodiscard]] std::unique_ptr<Drag> startDrag(const QMouseEvent& event);
    void moveDrag(Qt::KeyboardModifiers modifiers);
    void endPress();
    void click(const QMouseEvent& event);
    [[nodiscard]] ObjectId objectAt(QPointF pixel);
    bool handleKey(QKeyEvent& event);
    [[nodiscard]] Vec3 dropPointAt(QPointF pixel);
    void paintDropMark(QPainter& painter) const;

    const ViewportContext context_;
    RenderSceneSource source_;
    GameInput gameInput_;
    ViewOptions options_;
    FreeCamera camera_;
    std::optional<FreeCamera> sceneCamera_; ///< Kept while a prefab is being edited.
    std::string runScene_; ///< The path of the scene that a run has changed to. Empty for the one that it began in.
    std::map<std::string, FreeCamera> runCameras_; ///< For the run's other scenes, by the same name.
    bool shownFlat_ = false;
    bool needsFraming_ = true;

    /// What the free view of a trace was framed for. Anything else needs another framing.
    struct Framing {
        bool flat = false;
        bool hasCamera = false;
        bool isEmpty = true;

        bool operator==(const Framing&) const = default;
    };
    std::optional<Framing> framing_;
    std::optional<FreeCamera> cameraBeforeTrace_;
    bool following_ = false;
    QTimer rest_; ///< Runs after a drawing of a live game, which stands still while the window is busy.
    bool changedInRest_ = false;

    Result<std::unique_ptr<Renderer>> renderer_;
    QImage image_;
    QString drawingError_;
    QStringList notices_;
    bool stale_ = true;
    bool drawnAliased_ = false;

    std::optional<Pivot> pivot_;
    bool pivotKnown_ = false;
    std::optional<Handle> hovered_;
    Press press_;
    std::optional<Dragged> dragged_;
    std::optional<DropMark> dropMark_;

    AxisWidget* axes_;
    LegendStrip* legend_;
    CameraPreview* preview_;
    QLabel* emptyMessage_;
    QLabel* hint_; ///< How to move the camera, until the user has.
    bool navigated_ = false;
};

} // namespace fw::gfx
