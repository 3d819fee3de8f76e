#pragma once

#include "core/world/object_index.h"
#include "core/world/states.h"
#include "core/world/storage.h"

namespace fw::runtime {

/// Creates objects, those of a scene and those that are spawned, and gives them `init`.
class Spawner {
public:
    Spawner(const TypeTable& types, Tree& tree, SceneOrder& order, Catalog& catalog, ObjectIndex& index,
            ChangeWatch& changes, Tracer& tracer, Reporter& reporter, Caller& caller, Storage& storage,
            EventQueue& events, States& states)
        : types_(types), tree_(tree), order_(order), catalog_(catalog), index_(index), changes_(changes),
          tracer_(tracer), reporter_(reporter), caller_(caller), storage_(storage), events_(events), states_(states) {}

    Result<void> load(const Scene& scene); ///< It is the catalog's running one, like that of `finishSceneChange`.

    /// A handle for the prefab's root, or null if a limit stops the run.
    [[nodiscard]] ObjectHandle reserve(const PrefabPlan& prefab);
    /// Gives the reserved root its number, and makes it pending.
    void assignNumber(Slot root, const PrefabPlan& prefab, const SpawnOptions& options);
    void enqueue(ObjectHandle root, const PrefabPlan& prefab, const SpawnOptions& options,
                 const Reporter::Attribution& attribution);
    void abandon(Slot root, const PrefabPlan& prefab); ///< For a reserved spawn that is then refused.
    void cancel(Slot root, Seq cause);

    void beginPhase();
    // A change of scene does the same in steps.
    void takeQueue(); ///< What is asked for from here on waits for the next frame.
    void dropSpawnsOfOldScene(Seq cause);
    void finishSceneChange(Seq cause);

    [[nodiscard]] const SpawnProperties* propertiesOf(ObjectHandle root) const; ///< Until it has been attached.
    [[nodiscard]] std::optional<Delivery> nextInit();

private:
    struct QueuedSpawn {
        ObjectHandle root;
        const PrefabPlan* prefab;
        ObjectHandle parent;
        Transform transform;
        Reporter::Attribution attribution;
    };

    bool hasRoomFor(std::size_t count, std::string_view prefab);
    Result<void> createScene(const Scene& scene, Seq cause);
    [[nodiscard]] bool isTakenBySurvivor(const SceneObject& object, Seq cause);
    void createTaken();
    void instantiate(const QueuedSpawn& spawn);
    void drop(const QueuedSpawn& spawn);
    void discard(Slot root);
    void insertIntoWorld(Slot slot, Slot parent, bool enabled, Seq cause);
    void attach(Slot slot);
    void attachAndMerge();

    const TypeTable& types_;
    Tree& tree_;
    SceneOrder& order_;
    Catalog& catalog_;
    ObjectIndex& index_;
    ChangeWatch& changes_;
    Tracer& tracer_;
    Reporter& reporter_;
    Caller& caller_;
    Storage& storage_;
    EventQueue& events_;
    States& states_;

    std::vector<QueuedSpawn> queue_;
    std::vector<QueuedSpawn> taken_;
    std::unordered_map<Serial, SpawnProperties> properties_; ///< By root.
    std::vector<Slot> created_;                              ///< Created in this phase.
    std::size_t nextToInit_ = 0;
    std::size_t pendingCount_ = 0; ///< All objects of the reserved and pending prefabs.
    Serial lastSerial_ = noObject;
    std::uint32_t lastNumber_ = 0;
};

} // namespace fw::runtime
