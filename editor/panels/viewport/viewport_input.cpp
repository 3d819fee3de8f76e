#include "editor/panels/viewport/drag.h"
#include "editor/panels/viewport/dropping.h"
#include "editor/panels/viewport/game_input.h"
#include "editor/panels/viewport/grid.h"
#include "editor/panels/viewport/picking.h"
#include "editor/panels/viewport/viewport.h"

#include <QDropEvent>
#include <QMouseEvent>
#include <QPainter>

namespace fw::gfx {
namespace {

constexpr qreal clickSlackPixels = 4;
constexpr Qt::KeyboardModifiers addingModifiers = Qt::ShiftModifier | Qt::ControlModifier;

/// Stretches a rectangle, and hands it over on release.
class BoxDrag final : public Drag {
public:
    BoxDrag(QPointF start, QColor color, std::function<void(const QRectF&)> done)
        : box_(start, start), color_(color), done_(std::move(done)) {}

    void move(QPointF pixel, Qt::KeyboardModifiers /*modifiers*/) override { box_.setBottomRight(pixel); }
    void finish() override { done_(box_.normalized()); }

    void paint(QPainter& painter) const override {
        painter.setPen(color_);
        painter.setBrush(withAlpha(color_, 40));
        painter.drawRect(box_.normalized().translated(0.5, 0.5));
    }

private:
    QRectF box_;
    QColor color_;
    std::function<void(const QRectF&)> done_;
};

} // namespace

void Viewport::mousePressEvent(QMouseEvent* event) {
    // In the free view the other buttons move the camera, so the game gets only the left one.
    const bool throughCameras = isThroughCameras();
    if (throughCameras || (event->button() == Qt::LeftButton && !event->modifiers().testFlag(Qt::AltModifier))) {
        if (gameInput_.sendMouse(*event, throughCameras ? gameScreen() : rect()) && throughCameras) {
            return;
        }
    }
    if (press_.button != Qt::NoButton) {
        if (event->button() == Qt::RightButton) {
            endPress();
        }
    } else if (renderer_) {
        press_ = {event->button(), event->position(), event->position(), false,
                  throughCameras ? nullptr : startDrag(*event)};
    }
}

std::unique_ptr<Drag> Viewport::startDrag(const QMouseEvent& event) {
    const QPointF pixel = event.position();
    const View view = freeView();
    if (event.button() != Qt::LeftButton || event.modifiers().testFlag(Qt::AltModifier)) {
        const auto sideways = event.modifiers().testFlag(Qt::ShiftModifier) ? CameraMove::Pan : CameraMove::Orbit;
        return startCameraDrag(camera_, event.button() == Qt::RightButton ? CameraMove::Look : sideways, pixel,
                               height(), [this] {
                                   navigated_ = true;
                                   following_ = false;
                                   cameraMoved();
                               });
    }
    const auto handles = gizmo();
    hovered_ = handles ? handles->handleAt(pixel) : std::nullopt;
    if (hovered_ && pivot_ && !context_.document.inGesture()) {
        return startGizmoDrag(context_.document, context_.theme, options_, {*hovered_, *pivot_, view, pixel});
    }
    const bool adding = event.modifiers().testAnyFlags(addingModifiers);
    return std::make_unique<BoxDrag>(pixel, context_.theme.colors().accent, [this, adding](const QRectF& box) {
        std::vector<ObjectId> ids = objectsWithin(renderScene(), freeView(), box);
        if (adding) {
            context_.selection.add(ids);
        } else {
            context_.selection.set(std::move(ids));
        }
    });
}

void Viewport::mouseMoveEvent(QMouseEvent* event) {
    if (press_.button == Qt::NoButton) {
        const auto handles = gizmo();
        const auto handle = handles ? handles->handleAt(event->position()) : std::nullopt;
        if (std::exchange(hovered_, handle) != handle) {
            update();
        }
        return;
    }
    press_.last = event->position();
    press_.moved = press_.moved || (press_.last - press_.start).manhattanLength() > clickSlackPixels;
    if (press_.moved && press_.drag) {
        press_.drag->move(press_.last, event->modifiers());
        update();
    }
}

void Viewport::mouseReleaseEvent(QMouseEvent* event) {
    gameInput_.sendMouse(*event, isThroughCameras() ? gameScreen() : rect());
    if (event->button() != press_.button) {
        return;
    }
    const bool dragged = press_.moved || (press_.drag && press_.drag->hasActed());
    if (dragged && press_.drag) {
        press_.drag->finish();
    }
    endPress();
    if (!dragged) {
        click(*event);
    }
}

void Viewport::endPress() {
    // Cancelling a drag changes the document, whose listeners must find it already gone.
    std::exchange(press_, {}).drag.reset();
    stale_ = stale_ || drawnAliased_;
    update();
}

ObjectId Viewport::objectAt(QPointF pixel) {
    const View view = viewAt(pixel);
    const bool free = !isThroughCameras();
    const RenderableIndex renderable =
        view.area().contains(pixel)
            ? renderableAt(renderScene(), view, pixel,
                           {free && options_.shows(Overlay::Icons), free, options_.shows(Overlay::Colliders)})
            : noRenderable;
    return renderable == noRenderable ? ObjectId() : renderScene()[renderable].id;
}

void Viewport::click(const QMouseEvent& event) {
    Selection& selection = context_.selection;
    const ObjectId hit = objectAt(event.position());
    const ObjectId instance = wholeOf(renderScene(), hit);
    if (event.button() == Qt::RightButton) {
        if (!hit.empty() && !selection.contains(hit) && !selection.contains(instance)) {
            selection.select(instance);
        }
        context_.commands.showObjectMenu(event.globalPosition().toPoint());
    } else if (event.button() != Qt::LeftButton) {
        return;
    } else if (event.modifiers().testAnyFlags(addingModifiers)) {
        if (!hit.empty()) {
            selection.toggle(selection.contains(hit) ? hit : instance);
        }
    } else if (hit.empty()) {
        selection.clear();
    } else {
        // The first click takes a whole instance, and the next goes inside it.
        selection.select(selection.ids() == std::vector{instance} ? hit : instance);
    }
}

void Viewport::wheelEvent(QWheelEvent* event) {
    // A gizmo's drag is measured in the view that it began in.
    if (!isThroughCameras() && !context_.document.inGesture()) {
        const float notches = static_cast<float>(event->angleDelta().y()) / int{QWheelEvent::DefaultDeltasPerStep};
        static_cast<void>(freeView()); // Otherwise a pending framing would undo it.
        following_ = following_ && mainCameraOf(renderScene()) != nullptr;
        camera_.zoom(std::pow(0.85F, notches), event->position(), rect());
        cameraMoved();
    }
}

bool Viewport::handleKey(QKeyEvent& event) {
    const bool down = event.type() == QEvent::KeyPress;
    if (!press_.drag || (isRunning() && press_.button == Qt::LeftButton)) {
        return gameInput_.sendKey(event);
    }
    if (!down) {
        gameInput_.sendKey(event); // It may have gone down before the drag began.
    }
    if (event.key() == Qt::Key_Escape) {
        endPress();
    } else if (event.key() == Qt::Key_Control && press_.moved) {
        press_.drag->move(press_.last, down ? Qt::ControlModifier : Qt::NoModifier);
        update();
    } else if (!event.isAutoRepeat()) {
        press_.drag->key(physicalKeyName(event), down);
    }
    return true;
}

void Viewport::keyPressEvent(QKeyEvent* event) {
    event->setAccepted(handleKey(*event));
}

void Viewport::keyReleaseEvent(QKeyEvent* event) {
    event->setAccepted(handleKey(*event));
}

void Viewport::focusOutEvent(QFocusEvent* /*event*/) {
    endPress();
    gameInput_.releaseAll();
}

Vec3 Viewport::dropPointAt(QPointF pixel) {
    const View view = viewAt(pixel);
    Vec3 point = dropPoint(renderScene(), view, pixel, camera_.target());
    const auto step = static_cast<float>(options_.snapSteps.distance);
    for (int axis = 0; options_.snapping && axis < 3; ++axis) {
        point[axis] = axis == gridNormalAxis(view) ? point[axis] : std::round(point[axis] / step) * step;
    }
    return point;
}

void Viewport::dragEnterEvent(QDragEnterEvent* event) {
    if (isDroppable(*event->mimeData()) && !context_.session.isActive()) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void Viewport::dragMoveEvent(QDragMoveEvent* event) {
    dropMark_ = viewAt(event->position()).project(dropPointAt(event->position()));
    event->setDropAction(Qt::CopyAction);
    event->accept();
    update();
}

void Viewport::dragLeaveEvent(QDragLeaveEvent* /*event*/) {
    dropMark_.reset();
    update();
}

void Viewport::dropEvent(QDropEvent* event) {
    dragLeaveEvent(nullptr);
    const bool standing = gridNormalAxis(viewAt(event->position())) == 1;
    if (context_.notices.report(
            dropAt(*event->mimeData(), context_.document, source_, dropPointAt(event->position()), standing))) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
        setFocus();
    }
}

} // namespace fw::gfx
