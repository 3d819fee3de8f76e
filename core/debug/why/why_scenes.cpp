#include "core/base/text.h"
#include "core/debug/why/explainer.h"

#include <algorithm>

namespace fw {
namespace {

std::string sceneText(std::string_view path) {
    return path.empty() || path.ends_with('/') ? "the scene" : "the scene " + std::string(path);
}

} // namespace

void Explainer::explainSceneChanges() {
    if (!state_.alive() || state_.status.marked) {
        return;
    }
    if (const EnteredScene* entered = history_.sceneAt(moment_.position());
        entered != nullptr && entered->request && info_.createdAt < entered->record) {
        explainSurvival(*entered);
    }
    if (const PendingRequest* change = comingSceneChange()) {
        const Serial root = persistentRoot();
        const Words fate = root == noObject  ? Words(" will be destroyed")
                           : root == object_ ? Words(" is persistent, and will stay")
                                             : " will stay with its persistent ancestor " + name(root);
        say(Topic::Request, When::ofDue(change->due),
            self_ + fate + " as the scene changes " + whenDue(change->request, change->due) + ". " +
                askedInFull(change->seq) + ".");
    }
}

const PendingRequest* Explainer::comingSceneChange() const {
    const auto found = std::ranges::find_if(pending_, [this](const PendingRequest& it) {
        return it.request.request == RequestRole::LoadScene && (it.due.frame > frame_ || !startOf(it.due.phase));
    });
    return found != pending_.end() ? &*found : nullptr;
}

void Explainer::explainSurvival(const EnteredScene& entered) {
    const Serial root = persistentRoot();
    const Words reason = root == object_    ? Words("it is persistent")
                         : root != noObject ? "its ancestor " + name(root) + " is persistent"
                                            : Words("it was persistent, or stood below an object that was");
    const bool keptItsId = std::ranges::count(entered.scene->objects, info_.id, &SceneObject::id) > 0;
    summarize(self_ + " outlasted the change to " + sceneText(entered.scene->pathInProject) + " in " +
              link(frameText(entered.from.frame), entered.record) + ": " + reason + ". " +
              askedInFull(entered.request->seq) + "." +
              (keptItsId ? " That scene's own " + inQuotes(info_.id) + " was not created" +
                               ruleText(": ", LifecycleRule::SurvivorKeepsId) + "."
                         : ""));
}

Serial Explainer::persistentRoot() const {
    Serial root = object_;
    while (moment_.object(root).parent != noObject) {
        root = moment_.object(root).parent;
    }
    const auto& origin = history_.info(root).origin;
    return origin && origin->persistent ? root : noObject;
}

Words Explainer::whyLeftBehind(Serial object, Seq request) const {
    const auto& origin = history_.info(object).origin;
    const Serial parent = moment_.object(object).parent;
    const bool wasCreated = moment_.object(object).status.life != Life::Dropped;
    const Words words = " " + askedInFull(request) +
                        (wasCreated ? ruleText(", and ", LifecycleRule::SceneChangeDestroys)
                                    : ", which ends the old scene's waiting spawns") +
                        ".";
    return wasCreated && origin && origin->persistent && parent != noObject
               ? words + " It is persistent, but that counts only at the top level, and it stood under " +
                     name(parent) + "."
               : words;
}

Words Explainer::whoLoaded() const {
    return info_.sceneRequest == noSeq
               ? Words()
               : " It came with " + sceneText(info_.scenePath()) + ". " + askedInFull(info_.sceneRequest) + ".";
}

std::optional<Words> Explainer::whyOtherScene(Seq request) const {
    for (const KeptNote& kept : log_.notes) {
        const auto* ended = std::get_if<note::RequestEnded>(&kept.what);
        if (ended != nullptr && kept.at <= now_ && ended->request == request &&
            ended->outcome == RequestOutcome::Overridden) {
            return ", but that was overridden" + ruleText(", since ", LifecycleRule::LastSceneWins) + ". " +
                   askedInFull(ended->by) + ".";
        }
    }
    return std::nullopt;
}

} // namespace fw
