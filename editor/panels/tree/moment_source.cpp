#include "editor/panels/tree/moment_source.h"

#include "editor/model/base/qt_text.h"
#include "editor/model/session/run_text.h"
#include "editor/widgets/record_look.h"

#include <algorithm>
#include <list>
#include <unordered_set>

namespace fw {
namespace {

bool isCulled(const Moment& moment, Serial serial) {
    return std::ranges::any_of(moment.passes(),
                               [&](const PassState& pass) { return std::ranges::binary_search(pass.culled, serial); });
}

} // namespace

/// The entries that are not among the moment's links.
struct MomentSource::Extras {
    std::unordered_map<Serial, std::list<TreeEntry>> before; ///< By their next sibling that is alive.
    std::unordered_map<Serial, std::list<TreeEntry>> last;   ///< By their parent.
};

bool MomentSource::update() {
    const MomentDelta delta = moment().changesSince(revision_);
    revision_ = moment().revision();
    const auto oldDeleted = std::exchange(deleted_, {});
    const auto oldSpawns = std::exchange(queuedSpawns_, {});
    transitions_.clear();
    nextCall_.reset();
    // In real time these would only flicker.
    if (session_.mode() != PlaySession::Mode::Playing && session_.mode() != PlaySession::Mode::Replaying) {
        const StepChanges& step = moment().lastStep();
        deleted_ = step.deleted;
        for (const TransitionRecord& record : step.transitions) {
            const bool arrives = record.transition == TransitionRole::Created ||
                                 (record.transition == TransitionRole::Enabled && record.cause == noSeq);
            if (!arrives || moment().info(record.object).spawnRequest != noSeq || moment().position().frame > 0) {
                transitions_.resize(std::max<std::size_t>(transitions_.size(), record.object + 1));
                transitions_[record.object] = record.transition;
            }
        }
        if (const auto next = moment().nextCall(); next && std::holds_alternative<CallRecord>(next->what)) {
            nextCall_ = std::get<CallRecord>(next->what);
            nextCallName_ = toQString(moment().history().callName(*next));
        }
    }
    readQueue();
    return delta.everything || !delta.placed.empty() || deleted_ != oldDeleted || queuedSpawns_ != oldSpawns;
}

void MomentSource::readQueue() {
    queuedRequests_.clear();
    int index = -1;
    for (const Input& input : session_.queued()) {
        ++index;
        const auto* action = std::get_if<Action>(&input);
        if (action == nullptr) {
            continue;
        }
        const Serial target = moment().find(action->target);
        const Status& status = moment().object(target).status;
        if (action->kind == ActionKind::Spawn) {
            queuedSpawns_.emplace_back(index, moment().find(action->parent));
        } else if (action->kind == ActionKind::Remove || action->kind == ActionKind::RemoveNow) {
            queuedRequests_[target].removed = true;
        } else if (action->kind == ActionKind::Enable || action->kind == ActionKind::Disable) {
            queuedRequests_[target].enabled = action->kind == ActionKind::Enable;
        } else if (action->kind == ActionKind::Toggle) {
            auto& enabled = queuedRequests_[target].enabled;
            enabled = !enabled.value_or(status.requested.value_or(status.ownFlag));
        }
    }
}

MomentSource::Extras MomentSource::placeExtras() const {
    const std::vector<Serial> pending = moment().pendingSpawns();
    std::unordered_set<Serial> extra(pending.begin(), pending.end());
    extra.insert(deleted_.begin(), deleted_.end());
    const auto shown = [&](Serial parent) {
        return moment().object(parent).alive() || extra.contains(parent) ? parent : noObject;
    };

    // Put the deleted back in the reverse of the order in which they went: each one's next sibling is there by then.
    using Siblings = std::list<TreeEntry>;
    Extras extras;
    std::unordered_map<Serial, std::pair<Siblings*, Siblings::iterator>> placed;
    for (std::size_t index = deleted_.size(); index-- > 0;) {
        const Serial serial = deleted_[index];
        const ObjectState& state = moment().object(serial);
        const ObjectState& next = moment().object(state.nextSibling);
        const auto later = next.parent == state.parent ? placed.find(state.nextSibling) : placed.end();
        if (later != placed.end()) {
            const auto [siblings, position] = later->second;
            placed[serial] = {siblings, siblings->insert(position, {.serial = serial})};
        } else {
            const bool anchored = state.nextSibling != noObject && next.alive() && next.parent == state.parent;
            Siblings& siblings = anchored ? extras.before[state.nextSibling] : extras.last[shown(state.parent)];
            placed[serial] = {&siblings, siblings.insert(siblings.end(), {.serial = serial})};
        }
    }
    for (const Serial serial : pending) {
        extras.last[shown(moment().object(serial).parent)].push_back({.serial = serial});
    }
    for (const auto& [index, parent] : queuedSpawns_) {
        extras.last[shown(parent)].push_back({.queued = index});
    }
    return extras;
}

std::vector<TreeEntry> MomentSource::entries() const {
    const Moment& now = moment();
    const Extras extras = placeExtras();
    std::vector<TreeEntry> waiting;
    const auto pushExtras = [&](const auto& table, Serial key, int depth) {
        if (const auto found = table.find(key); found != table.end()) {
            for (auto entry = found->second.rbegin(); entry != found->second.rend(); ++entry) {
                waiting.emplace_back(*entry).depth = depth;
            }
        }
    };
    const auto pushChildren = [&](Serial parent, int depth) {
        pushExtras(extras.last, parent, depth);
        for (Serial child = now.object(parent).lastChild; child != noObject;
             child = now.object(child).previousSibling) {
            waiting.push_back({.serial = child, .depth = depth});
            pushExtras(extras.before, child, depth);
        }
    };

    std::vector<TreeEntry> all;
    all.reserve(now.aliveCount() + deleted_.size());
    int order = 0;
    for (pushChildren(noObject, 0); !waiting.empty();) {
        TreeEntry& entry = all.emplace_back(waiting.back());
        waiting.pop_back();
        if (entry.serial != noObject) {
            entry.order = now.object(entry.serial).alive() ? ++order : 0;
            pushChildren(entry.serial, entry.depth + 1);
        }
    }
    return all;
}

ShownState MomentSource::stateOf(Serial serial) const {
    const Status& status = moment().object(serial).status;
    const auto asked = queuedRequests_.find(serial);
    const bool askedToFlip =
        asked != queuedRequests_.end() && asked->second.enabled.value_or(status.ownFlag) != status.ownFlag;
    return askedToFlip && status.life == Life::Alive && !status.marked ? ShownState::AboutToChange
                                                                       : shownStateAt(moment(), serial);
}

QString MomentSource::noteOn(Serial serial) const {
    const Status& status = moment().object(serial).status;
    if (nextCall_ && nextCall_->site.object == serial) {
        return nextCallName_;
    }
    if (const auto asked = queuedRequests_.find(serial); asked != queuedRequests_.end()) {
        if (asked->second.removed) {
            return QObject::tr("remove queued");
        }
        return asked->second.enabled.value_or(false) ? QObject::tr("enable queued") : QObject::tr("disable queued");
    }
    switch (stateOf(serial)) {
    case ShownState::PendingSpawn:
        return QObject::tr("pending");
    case ShownState::JustDeleted:
        return status.life == Life::Dropped
                   ? QObject::tr("cancelled")
                   : stateWord(moment().profile(), TransitionRole::Destroyed, QObject::tr("deleted"));
    case ShownState::Marked:
        return stateWord(moment().profile(), TransitionRole::Marked, QObject::tr("marked"));
    case ShownState::AboutToChange:
        return status.combined ? QObject::tr("will disable") : QObject::tr("will enable");
    default:
        break;
    }
    const auto transition = serial < transitions_.size() ? transitions_[serial] : std::nullopt;
    if (transition) {
        return transitionText(moment().profile(), *transition);
    }
    // A trace's rows have no check box to tell it.
    return session_.isTrace() && stateOf(serial) == ShownState::Disabled
               ? stateWord(moment().profile(), TransitionRole::Disabled, {})
               : QString();
}

RowLook MomentSource::rowLook(const TreeEntry& entry) const {
    if (entry.serial == noObject) {
        const auto& spawn = std::get<Action>(session_.queued()[static_cast<std::size_t>(entry.queued)]);
        return {
            .name = toQString(spawn.prefab), .note = QObject::tr("spawn queued"), .state = ShownState::PendingSpawn};
    }
    const ObjectInfo& info = moment().info(entry.serial);
    const Status& status = moment().object(entry.serial).status;
    RowLook look{.name = toQString(info.name),
                 .note = noteOn(entry.serial),
                 .object = info.origin.get(),
                 .state = stateOf(entry.serial),
                 .fromPrefab = !info.prefab.empty(),
                 .justChanged = entry.serial < transitions_.size() && transitions_[entry.serial],
                 .calledNext = nextCall_ && nextCall_->site.object == entry.serial};
    if (look.state == ShownState::Alive && isCulled(moment(), entry.serial)) {
        look.state = ShownState::Culled;
    }
    if (look.state != ShownState::JustDeleted && session_.canAct()) {
        const auto asked = queuedRequests_.find(entry.serial);
        const bool flag = status.requested.value_or(status.ownFlag);
        look.checked = asked != queuedRequests_.end() ? asked->second.enabled.value_or(flag) : flag;
    }
    return look;
}

std::vector<bool> MomentSource::search(const std::vector<TreeEntry>& entries, const TreeQuery& query) const {
    std::vector<bool> found(entries.size());
    for (std::size_t index = 0; index < entries.size(); ++index) {
        const Serial serial = entries[index].serial;
        if (serial == noObject) {
            found[index] =
                query.matches({}, rowLook(entries[index]).name.toStdString(), nullptr, Traits().set(Trait::Pending));
            continue;
        }
        const ObjectInfo& info = moment().info(serial);
        const Status& status = moment().object(serial).status;
        const ShownState state = stateOf(serial);
        Traits traits;
        traits.set(status.combined ? Trait::Enabled : Trait::Off, status.life == Life::Alive && !status.marked)
            .set(Trait::Disabled, !status.ownFlag)
            .set(Trait::Instance, !info.prefab.empty())
            .set(Trait::Pending, state == ShownState::PendingSpawn)
            .set(Trait::Marked, state == ShownState::Marked)
            .set(Trait::Changing, state == ShownState::AboutToChange)
            .set(Trait::Deleted, state == ShownState::JustDeleted);
        found[index] = query.matches(info.id, info.name, info.origin.get(), traits);
    }
    return found;
}

} // namespace fw
