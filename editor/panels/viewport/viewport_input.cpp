#include "editor/panels/viewport/drag.h"
#include "editor/panels/viewport/game_input.h"
#include "editor/panels/viewport/picking.h"
#include "editor/panels/viewport/pose_edit.h"
#include "editor/panels/viewport/viewport.h"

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
    const bool plainLeft = event->button() == Qt::LeftButton && !event->modifiers().testFlag(Qt::AltModifier);
    const auto handles = plainLeft && press_.button == Qt::NoButton ? gizmo() : std::nullopt;
    const auto handle = handles ? handles->handleAt(event->position()) : std::nullopt;
    if (throughCameras || (plainLeft && !handle)) {
        if (gameInput_.sendMouse(*event, throughCameras ? gameScreen() : rect()) && throughCameras) {
            return;
        }
    }
    if (press_.button != Qt::NoButton) {
        if (event->button() == Qt::RightButton) {
            endPress();
        }
    } else if (renderer_) {
        hovered_ = context_.document.inGesture() ? std::nullopt : handle;
        press_ = {event->button(),
                  event->position(),
                  event->position(),
                  false,
                  hovered_.has_value(),
                  throughCameras ? nullptr : startDrag(*event),
                  {mapToGlobal(QPoint()), size()}};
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
                                   needsFraming_ = false;
                                   following_ = false;
                                   cameraMoved();
                               });
    }
    if (const std::optional<Pivot>& place = pivot(); hovered_ && place) {
        return startGizmoDrag(context_, options_, {*hovered_, *place, view, pixel});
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
    press_.last = event->position() - freeViewArea().topLeft();
    press_.moved = press_.moved || (press_.last - press_.start).manhattanLength() > clickSlackPixels;
    if (press_.moved && press_.drag) {
        moveDrag(event->modifiers());
    }
}

void Viewport::moveDrag(Qt::KeyboardModifiers modifiers) {
    press_.drag->move(press_.last, modifiers);
    stale_ = stale_ || (press_.drag && !press_.drag->heldPoses().empty());
    update();
}

void Viewport::mouseReleaseEvent(QMouseEvent* event) {
    gameInput_.sendMouse(*event, isThroughCameras() ? gameScreen() : rect());
    if (event->button() != press_.button) {
        return;
    }
    const bool dragged = press_.moved || (press_.drag && press_.drag->hasActed());
    if (dragged && press_.drag) {
        std::exchange(press_.drag, {})->finish();
    } else if (press_.onGizmo) {
        gameInput_.sendClick(event->position(), rect());
    }
    endPress();
    if (!dragged) {
        click(*event);
    }
}

void Viewport::leaveEvent(QEvent* /*event*/) {
    hovered_.reset();
    update();
}

void Viewport::endPress() {
    // Cancelling a drag changes the document, whose listeners must find it already gone.
    stale_ = stale_ || drawnAliased_ || press_.onGizmo;
    std::exchange(press_, {}).drag.reset();
    update();
}

ObjectId Viewport::objectAt(QPointF pixel) {
    const View view = viewAt(pixel);
    const bool free = !isThroughCameras();
    const RenderableIndex renderable = view.area().contains(pixel)
                                           ? renderableAt(renderScene(), view, pixel,
                                                          {.icons = free && options_.shows(Overlay::Icons),
                                                           .ghosts = free,
                                                           .solidOutlines = options_.shows(Overlay::Colliders),
                                                           .hidden = !free,
                                                           .locked = !free})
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
    if (!isThroughCameras() && !press_.onGizmo) {
        const float notches = static_cast<float>(event->angleDelta().y()) / int{QWheelEvent::DefaultDeltasPerStep};
        static_cast<void>(freeView()); // Otherwise a pending framing would undo it.
        needsFraming_ = false;
        following_ = following_ && mainCameraOf(renderScene()) != nullptr;
        camera_.zoom(std::pow(0.85F, notches), event->position(), rect());
        cameraMoved();
    }
}

bool Viewport::handleKey(QKeyEvent& event) {
    const bool down = event.type() == QEvent::KeyPress;
    const bool escapes = down && event.key() == Qt::Key_Escape;
    // While nothing is selected there is no gizmo, and a paused game keeps all its keys.
    if (!press_.drag && context_.session.canAct() && !isRunning() && !context_.selection.empty() &&
        (escapes ? withdrawPoses(context_) : gameInput_.takeTap(event))) {
        return true;
    }
    if (!press_.drag || (isRunning() && press_.button == Qt::LeftButton && !(escapes && press_.onGizmo))) {
        return gameInput_.sendKey(event);
    }
    if (!down) {
        gameInput_.sendKey(event); // It may have gone down before the drag began.
    }
    if (event.key() == Qt::Key_Escape) {
        endPress();
    } else if (event.key() == Qt::Key_Control && press_.moved) {
        moveDrag(down ? Qt::ControlModifier : Qt::NoModifier);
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

} // namespace fw::gfx
