// How the viewport keeps up with a traced game.

#include "editor/panels/viewport/viewport.h"

namespace fw::gfx {

void Viewport::showAnotherRun() {
    following_ = context_.session.isTrace();
    framing_.reset();
    if (following_) {
        cameraBeforeTrace_ = cameraBeforeTrace_.value_or(camera_);
    } else if (cameraBeforeTrace_) {
        camera_ = *cameraBeforeTrace_;
        cameraBeforeTrace_.reset();
    }
    cameraMoved();
}

void Viewport::showChanges() {
    changedInRest_ = rest_.isActive() && isRunning();
    if (!changedInRest_) {
        invalidate();
    }
}

void Viewport::setFollowing(bool following) {
    following_ = following;
    framing_ = following ? std::nullopt : framing_;
    cameraMoved();
}

void Viewport::followTrace() {
    const RenderScene& shown = renderScene();
    const Renderable* game = mainCameraOf(shown);
    const Framing now{shown.settings.flat, game != nullptr, shown.extent().empty()};
    if (framing_ != now && (following_ || !framing_ || framing_->flat != now.flat)) {
        framing_ = now;
        game != nullptr ? camera_.frameLike(*game, shown) : camera_.frameAll(shown, rect());
        QMetaObject::invokeMethod(this, &Viewport::layOutOverlays, Qt::QueuedConnection);
        emit cameraChanged();
    } else if (following_ && game != nullptr) {
        camera_.follow(*game);
    }
}

} // namespace fw::gfx
