#include "editor/model/navigation/id_following.h"

#include "core/scene/script_data.h"
#include "editor/model/document/changed_ids.h"
#include "editor/model/document/folding.h"
#include "editor/model/document/visibility.h"
#include "editor/model/scripts/script_source.h"
#include "editor/model/session/pins.h"
#include "editor/model/session/play_session.h"

namespace fw {
namespace {

void refold(Folding& folding, const std::string& scope, const ChangedIds& ids) {
    std::unordered_set<ObjectId> folded;
    for (const ObjectId& id : folding.folded()) {
        // A folded id may be the open prefab's, or the scene's.
        const ObjectId own = ids.inScope(scope, id);
        folded.insert(own != id ? own : ids.inRun(id));
    }
    if (folded != folding.folded()) {
        folding.replace(std::move(folded));
    }
}

void moveLineBreakpoints(const SceneDocument& document, PlaySession& session, const ChangedIds& ids) {
    std::vector<Breakpoint> breakpoints = session.breakpoints();
    for (Breakpoint& breakpoint : breakpoints) {
        auto* line = std::get_if<breakOn::Line>(&breakpoint.on);
        auto script = line != nullptr ? InlineScript::fromName(line->file) : std::nullopt;
        if (script && !isOfAnotherScene(document, *script)) {
            script->object = ids.inScope(script->prefab, script->object);
            line->file = script->name();
        }
    }
    if (breakpoints != session.breakpoints()) {
        session.setBreakpoints(std::move(breakpoints));
    }
}

/// A run keeps the ids that it began with, so pins and the objects of breakpoints change only once it is over.
class RunIdFollower final : public QObject {
public:
    RunIdFollower(PlaySession& session, Pins& pins) : QObject(&pins), session_(session), pins_(pins) {
        connect(&session, &PlaySession::aboutToStart, this, &RunIdFollower::apply);
        connect(&session, &PlaySession::modeChanged, this, &RunIdFollower::applyUnlessRunning);
    }

    void follow(const ChangedIds& ids) {
        const auto note = [&](const ObjectId& id) { newIds_.try_emplace(id, id); };
        for (const Breakpoint& breakpoint : session_.breakpoints()) {
            if (breakpoint.scope == Breakpoint::Scope::Object) {
                note(breakpoint.target);
            }
        }
        std::ranges::for_each(pins_.all(), [&](const Pin& pin) { note(pin.track.value().object); });
        for (auto& entry : newIds_) {
            entry.second = ids.inRun(entry.second);
        }
        applyUnlessRunning();
    }

private:
    void applyUnlessRunning() {
        if (!session_.isActive()) {
            apply();
        }
    }

    void apply() {
        if (newIds_.empty()) {
            return;
        }
        const NewIds newIds = std::exchange(newIds_, {});
        const auto after = [&](const ObjectId& id) { return idAfter(newIds, id); };
        std::vector<Breakpoint> breakpoints = session_.breakpoints();
        for (Breakpoint& breakpoint : breakpoints) {
            if (breakpoint.scope == Breakpoint::Scope::Object) {
                breakpoint.target = after(breakpoint.target);
            }
        }
        session_.setBreakpoints(std::move(breakpoints));
        pins_.changeIds(after);
    }

    PlaySession& session_;
    Pins& pins_;
    NewIds newIds_;
};

} // namespace

void followIdChanges(const SceneDocument& document, Folding& folding, Visibility& visibility, PlaySession& session,
                     Pins& pins) {
    auto* inRuns = new RunIdFollower(session, pins);
    QObject::connect(&document, &SceneDocument::idChanged, inRuns, [&, inRuns](const IdChange& change) {
        const ChangedIds ids(document, change);
        refold(folding, change.scope, ids);
        visibility.follow(ids);
        moveLineBreakpoints(document, session, ids);
        inRuns->follow(ids);
    });
}

} // namespace fw
