#include "core/debug/findings/elimination.h"

#include "core/scene/references.h"

#include <algorithm>

namespace fw {
namespace {

/// Takes the components from what a running object is made of. `id` is as in that list.
void stripComponents(Scene& scene, ObjectList& list, std::string_view id) {
    const std::size_t slash = id.find('/');
    const std::string_view head = id.substr(0, slash);
    const std::string_view member = slash == std::string_view::npos ? std::string_view() : id.substr(slash + 1);
    std::string_view prefab = head.substr(0, head.find('#'));
    if (prefab.size() == head.size()) {
        const auto object = std::ranges::find_if(
            list, [&](const SceneObject& it) { return head.empty() ? it.parent.empty() : it.id == head; });
        if (object == list.end()) {
            return;
        }
        if (member.empty()) {
            object->components.clear();
        }
        prefab = object->prefab;
    }
    for (Prefab& candidate : scene.prefabs) {
        if (candidate.name == prefab) {
            stripComponents(scene, candidate.objects, member);
        }
    }
}

} // namespace

bool Elimination::remainsWithout(std::span<const ObjectId> suspects) const {
    // The setup holds only the first scene. In a later one they get no calls instead, from its `spawn` on.
    if (const History& history = runs_.history(0); !history.scenes().empty() && history.scenes().back().request) {
        SuppressedCalls silent{history.scenes().back().from.frame - 1, {}, {}};
        for (const ObjectId& id : suspects) {
            silent.lineages.insert(runs_.lineageOf(0, history.find(id)));
        }
        return remainsWith({silent});
    }
    std::array<RunSetup, 2> setups{runs_.setup(0), runs_.setup(1)};
    for (RunSetup& setup : setups) {
        for (const ObjectId& id : suspects) {
            stripComponents(setup.scene, setup.scene.objects, id);
        }
    }
    return remainsIn(setups);
}

bool Elimination::remainsWith(const std::vector<SuppressedCalls>& suppressed) const {
    std::array<RunSetup, 2> setups{runs_.setup(0), runs_.setup(1)};
    setups[0].race->suppressed = setups[1].race->suppressed = suppressed;
    return remainsIn(setups);
}

bool Elimination::remainsIn(const std::array<RunSetup, 2>& setups) const {
    auto again = LockstepRuns::start(setups[0], setups[1], source_);
    const auto isAffected = [&](const LockstepRuns::Mismatch& it) {
        return affected_.empty() || withoutSpawnNumber(it.differences.front().object) == withoutSpawnNumber(affected_);
    };
    return again && run_(*again, runs_.frame()) == LockstepRuns::Verdict::Different &&
           std::ranges::any_of(again->atDivergence(), isAffected);
}

std::size_t Elimination::culpritAmong(std::span<const ObjectId> suspects) const {
    return lastNeeded(0, suspects.size(), [&](std::size_t count) { return remainsWithout(suspects.first(count)); });
}

std::optional<ObjectId> Elimination::culpritWithin(const ObjectId& top, const ObjectId& excluded) const {
    const History& history = runs_.history(0);
    const Serial root = history.find(top);
    std::vector<ObjectId> suspects;
    for (Serial serial = 1; root != noObject && serial <= history.lastSerial(); ++serial) {
        Serial above = serial;
        while (above != root && above != noObject) {
            above = history.present().object(above).parent;
        }
        const ObjectInfo& info = history.info(serial);
        if (above == root && info.id != excluded && info.origin != nullptr && !info.origin->components.empty()) {
            suspects.push_back(info.id);
        }
    }
    return suspects.empty() || remainsWithout(suspects) ? std::nullopt
                                                        : std::optional(suspects[culpritAmong(suspects)]);
}

} // namespace fw
