// What an interval of a history does to the transforms, in far fewer steps than it has frames.

#include "core/debug/history/history.h"
#include "core/debug/history/move_sum.h"

#include <algorithm>

namespace fw {

std::vector<MoveLog::Slice> History::movesBetween(Position from, Position to) const {
    std::vector<MoveLog::Slice> slices;
    auto first = static_cast<std::size_t>(std::ranges::lower_bound(numbers_, from.frame) - numbers_.begin());
    auto end = static_cast<std::size_t>(std::ranges::upper_bound(numbers_, to.frame) - numbers_.begin());
    if (first < end && numbers_[first] == from.frame) {
        const auto until = to.frame == from.frame ? std::optional(instantAt(to)) : std::nullopt;
        slices.push_back(frames_[first++].moves.between(instantAt(from), until));
    }
    if (first < end && numbers_[end - 1] == to.frame) {
        slices.push_back(frames_[--end].moves.between(std::nullopt, instantAt(to)));
    }
    for (const MoveLog* moves : movesOfFrames(first, end)) {
        slices.push_back(moves->all());
    }
    return slices;
}

std::vector<const MoveLog*> History::movesOfFrames(std::size_t first, std::size_t end) const {
    std::vector<const MoveLog*> logs;
    while (end > first) {
        const FrameLog& log = frames_[end - 1];
        const auto shortcut = std::find_if(log.shortcuts.rbegin(), log.shortcuts.rend(),
                                           [&](const MoveShortcut& it) { return it.frames <= end - first; });
        const bool fits = shortcut != log.shortcuts.rend();
        logs.push_back(fits ? &shortcut->moves : &log.moves);
        end -= fits ? shortcut->frames : 1;
    }
    return logs;
}

void History::addShortcuts() {
    ++framesRecorded_;
    for (const std::size_t frames : {8U, 64U, 512U}) {
        if (framesRecorded_ % frames != 0 || frames > frames_.size()) {
            return;
        }
        MoveSum sum;
        std::size_t longWayBytes = 0;
        for (const MoveLog* moves : movesOfFrames(frames_.size() - frames, frames_.size())) {
            sum.add(moves->all());
            longWayBytes += moves->bytes();
        }
        MoveShortcut shortcut{frames, {}};
        sum.forEach([&](const Move& move) { shortcut.moves.add(move); });
        // Where other objects move in each frame, it would only take up room.
        if (const std::size_t bytes = sizeof shortcut + shortcut.moves.bytes(); bytes <= longWayBytes / 2) {
            shortcut.moves.shrinkToFit();
            frames_.back().shortcuts.push_back(std::move(shortcut));
            frames_.back().bytes += bytes;
            bytes_ += bytes;
        }
    }
}

} // namespace fw
