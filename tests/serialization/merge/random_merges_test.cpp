#include "core/scene/hierarchy.h"
#include "tests/serialization/merge/merge_test.h"
#include "tests/support/random_scene.h"

#include <rapidcheck.h>

namespace fw::test {
namespace {

class RandomMerge : public MergeTest {
protected:
    /// Changes only the first `count` objects whose index has that parity, and adds children to them.
    static void editHalf(Scene& scene, std::size_t count, std::size_t parity, std::uint64_t seed) {
        Dice dice(seed + parity);
        for (std::size_t index = parity; index < count; index += 2) {
            SceneObject& object = scene.objects[index];
            object.transform.position = dice.oneIn(2) ? dice.vector(5) : object.transform.position;
            object.tags.resize(static_cast<std::size_t>(dice.between(0, 1)), "tag");
            if (!object.components.empty() && dice.oneIn(2)) {
                object.components.erase(object.components.begin());
            }
            if (dice.oneIn(3)) {
                SceneObject child;
                child.id = "new-" + object.id;
                child.parent = object.id;
                scene.objects.push_back(child);
            }
        }
    }

    /// Edits, deletes, moves and adds anywhere.
    static Scene editAnywhere(Scene scene, Dice& dice) {
        ObjectList& objects = scene.objects;
        for (int edits = dice.between(1, 4); edits > 0 && !objects.empty(); --edits) {
            const auto pick = [&] { return objects.begin() + dice.between(0, static_cast<int>(objects.size()) - 1); };
            const auto object = pick();
            const ObjectList before = objects;
            const ObjectId other = pick()->id;
            const ObjectId id = object->id;
            switch (dice.between(0, 5)) {
            case 0:
                object->transform.scale = dice.vector(1);
                break;
            case 1:
                object->parent = other;
                break;
            case 2:
                std::iter_swap(object, pick());
                break;
            case 3:
                objects.erase(object);
                break;
            case 4:
                object->id = "n" + std::to_string(dice.between(0, 2));
                for (SceneObject& child : objects) {
                    child.parent = child.parent == id ? object->id : child.parent;
                }
                break;
            default:
                objects.push_back(*object);
                objects.back().id = "n" + std::to_string(dice.between(0, 5));
                objects.back().parent = other;
            }
            objects = std::holds_alternative<Hierarchy>(buildHierarchy(objects)) ? objects : before;
        }
        return scene;
    }

    [[nodiscard]] std::string textOf(const Scene& scene) const { return sceneText(scene, registry); }
};

TEST_F(RandomMerge, ASideThatChangesNothingGivesTheOther) {
    forRandomSeeds([&](std::uint64_t seed) {
        Dice dice(seed);
        const std::string base = textOf(randomScene(seed));
        const std::string edited = textOf(editAnywhere(randomScene(seed), dice));
        // Other bytes for the same scene, so that no comparison of whole texts can settle it.
        const auto respaced = [](std::string text) {
            for (auto at = text.find("\": "); at != std::string::npos; at = text.find("\": ", at + 3)) {
                text.insert(at + 1, " ");
            }
            return text;
        };
        for (const MergedFile& merged : {merge(base, edited, respaced(base)), merge(base, respaced(base), edited),
                                         merge(base, edited, respaced(edited))}) {
            RC_ASSERT(merged.conflicts == std::vector<std::string>());
            RC_ASSERT(formatted(merged.bytes) == edited);
        }
    });
}

TEST_F(RandomMerge, EditsOfDifferentObjectsCommute) {
    forRandomSeeds([&](std::uint64_t seed) {
        const Scene base = randomScene(seed);
        Scene ours = base;
        Scene theirs = base;
        editHalf(ours, base.objects.size(), 0, seed);
        editHalf(theirs, base.objects.size(), 1, seed);
        Scene both = ours;
        editHalf(both, base.objects.size(), 1, seed);

        RC_ASSERT(merge(textOf(base), textOf(ours), textOf(theirs)).bytes == textOf(both));
        RC_ASSERT(merge(textOf(base), textOf(theirs), textOf(ours)).bytes == textOf(both));
    });
}

TEST_F(RandomMerge, AnyMergeLoadsOnceItIsSettledForOneSide) {
    forRandomSeeds([&](std::uint64_t seed) {
        Dice dice(seed);
        const Scene base = randomScene(seed);
        const std::string ours = textOf(editAnywhere(base, dice));
        const std::string theirs = textOf(editAnywhere(base, dice));

        const MergedFile merged = merge(textOf(base), ours, theirs);

        RC_ASSERT(merged.conflicts.empty() == (errorOf(merged.bytes) == "no error"));
        RC_ASSERT(merged.conflicts.empty() == merge(textOf(base), theirs, ours).conflicts.empty());
        for (const std::string& conflict : merged.conflicts) {
            RC_ASSERT(!conflict.starts_with("the changes of both sides"));
        }
        for (const Version side : bothSides) {
            RC_ASSERT(errorOf(settledFor(side, merged.bytes)) == "no error");
        }
    });
}

} // namespace
} // namespace fw::test
