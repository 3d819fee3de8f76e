#include "editor/panels/bugs/finding_opener.h"

#include "core/scene/script_data.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/document/scopes.h"
#include "editor/model/scripts/script_source.h"

namespace fw {

FindingOpener::FindingOpener(const BugsContext& context) : context_(context) {
    // It is emitted whenever the session takes another run, or none.
    connect(&context.session, &PlaySession::caveatChanged, this, [this] { run_.reset(); });
    // Queued, so that the other panels have followed the run first.
    connect(&context.session, &PlaySession::modeChanged, this, &FindingOpener::arrive, Qt::QueuedConnection);
}

void FindingOpener::goTo(const RunMoment& moment, const QString& dock) {
    PlaySession& session = context_.session;
    context_.document.setScope({});
    if (isShowing(moment.run)) {
        session.seek(moment.position);
    } else {
        const Player* before = session.player();
        session.open(*moment.run, moment.position, toQString(moment.caveat), originalOf(moment));
        if (session.player() == before) {
            return; // The session has said why it could not start.
        }
        run_ = moment.run;
    }
    if (!moment.object.empty()) {
        context_.selection.select(moment.object);
    }
    dockOnArrival_ = dock;
    context_.docks.show(dock);
    arrive();
}

void FindingOpener::goTo(const Finding& finding) {
    const ObjectId first = finding.objects.empty() ? ObjectId() : finding.objects.front();
    if (finding.moment && finding.run) {
        goTo({finding.run, *finding.moment, finding.caveat, first}, bugsDockName);
    } else if (context_.session.isTrace()) {
        goToTraced(finding, first);
    } else if (!first.empty()) {
        showObject(finding, first);
    }
}

void FindingOpener::goToTraced(const Finding& finding, const ObjectId& object) {
    if (finding.moment && context_.session.history()->keeps(finding.moment->frame)) {
        context_.session.seek(*finding.moment);
    } else {
        emit context_.navigator.noticed(tr("The frame of this finding is no longer kept."));
    }
    if (!object.empty()) {
        context_.selection.select(object);
    }
    if (!finding.sources.empty()) {
        context_.navigator.revealSource(finding.sources.front(), object);
    }
    context_.docks.show(bugsDockName);
}

void FindingOpener::showObject(const Finding& finding, const ObjectId& id) {
    const bool hasMoment = finding.moment && finding.run;
    const Moment* now = context_.session.moment();
    // Outside the finding's own scene, its id may mean another object.
    const bool inItsScene = now == nullptr || !hasMoment ||
                            now->history().sceneAt(now->position()) == now->history().sceneAt(*finding.moment);
    if (context_.session.isTrace() || (hasMoment && isShowing(finding.run) && inItsScene)) {
        context_.selection.select(id);
    } else if (hasMoment && (!prefabOfSpawnedId(id).empty() || finding.elsewhere.contains(id) || !inItsScene)) {
        // The document does not have it, or the window shows another scene.
        goTo({finding.run, *finding.moment, finding.caveat, id}, bugsDockName);
    } else if (const PropertyPlace place = authoredPlaceOf(context_.document, id);
               objectIn(context_.document, place.prefab, place.object)) {
        context_.navigator.revealProperty(place);
    }
}

void FindingOpener::showSource(const Finding& finding, const Source& source, const ObjectId& owner) {
    // Only the run has the text of a script that another scene holds.
    if (const auto script = InlineScript::fromName(source.file); script && !script->scene.empty() && finding.run) {
        sourceOnArrival_ = source;
        goTo(finding);
    } else {
        context_.navigator.revealSource(source, owner);
    }
}

void FindingOpener::setSearched(std::shared_ptr<const RunSetup> searched) {
    searched_ = std::move(searched);
    run_.reset();
    dockOnArrival_.clear();
}

bool FindingOpener::isShowing(const std::shared_ptr<const RunSetup>& run) const {
    const PlaySession& session = context_.session;
    return run == run_ && session.canAct() && session.queued().empty() &&
           session.player()->setup().recording == run->recording;
}

std::optional<PlaySession::LastRun> FindingOpener::originalOf(const RunMoment& moment) const {
    const RunSetup& run = *moment.run;
    if (!searched_ || (run.scene.settings.frameRate == searched_->scene.settings.frameRate &&
                       run.recording == searched_->recording)) {
        return std::nullopt;
    }
    // Both runs last about the same time.
    const FrameNumber frame = moment.position.frame * searched_->lastFrame / std::max<FrameNumber>(run.lastFrame, 1);
    return PlaySession::LastRun{searched_->recording, searched_->lastFrame, {frame, 0, 0}};
}

void FindingOpener::arrive() {
    if (!dockOnArrival_.isEmpty() && context_.session.mode() != PlaySession::Mode::Replaying) {
        context_.docks.show(std::exchange(dockOnArrival_, {}));
        if (const auto source = std::exchange(sourceOnArrival_, std::nullopt)) {
            context_.navigator.revealSource(*source, {});
        }
    }
}

} // namespace fw
