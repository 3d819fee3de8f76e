#pragma once

#include "editor/model/session/play_session.h"

namespace fw {

/// Tells what a new history means for the frames seen so far. Ask it once for each `historyReplaced`.
class RunWatch {
public:
    /// True after a replay of dropped frames, or a branch: all up to the run's last frame happened as before.
    [[nodiscard]] bool isSameRun(const PlaySession& session) {
        const Player* player = session.player();
        const auto now = std::pair(player, player != nullptr ? player->sceneNumber() : 0);
        return std::exchange(seen_, now) == now && player != nullptr;
    }

private:
    std::pair<const Player*, std::uint64_t> seen_{}; ///< Only compared, never dereferenced.
};

} // namespace fw
