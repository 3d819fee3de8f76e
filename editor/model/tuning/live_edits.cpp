#include "editor/model/tuning/live_edits.h"

#include "core/base/text.h"
#include "editor/model/session/play_session.h"
#include "editor/model/tuning/tuning.h"

#include <algorithm>
#include <set>

namespace fw {
namespace {

/// An id can be used again by a later scene.
Serial objectInFrame(const History& history, const ObjectId& id, FrameNumber frame) {
    Serial serial = history.find(id);
    for (const ObjectInfo* info = &history.info(serial);
         info->predecessor != noObject && !info->lifetime.empty() && info->lifetime.front().from.frame > frame;
         info = &history.info(serial)) {
        serial = info->predecessor;
    }
    return serial;
}

std::span<const RecordedInput> entriesOfFrames(const Recording& recording, FrameNumber first, FrameNumber last) {
    const auto begin = std::ranges::lower_bound(recording, first, {}, &RecordedInput::frame);
    return {begin, std::ranges::upper_bound(begin, recording.end(), last, {}, &RecordedInput::frame)};
}

bool setsValueOf(const RecordedInput& entry, const LiveEdit& edit) {
    const auto values = valuesSetBy(entry.input);
    return std::ranges::find(values, std::pair(edit.address, edit.value)) != values.end();
}

} // namespace

std::string LiveEdit::text() const {
    return valuePathText(address.path) + " of " + objectName;
}

LiveEdits::LiveEdits(SceneTabs& tabs, PlaySession& session) : tabs_(tabs), session_(session) {
    connect(&session, &PlaySession::historyReplaced, this, &LiveEdits::forgetBranchedFrames);
    connect(&session, &PlaySession::momentChanged, this, &LiveEdits::follow);
    connect(&tabs, &SceneTabs::edited, this, &LiveEdits::changed); // It may have undone a kept one.
    session.setReplayFilter([this](const RecordedInput& entry) { return !isKept(entry); });
}

std::vector<LiveEdit> LiveEdits::unkept() const {
    std::vector<LiveEdit> edits;
    std::set<std::tuple<std::string, ObjectId, ComponentKey, ValuePath>> seen;
    for (const auto* list : {&waiting_, &recorded_}) {
        for (auto edit = list->rbegin(); edit != list->rend(); ++edit) {
            if (seen.emplace(edit->scene, edit->address.object, edit->component, edit->address.path).second &&
                !isKept(*edit)) {
                edits.push_back(*edit);
            }
        }
    }
    std::ranges::reverse(edits);
    return edits;
}

SceneDocument* LiveEdits::documentOf(const LiveEdit& edit) const {
    SceneDocument* first = edit.scene == firstScene_ ? tabs_.find(firstTab_) : nullptr;
    return first != nullptr ? first : tabs_.find(fileOf(edit));
}

std::filesystem::path LiveEdits::fileOf(const LiveEdit& edit) const {
    return folder_.projectFolder() / pathFromUtf8(edit.scene);
}

void LiveEdits::markKept(const LiveEdit& edit, std::function<bool()> holds) {
    kept_.push_back({edit, std::move(holds)});
    emit changed();
}

bool LiveEdits::isKept(const LiveEdit& edit) const {
    return std::ranges::any_of(kept_, [&](const Kept& kept) {
        const LiveEdit& last = kept.edit;
        return last.scene == edit.scene && last.address == edit.address &&
               (edit.frame < last.frame || (edit.frame == last.frame && edit.value == last.value)) && kept.holds();
    });
}

bool LiveEdits::isKept(const RecordedInput& entry) const {
    if (kept_.empty() || valuesSetBy(entry.input).size() != 1) {
        return false;
    }
    return std::any_of(std::ranges::lower_bound(recorded_, entry.frame, {}, &LiveEdit::frame),
                       std::ranges::upper_bound(recorded_, entry.frame, {}, &LiveEdit::frame),
                       [&](const LiveEdit& edit) { return setsValueOf(entry, edit) && isKept(edit); });
}

void LiveEdits::forgetBranchedFrames() {
    if (!session_.isActive()) {
        run_ = {};
        return;
    }
    const Player& player = *session_.player();
    if (const auto run = std::pair(&player, player.sceneNumber()); std::exchange(run_, run) != run) {
        recorded_.clear();
        waiting_.clear();
        kept_.clear();
        followedFrame_ = 0;
        firstTab_ = tabs_.front().tab();
        firstScene_ = session_.canAct() ? player.setup().scene.pathInProject : std::string();
        folder_ = session_.canAct() ? SceneFolder(player.setup().scene) : SceneFolder();
    } else if (session_.canAct()) {
        followedFrame_ = std::min(followedFrame_, player.lastFrame());
        std::erase_if(recorded_, [&](const LiveEdit& edit) {
            return std::ranges::none_of(entriesOfFrames(player.setup().recording, edit.frame, edit.frame),
                                        [&](const RecordedInput& entry) { return setsValueOf(entry, edit); });
        });
    }
    emit changed();
}

void LiveEdits::follow() {
    if (!session_.canAct()) {
        return;
    }
    const std::size_t before = recorded_.size();
    const FrameNumber last = session_.history()->lastFrame();
    for (const RecordedInput& entry : entriesOfFrames(session_.player()->setup().recording, followedFrame_ + 1, last)) {
        addEdits(entry, recorded_);
    }
    followedFrame_ = std::max(followedFrame_, last);

    const bool wereWaiting = !std::exchange(waiting_, {}).empty();
    for (const Input& input : session_.queued()) {
        addEdits({session_.moment()->position().frame + 1, input}, waiting_);
    }
    if (wereWaiting || !waiting_.empty() || recorded_.size() != before) {
        emit changed();
    }
}

void LiveEdits::addEdits(const RecordedInput& entry, std::vector<LiveEdit>& edits) const {
    const History& history = *session_.history();
    for (auto& [address, value] : valuesSetBy(entry.input)) {
        // It is made in `between`, which comes before that frame's change of scene.
        const Serial serial = objectInFrame(history, address.object, entry.frame - 1);
        const ObjectInfo& info = history.info(serial);
        const bool ofComponent = address.kind != ValueAddress::Kind::Transform;
        if (info.origin != nullptr && (!ofComponent || address.component < info.origin->components.size())) {
            const ComponentKey component =
                ofComponent ? ComponentKey::of(*info.origin, address.component) : ComponentKey();
            edits.push_back({entry.frame, std::move(address), std::move(value), std::string(info.scenePath()),
                             info.name, component, history.present().object(serial).parent != info.firstParent});
        }
    }
}

} // namespace fw
