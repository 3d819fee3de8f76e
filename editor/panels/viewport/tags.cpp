#include "editor/panels/viewport/tags.h"

#include "editor/model/base/qt_text.h"
#include "editor/model/document/selection.h"
#include "editor/model/session/play_session.h"
#include "editor/model/tuning/tuning.h"

#include <QCoreApplication>
#include <unordered_map>

namespace fw::gfx {
namespace {

constexpr std::size_t maxTags = 200;

class TagCollector {
    Q_DECLARE_TR_FUNCTIONS(TagCollector)

public:
    TagCollector(const Moment& moment, const RenderScene& renderScene, const Selection& selection)
        : moment_(moment), renderScene_(renderScene), selection_(selection) {}

    void addPending() {
        for (const PendingRequest& waiting : moment_.pending()) {
            if (wants(waiting.request.object)) {
                addWaiting(waiting.request);
            }
        }
    }

    void addQueued(std::span<const Input> queued) {
        for (const Input& input : queued) {
            const auto* action = std::get_if<Action>(&input);
            if (const Serial target = action != nullptr ? moment_.find(action->target) : noObject; wants(target)) {
                const auto values = valuesSetBy(input);
                const QString text = values.empty() ? tr("%1 is queued").arg(toQString(nameOf(action->kind)))
                                                    : tr("%1 will be set").arg(toQString(values[0].first.path[0]));
                add(target, noObject, text, "clock", &ThemeColors::warning, false);
            }
        }
    }

    void addLastStep() {
        std::unordered_map<Serial, TransitionRole> firstOf;
        for (const TransitionRecord& transition :
             renderScene_.traced ? std::span(moment_.lastStep().transitions) : std::span<const TransitionRecord>()) {
            firstOf.try_emplace(transition.object, transition.transition.role);
        }
        for (const TransitionRecord& transition : moment_.lastStep().transitions) {
            if (!wants(transition.object) || transition.transition == TransitionRole::Marked) {
                continue;
            }
            const auto request =
                transition.cause == noSeq ? std::nullopt : moment_.history().recordAs<RequestRecord>(transition.cause);
            // The load creates everything, and a descendant only follows the object that was named.
            const bool named =
                request ? request->object == transition.object : transition.transition != TransitionRole::Created;
            if (named && !isImplied(transition, firstOf)) {
                addDone(transition, request ? request->caller : noObject);
            }
        }
        for (const Serial serial : moment_.lastStep().deleted) {
            if (wants(serial) && moment_.object(serial).status.life == Life::Dropped) {
                add(serial, noObject, tr("never spawned"), ShownState::JustDeleted, true);
            }
        }
    }

    void addCulled() {
        for (const PassState& pass : moment_.passes()) {
            for (const Serial serial : pass.culled) {
                if (!selection_.empty() && selection_.contains(moment_.info(serial).id)) {
                    add(serial, noObject, tr("culled for %1").arg(shortName(pass.camera)), ShownState::Culled, true);
                }
            }
        }
    }

    [[nodiscard]] std::vector<Tag> take() {
        std::stable_partition(tags_.begin(), tags_.end(),
                              [this](const Tag& tag) { return selection_.contains(renderScene_[tag.renderable].id); });
        return std::move(tags_);
    }

private:
    /// Another engine reports every stage of a new object's way into the scene, and for all that is below it.
    [[nodiscard]] bool isImplied(const TransitionRecord& record,
                                 const std::unordered_map<Serial, TransitionRole>& firstOf) const {
        const auto own = firstOf.find(record.object);
        const auto parent = firstOf.find(moment_.object(record.object).parent);
        const bool isStage =
            record.transition != TransitionRole::Created && record.transition != TransitionRole::Destroyed;
        return own != firstOf.end() &&
               (moment_.position().frame == 0 || (parent != firstOf.end() && parent->second == own->second) ||
                (isStage && (own->second == TransitionRole::Created || !moment_.object(record.object).alive())));
    }

    [[nodiscard]] QString wordFor(TransitionRole role, const QString& usual) const {
        return stateWord(moment_.profile(), role, usual);
    }

    void addWaiting(const RequestRecord& request) {
        const RequestId kind = request.request;
        const Serial target = request.object;
        const Serial asker = request.caller;
        if (kind == RequestRole::Spawn) {
            add(target, asker, tr("will spawn"), ShownState::PendingSpawn, false);
        } else if (kind == RequestRole::Remove) {
            add(target, asker, tr("will be %1").arg(wordFor(TransitionRole::Destroyed, tr("deleted"))),
                ShownState::Marked, false);
        } else if (kind == RequestRole::Send) {
            add(target, asker, tr("will get “%1”").arg(toQString(request.event).left(24)), "event",
                &ThemeColors::special, false);
        } else if (request.flag()) {
            const bool on = request.flag() == true;
            const bool flips = moment_.isAboutToChange(target);
            const QString text = flips ? (on ? tr("will be enabled") : tr("will be disabled"))
                                       : (on ? tr("asked to enable") : tr("asked to disable"));
            add(target, asker, text, ShownState::AboutToChange, false);
        }
    }

    void addDone(const TransitionRecord& record, Serial asker) {
        switch (record.transition.role) {
        case TransitionRole::Created:
            return add(record.object, asker, tr("spawned"), "state-alive", &ThemeColors::success, true);
        case TransitionRole::Enabled:
            return add(record.object, asker, wordFor(TransitionRole::Enabled, tr("enabled")), ShownState::Alive, true);
        case TransitionRole::Disabled:
            return add(record.object, asker, wordFor(TransitionRole::Disabled, tr("disabled")), ShownState::Disabled,
                       true);
        case TransitionRole::Destroyed:
            return add(record.object, asker, wordFor(TransitionRole::Destroyed, tr("deleted")), ShownState::JustDeleted,
                       true);
        case TransitionRole::Reparented:
            return add(record.object, asker, tr("reparented"), "link", &ThemeColors::accent, true);
        case TransitionRole::Kept:
        case TransitionRole::Other:
            return add(record.object, asker, toQString(moment_.profile().nameOf(record.transition)), "link",
                       &ThemeColors::accent, true);
        case TransitionRole::PutBack:
        case TransitionRole::Marked:
            break; // The overlay shows the one, and the pending request the other.
        }
    }

    [[nodiscard]] bool wants(Serial serial) const {
        return serial != noObject &&
               (tags_.size() < maxTags || (tags_.size() < 2 * maxTags && selection_.contains(moment_.info(serial).id)));
    }

    [[nodiscard]] QString shortName(Serial serial) const {
        const QString name = toQString(moment_.info(serial).name).simplified();
        return name.size() > 28 ? name.left(27) + QChar(0x2026) : name;
    }

    void add(Serial target, Serial asker, const QString& text, ShownState state, bool done) {
        const StateLook look = lookOf(state);
        add(target, asker, text, look.iconName, look.color, done);
    }

    void add(Serial target, Serial asker, const QString& text, const QString& iconName, ThemeColor color, bool done) {
        const RenderableIndex renderable = renderScene_.find(moment_.info(target).id);
        const RenderableIndex from =
            asker == noObject || asker == target ? noRenderable : renderScene_.find(moment_.info(asker).id);
        if (renderable != noRenderable) {
            tags_.push_back({renderable, from, shortName(target) + ": " + text, iconName, color, done});
        }
    }

    const Moment& moment_;
    const RenderScene& renderScene_;
    const Selection& selection_;
    std::vector<Tag> tags_;
};

} // namespace

std::vector<Tag> tagsOf(const PlaySession& session, const RenderScene& renderScene, const Selection& selection) {
    if (session.moment() == nullptr) {
        return {};
    }
    TagCollector collector(*session.moment(), renderScene, selection);
    collector.addQueued(session.queued());
    collector.addLastStep();
    collector.addPending();
    collector.addCulled();
    return collector.take();
}

} // namespace fw::gfx
