#pragma once

#include "editor/model/session/play_session.h"
#include "editor/panels/tree/tree_source.h"

#include <unordered_map>

namespace fw {

/// The objects of the moment that a session shows: those alive, those pending, and those that the last step deleted.
class MomentSource final : public TreeSource {
public:
    explicit MomentSource(const PlaySession& session) : session_(session) {}

    /// Catches up with the session, and says whether the entries have changed.
    bool update();

    [[nodiscard]] std::vector<TreeEntry> entries() const override;
    [[nodiscard]] const ObjectId& idOf(const TreeEntry& entry) const override { return moment().info(entry.serial).id; }
    [[nodiscard]] TreeEntry keyOf(const ObjectId& id) const override { return {.serial = moment().find(id)}; }
    [[nodiscard]] RowLook rowLook(const TreeEntry& entry) const override;
    [[nodiscard]] std::vector<bool> search(const std::vector<TreeEntry>& entries,
                                           const TreeQuery& query) const override;

private:
    /// What the user has asked of an object for the coming frame.
    struct QueuedRequests {
        std::optional<bool> enabled;
        bool removed = false;
    };
    struct Extras;

    [[nodiscard]] const Moment& moment() const { return *session_.moment(); }
    void readQueue();
    [[nodiscard]] Extras placeExtras() const;
    [[nodiscard]] ShownState stateOf(Serial serial) const;
    [[nodiscard]] QString noteOn(Serial serial) const;

    const PlaySession& session_;
    Revision revision_ = 0;
    std::vector<Serial> deleted_;
    std::vector<std::optional<TransitionId>> transitions_; ///< The last step's, by serial.
    std::optional<CallRecord> nextCall_;
    QString nextCallName_;
    std::unordered_map<Serial, QueuedRequests> queuedRequests_;
    std::vector<std::pair<int, Serial>> queuedSpawns_; ///< Each one's index in the queue, and its parent.
};

} // namespace fw
