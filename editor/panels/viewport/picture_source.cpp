#include "editor/panels/viewport/picture_source.h"

#include "editor/model/session/play_session.h"
#include "editor/shell/workspace.h"
#include "render/draw_moment.h"

namespace fw::gfx {

PictureSource::PictureSource(Workspace& workspace) : workspace_(workspace) {
    startAfresh();
    connect(&workspace.document(), &SceneDocument::changed, this, [this](const DocumentChange& change) {
        document_->note(change);
        if (!workspace_.session().isActive()) {
            emit changed();
        }
    });
    connect(&workspace.document(), &SceneDocument::replaced, this, &PictureSource::startAfresh);
    connect(&workspace.session(), &PlaySession::aboutToStart, this, &PictureSource::checkFiles);
    connect(&workspace.session(), &PlaySession::historyReplaced, this, [this] { run_.reset(); });
    connect(&workspace.session(), &PlaySession::momentChanged, this, &PictureSource::changed);
}

const Picture& PictureSource::current() {
    if (shapes_->folder() != SceneFolder(workspace_.document().header())) {
        startAfresh();
    }
    const Moment* moment = workspace_.session().moment();
    if (moment == nullptr) {
        return document_->current();
    }
    if (!moment->history().scene()) {
        return nothing_;
    }
    if (!run_) {
        const RunSetup& setup = workspace_.session().player()->setup();
        runShapes_ = !setup.sealed && SceneFolder(setup.scene) == shapes_->folder() ? shapes_ : shapesFor(setup);
        run_.emplace(moment->history(), runShapes_);
    }
    return run_->follow(*moment);
}

std::vector<Diagnostic> PictureSource::warnings() const {
    return (run_ ? runShapes_ : shapes_)->warnings();
}

void PictureSource::checkFiles() {
    if (shapes_->isStale()) {
        startAfresh();
        emit changed();
    }
}

void PictureSource::startAfresh() {
    shapes_ = std::make_shared<Shapes>(SceneFolder(workspace_.document().header()));
    document_.emplace(workspace_.document(), workspace_.registry(), shapes_);
    run_.reset();
}

} // namespace fw::gfx
