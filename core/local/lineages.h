#pragma once

#include "core/run/observer.h"

#include <unordered_map>

namespace fw {

/// An object's lineage is a hash of where it came from: its id and which scene of the run that was, or its prefab,
/// spawner, parent and frame. Unlike a serial or a spawn number, it does not depend on which of two spawners was called
/// first.
class Lineages {
public:
    void enterScene() { ++scenesEntered_; }
    void introduce(const Introduction& introduction);
    void record(const Record& record);

    [[nodiscard]] std::uint64_t of(Serial object) const { return object < lineages_.size() ? lineages_[object] : 0; }

private:
    std::vector<std::uint64_t> lineages_;
    std::unordered_map<ObjectId, Serial> spawnRoots_;
    std::uint64_t scenesEntered_ = 0;
    FrameNumber frame_ = 0;
    /// In this frame, by the hash of all else about the spawn.
    std::unordered_map<std::uint64_t, std::uint64_t> spawnCounts_;
    Seq lastCall_ = noSeq;
    Serial lastPartner_ = noObject; ///< That call's sender, or the other object of its collision.
};

} // namespace fw
