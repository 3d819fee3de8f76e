#include "core/local/race_controls.h"

#include "core/scene/references.h"
#include "core/scene/scene_folder.h"
#include "core/world/world_services.h"

#include <algorithm>

namespace fw {
namespace {

void listInOrder(ObjectList& objects, const std::vector<ObjectId>& ids) {
    std::unordered_map<std::string_view, std::size_t> turns;
    for (const ObjectId& id : ids) {
        turns.emplace(id, turns.size());
    }
    std::vector<SceneObject*> places;
    std::map<std::size_t, SceneObject> moved;
    for (SceneObject& object : objects) {
        if (const auto turn = turns.find(object.id); turn != turns.end()) {
            places.push_back(&object);
            moved.emplace(turn->second, std::move(object));
        }
    }
    for (auto place = places.begin(); auto& [turn, object] : moved) {
        **place++ = std::move(object);
    }
}

void applyOrders(const std::vector<SiblingOrder>& orders, const std::string& path, Scene& scene) {
    for (const SiblingOrder& order : orders) {
        const auto prefab = std::ranges::find(scene.prefabs, order.prefab, &Prefab::name);
        if (order.prefab.empty() && order.scene == path) {
            listInOrder(scene.objects, order.ids);
        } else if (prefab != scene.prefabs.end() && (order.scene.empty() || order.scene == path)) {
            listInOrder(prefab->objects, order.ids);
        }
    }
}

} // namespace

std::unique_ptr<RaceControls> RaceControls::attach(const RunSetup& setup, WorldOptions& options) {
    if (!setup.race) {
        return nullptr;
    }
    auto controls = std::make_unique<RaceControls>(*setup.race, *options.observer);
    options.observer = controls.get();
    options.system = [&self = *controls](WorldServices& services) -> System& {
        self.world_ = &services.world();
        if (self.mode_.swapped || self.mode_.early) {
            services.setCallOrder(self);
        }
        return self;
    };
    options.readScene = [&self = *controls, read = options.readScene, folder = SceneFolder(setup.scene)](
                            const FilePath& file, const auto& readFile, const Registry& registry) {
        Result<Scene> scene = read(file, readFile, registry);
        if (scene) {
            applyOrders(self.mode_.laterOrders, folder.inProject(file), *scene);
        }
        return scene;
    };
    options.randomStreams = controls.get();
    options.physicsOrder = [&self = *controls](ObjectHandle object) { return self.lineageOf(object.generation); };
    return controls;
}

void RaceControls::introduce(const Introduction& introduction) {
    lineages_.introduce(introduction);
    if (const auto& swapped = mode_.swapped;
        swapped && withoutSpawnNumber(introduction.id) == swapped->object &&
        std::max(swapped->first, swapped->second) < introduction.origin->components.size()) {
        swapped_.insert(introduction.object);
    }
    if (mode_.early && withoutSpawnNumber(introduction.id) == mode_.early->spawn) {
        early_.insert(introduction.object);
    } else if (mode_.early && withoutSpawnNumber(introduction.id) == mode_.early->sibling) {
        overtaken_.insert(introduction.object);
    }
    observer_->introduce(introduction);
}

std::uint16_t RaceControls::componentInTurn(ObjectHandle object, std::uint16_t turn) const {
    if (!mode_.swapped || !swapped_.contains(object.generation)) {
        return turn;
    }
    const SwappedComponents& pair = *mode_.swapped;
    return turn == pair.first ? pair.second : turn == pair.second ? pair.first : turn;
}

ObjectHandle RaceControls::siblingAfter(ObjectHandle spawn, ObjectHandle parent) const {
    if (!early_.contains(spawn.generation)) {
        return {};
    }
    const std::vector<ObjectHandle> siblings = world_->childrenOf(parent);
    const auto found =
        std::ranges::find_if(siblings, [this](ObjectHandle it) { return overtaken_.contains(it.generation); });
    return found != siblings.end() ? *found : ObjectHandle{};
}

void RaceControls::record(const Record& record) {
    lineages_.record(record);
    observer_->record(record);
}

void RaceControls::beginPhase(Phase phase) {
    const FrameNumber frame = world_->frame();
    for (const SuppressedCalls& calls : mode_.suppressed) {
        // An object stays silent, so after the first time only `spawn` can bring others to be silenced.
        if ((calls.frame == frame && calls.phase == idOf(phase)) || (calls.frame < frame && phase == Phase::Spawn)) {
            for (const ObjectHandle object : world_->objects()) {
                if (calls.lineages.contains(lineageOf(object.generation))) {
                    WorldServices::of(*world_).endCalls(*world_->find(object));
                }
            }
        }
    }
}

// Saved runs replay from these keys, so they must never change.
lua::Random& RaceControls::streamFor(ObjectHandle object, const Call* call) {
    const auto seed = static_cast<std::uint64_t>(world_->settings().seed);
    if (mode_.random == RaceMode::Random::PerFrame) {
        frameStream_ = lua::Random(seed);
        frameStream_.stir(std::to_string(world_->frame()));
        return frameStream_;
    }
    std::string key = streamKeyOf(object) + "#";
    if (call != nullptr) {
        key += streamKeyOf(call->event != nullptr ? call->event->sender : call->other);
    }
    const auto [entry, isNew] = objectStreams_.try_emplace(key, seed);
    if (isNew) {
        entry->second.stir(key);
    }
    return entry->second;
}

std::string RaceControls::streamKeyOf(ObjectHandle object) const {
    const std::uint64_t lineage = lineageOf(object.generation);
    return lineage != 0 ? std::to_string(lineage) : world_->idOf(object);
}

} // namespace fw
