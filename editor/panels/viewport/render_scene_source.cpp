#include "editor/panels/viewport/render_scene_source.h"

#include "editor/model/session/play_session.h"
#include "render/draw_moment.h"

namespace fw::gfx {

RenderSceneSource::RenderSceneSource(const SceneDocument& document, const PlaySession& session)
    : document_(document), session_(session) {
    reload();
    connect(&document, &SceneDocument::changed, this, [this](const DocumentChange& change) {
        edited_->note(change);
        if (!session_.isActive()) {
            emit changed();
        }
    });
    connect(&document, &SceneDocument::replaced, this, &RenderSceneSource::reload);
    connect(&session, &PlaySession::aboutToStart, this, &RenderSceneSource::checkFiles);
    connect(&session, &PlaySession::historyReplaced, this, [this] { run_.reset(); });
    connect(&session, &PlaySession::momentChanged, this, &RenderSceneSource::changed);
}

const RenderScene& RenderSceneSource::current() {
    if (shapes_->folder() != SceneFolder(document_.header())) {
        reload();
    }
    const Moment* moment = session_.moment();
    if (moment == nullptr) {
        return edited_->current();
    }
    if (!run_) {
        const RunSetup* setup = session_.canAct() ? &session_.player()->setup() : nullptr;
        runShapes_ = setup == nullptr ? shapesWithin(session_.gameFolder())
                     : !setup->sealed && SceneFolder(setup->scene) == shapes_->folder() ? shapes_
                                                                                        : shapesFor(*setup);
        run_.emplace(moment->history(), document_.registry(), runShapes_, setup == nullptr);
    }
    return run_->follow(*moment);
}

std::vector<Diagnostic> RenderSceneSource::warnings() const {
    return (run_ ? runShapes_ : shapes_)->warnings();
}

void RenderSceneSource::checkFiles() {
    if (shapes_->isStale()) {
        reload();
        emit changed();
    }
}

void RenderSceneSource::reload() {
    shapes_ = std::make_shared<Shapes>(SceneFolder(document_.header()));
    edited_.emplace(document_, shapes_);
    run_.reset();
}

} // namespace fw::gfx
