#pragma once

#include "core/world/catalog.h"
#include "core/world/reporter.h"
#include "core/world/stage.h"

namespace fw::runtime {

/// Creates objects, at the load and in `spawn`, and gives them `init`.
class Spawner {
public:
    explicit Spawner(Runtime& runtime) : runtime_(runtime) {}

    Result<void> load(const Scene& scene, const Hierarchy& hierarchy);

    /// A handle for the prefab's root, or null if a limit stops the run.
    [[nodiscard]] ObjectHandle reserve(const PrefabPlan& prefab);
    /// Gives the reserved root its number, and makes it pending.
    void number(Slot root, const PrefabPlan& prefab);
    void enqueue(ObjectHandle root, const PrefabPlan& prefab, const SpawnOptions& options,
                 const Reporter::Blame& blame);
    void abandon(Slot root, const PrefabPlan& prefab); ///< A reserved one that was refused after all.
    void cancel(Slot root, Seq cause);

    void beginPhase();
    [[nodiscard]] std::optional<Delivery> nextInit();

    [[nodiscard]] std::size_t aliveCount() const { return alive_; }
    void countDestroyed() { --alive_; }

private:
    struct Order {
        ObjectHandle root;
        const PrefabPlan* prefab;
        SpawnOptions options;
        Reporter::Blame blame;
    };

    void fulfil(const Order& order);
    void drop(const Order& order);
    void end(Slot root);
    void bringToLife(Slot slot, Slot parent, bool enabled, Seq cause);
    void attach(Slot slot);
    void takeOrder();

    Runtime& runtime_;
    std::vector<Order> orders_;
    std::vector<Slot> fresh_; ///< Created in this phase.
    std::size_t nextFresh_ = 0;
    std::size_t alive_ = 0;
    std::size_t promised_ = 0; ///< All objects of the reserved and pending prefabs.
    Serial lastSerial_ = noObject;
    std::uint32_t lastNumber_ = 0;
};

} // namespace fw::runtime
