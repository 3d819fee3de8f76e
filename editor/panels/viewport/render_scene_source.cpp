#include "editor/panels/viewport/render_scene_source.h"

#include "editor/model/document/visibility.h"
#include "editor/model/session/play_session.h"
#include "render/draw_moment.h"

namespace fw::gfx {

RenderSceneSource::RenderSceneSource(const SceneDocument& document, const PlaySession& session,
                                     const Visibility& visibility)
    : document_(document), session_(session), visibility_(visibility) {
    reload();
    connect(&document, &SceneDocument::changed, this, [this](const DocumentChange& change) {
        edited_->note(change);
        if (change.structure) {
            readVisibility();
        }
        if (!session_.isActive()) {
            emit changed();
        }
    });
    connect(&visibility, &Visibility::changed, this, [this] {
        readVisibility();
        emit changed();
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
    readVisibility();
    run_.reset();
}

void RenderSceneSource::readVisibility() {
    edited_->setFlagged(visibility_.idsWith(document_, Visibility::Flag::Hidden),
                        visibility_.idsWith(document_, Visibility::Flag::Locked));
}

} // namespace fw::gfx
