#include "core/debug/playback/checkpoints.h"

namespace fw {
namespace {

/// Each may be a process, and take a file descriptor.
constexpr std::size_t mostCheckpoints = 160;

} // namespace

bool Checkpoints::isNear(FrameNumber frame, const Needs& needs) const {
    return needs.present - frame < minute_ + nearSpacing_ || std::abs(needs.cursor - frame) <= 2 * nearSpacing_;
}

bool Checkpoints::isDue(FrameNumber frame, const Needs& needs) const {
    return frame % farSpacing_ == 0 || (frame % nearSpacing_ == 0 && isNear(frame, needs));
}

void Checkpoints::update(RecordedRun& run, const Needs& needs) {
    const FrameNumber frame = run.history().lastFrame();
    minute_ = FrameNumber{60} * run.setup()->scene.settings.frameRate;
    if (needs.budgetBytes == 0 || !isDue(frame, needs) || entries_.contains(frame)) {
        return;
    }
    auto taken = run.checkpoint();
    if (!taken) {
        return;
    }
    // A new one shares all with its run. The one before has come to its size by now, and the others grow as their
    // neighbours go, so they are measured by turns.
    const auto added = entries_.emplace(frame, Entry{std::move(taken), run.history().keyframe()}).first;
    measure((added != entries_.begin() ? std::prev(added) : added)->second);
    const auto next = entries_.upper_bound(lastMeasured_);
    auto& [measured, entry] = *(next != entries_.end() ? next : entries_.begin());
    lastMeasured_ = measured;
    measure(entry);
    if (added->second.bytes == 0) {
        bytes_ += added->second.bytes = std::prev(added)->second.bytes;
    }
    keepWithin(needs);
}

void Checkpoints::measure(Entry& entry) {
    bytes_ -= entry.bytes;
    entry.bytes = entry.run->measureBytes() + entry.keyframe.bytes;
    bytes_ += entry.bytes;
}

void Checkpoints::keepWithin(const Needs& needs) {
    if (const std::size_t before = std::exchange(budgetBytes_, needs.budgetBytes); budgetBytes_ > before) {
        nearSpacing_ = closestNear;
        farSpacing_ = closestFar;
    }
    while (true) {
        std::size_t far = 0;
        for (auto entry = entries_.begin(); entry != entries_.end();) {
            far += entry->first % farSpacing_ == 0 ? 1 : 0;
            entry = isDue(entry->first, needs) ? std::next(entry) : drop(entry);
        }
        if (bytes_ <= needs.budgetBytes && count() <= mostCheckpoints) {
            return;
        }
        if (count() == 1) {
            drop(entries_.begin());
            nearSpacing_ *= 2; // The next would hardly fit either.
            farSpacing_ *= 2;
        } else if (2 * far > count() || (bytes_ <= needs.budgetBytes && 4 * far > count())) {
            farSpacing_ *= 2;
        } else {
            nearSpacing_ *= 2;
        }
    }
}

Checkpoints::Entries::iterator Checkpoints::drop(Entries::iterator entry) {
    bytes_ -= entry->second.bytes;
    return entries_.erase(entry);
}

void Checkpoints::dropAfter(FrameNumber frame) {
    for (auto entry = entries_.upper_bound(frame); entry != entries_.end();) {
        entry = drop(entry);
    }
}

FrameNumber Checkpoints::latestUpTo(FrameNumber frame) const {
    const auto later = entries_.upper_bound(frame);
    return later == entries_.begin() ? -1 : std::prev(later)->first;
}

Checkpoints::Resumed Checkpoints::resume(FrameNumber frame) {
    while (latestUpTo(frame) >= 0) {
        const auto entry = entries_.find(latestUpTo(frame));
        if (auto source = entry->second.run->resume()) {
            return {entry->first, std::move(source), &entry->second.keyframe};
        }
        ++lost_;
        drop(entry);
    }
    return {};
}

} // namespace fw
