// Where the free camera stands: for each scene and prefab, and as it keeps up with a traced game.

#include "editor/model/document/per_tab.h"
#include "editor/model/scripts/running_script.h"
#include "editor/panels/viewport/transform_gesture.h"
#include "editor/panels/viewport/viewport.h"

namespace fw::gfx {
namespace {

struct KeptCamera {
    FreeCamera camera{};
    std::optional<FreeCamera> sceneCamera{};
    bool sceneIsFlat = false;
    bool needsFraming = true;
};

} // namespace

void Viewport::connectCamera() {
    const SceneDocument& document = context_.document;
    keepPerTab<KeptCamera>(
        document, *this,
        [this] {
            return KeptCamera{camera_, sceneCamera_, shownFlat_, needsFraming_};
        },
        [this](const std::optional<KeptCamera>& kept) {
            const KeptCamera now = kept.value_or(KeptCamera());
            camera_ = now.camera;
            sceneCamera_ = now.sceneCamera;
            needsFraming_ = now.needsFraming;
            if (!kept || now.sceneIsFlat != shownFlat_) {
                camera_.setFlat(shownFlat_);
            }
            runCameras_.clear();
            cameraMoved();
        });
    connect(&document, &SceneDocument::scopeChanged, this, &Viewport::showScope);
    connect(&document, &SceneDocument::changed, this, [this] {
        const bool flat = context_.document.settings().flat;
        if (std::exchange(shownFlat_, flat) != flat) {
            camera_.setFlat(flat);
            cameraMoved();
        }
    });
    connect(&context_.session, &PlaySession::momentChanged, this, &Viewport::followSceneOfRun);
}

void Viewport::showScope() {
    if (context_.document.scope() != context_.document.homeScope()) {
        sceneCamera_ = sceneCamera_.value_or(camera_);
        camera_.setFlat(shownFlat_);
        needsFraming_ = true;
    } else if (sceneCamera_) {
        camera_ = *sceneCamera_;
        sceneCamera_.reset();
        needsFraming_ = false;
    }
    cameraMoved();
}

void Viewport::followSceneOfRun() {
    const Scene* later = laterSceneOf(context_.session);
    std::string path = later != nullptr ? later->pathInProject : std::string();
    if (path == runScene_) {
        return;
    }
    if (!needsFraming_) {
        runCameras_[runScene_] = camera_;
    }
    runScene_ = std::move(path);
    const auto known = runCameras_.find(runScene_);
    needsFraming_ = known == runCameras_.end();
    if (needsFraming_) {
        camera_.setFlat(later != nullptr ? later->settings.flat : shownFlat_);
    } else {
        camera_ = known->second;
    }
    cameraMoved();
}

void Viewport::changeCamera(const std::function<void(FreeCamera&)>& change) {
    static_cast<void>(freeView()); // Otherwise a pending `frameAll` would undo the change.
    needsFraming_ = false;
    following_ = false;
    change(camera_);
    cameraMoved();
}

void Viewport::frameSelection() {
    const RenderScene& shown = renderScene();
    std::vector<RenderableIndex> renderables = shown.subtrees(context_.selection.ids());
    if (renderables.empty()) {
        shown.forEach([&](RenderableIndex index, const Renderable& /*renderable*/) { renderables.push_back(index); });
    }
    Extent extent = extentOf(shown, renderables);
    if (!extent.empty() && !context_.selection.empty()) {
        // Its surroundings stay in view.
        extent = {extent.min - extent.radius() * 0.35F, extent.max + extent.radius() * 0.35F};
    }
    changeCamera([&](FreeCamera& camera) { camera.frame(extent, rect()); });
}

View Viewport::freeView() {
    const RenderScene& shown = renderScene();
    if (shown.traced) {
        followTrace();
    } else if (needsFraming_) {
        // A run enters a scene before it makes the objects.
        needsFraming_ = !runScene_.empty() && context_.session.isActive() && !context_.session.moment()->atFrameEnd() &&
                        !isRunning();
        camera_.frameAll(shown, rect());
    }
    return camera_.view(freeViewArea(), shown.extent());
}

QRect Viewport::freeViewArea() const {
    return press_.onGizmo ? press_.onScreen.translated(-mapToGlobal(QPoint())) : rect();
}

void Viewport::alignSelectionToView() {
    static_cast<void>(freeView());
    if (!context_.document.inGesture()) {
        context_.notices.report(alignSelectionWith(context_, camera_));
    }
}

void Viewport::alignViewToSelection() {
    if (const RenderableIndex index = renderScene().find(context_.selection.current()); index != noRenderable) {
        changeCamera([&](FreeCamera& camera) { camera.alignWith(renderScene()[index]); });
    }
}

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
