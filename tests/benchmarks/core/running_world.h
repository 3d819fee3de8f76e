#pragma once

#include "tests/benchmarks/big_scene.h"
#include "tests/benchmarks/compare.h"

#include <framewalk/world.h>

#include <random>

namespace fw::bench {

/// A world that has loaded and run its first frame, with nothing recording.
class RunningWorld {
public:
    explicit RunningWorld(const Scene& scene, Registry registry = Registry::withBuiltIns())
        : registry_(std::move(registry)), world_(std::move(*World::create(scene, registry_))) {
        world_->runThrough(1);
    }

    World& operator*() { return *world_; }
    World* operator->() { return world_.get(); }

    /// Runs a frame, and gives the time of the phases from `first` through `last`.
    double timePhases(Phase first, Phase last) {
        const auto runPast = [this](Phase phase) {
            while (world_->phase() <= phase) {
                world_->stepPhase();
            }
        };
        runPast(static_cast<Phase>(static_cast<int>(first) - 1));
        const double seconds = timed([&] { runPast(last); });
        world_->stepFrame();
        return seconds;
    }

private:
    Registry registry_;
    std::unique_ptr<World> world_;
};

/// Ages the big scene's tree: each frame, 1 % of its objects are random leaves that go, and as many come under
/// random inner objects. Every implementation gets the same choices.
template <class Handle>
class Churn {
public:
    explicit Churn(const std::vector<Handle>& inSceneOrder) {
        for (std::size_t index = 0; index < inSceneOrder.size(); ++index) {
            (index % 100 == 0 || index % 100 % 11 == 1 ? inner_ : leaves_).push_back(inSceneOrder[index]);
        }
    }

    template <class Spawn, class Remove>
    void frame(const Spawn& spawn, const Remove& remove) {
        const std::size_t count = inner_.size() / 10;
        for (std::size_t index = 0; index < count; ++index) { // Those replaced in this frame gather at the front.
            std::swap(leaves_[index], leaves_[index + random_() % (leaves_.size() - index)]);
            remove(leaves_[index]);
            leaves_[index] = spawn(inner_[random_() % inner_.size()]);
        }
    }

    [[nodiscard]] std::size_t bytes() const { return (inner_.capacity() + leaves_.capacity()) * sizeof(Handle); }

private:
    std::vector<Handle> inner_;
    std::vector<Handle> leaves_;
    std::minstd_rand random_;
};

inline constexpr int agingFrames = 600;

class ChurningWorld : public RunningWorld {
public:
    explicit ChurningWorld(int roots = 1000, int frames = agingFrames)
        : RunningWorld(bigScene(roots)), churn_((*this)->objects()) {
        for (int frame = 0; frame < frames; ++frame) {
            runFrame();
        }
    }

    void request() {
        World& world = **this;
        churn_.frame(
            [&](ObjectHandle parent) {
                return world.spawn("Leaf", {parent, {}, {}});
            },
            [&](ObjectHandle leaf) { world.remove(leaf); });
    }
    /// What the benchmark itself holds.
    [[nodiscard]] double ownBytes() const { return static_cast<double>(churn_.bytes()); }

    void runFrame() {
        request();
        (*this)->stepFrame();
    }

private:
    Churn<ObjectHandle> churn_;
};

} // namespace fw::bench
