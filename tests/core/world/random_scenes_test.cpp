// What holds of every run, tried on random scenes.

#include "core/world/engine_profile.h"
#include "tests/support/random_scene.h"
#include "tests/support/test_world.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <set>

namespace fw::test {
namespace {

using Site = std::pair<Serial, int>;

WorldOptions optionsFor(std::uint64_t seed) {
    WorldOptions options;
    options.recording = randomRecording(seed, randomScene(seed));
    return options;
}

template <class Visit>
void forEachCall(const TestWorld& world, const Visit& visit) {
    for (const Record& record : world.records()) {
        if (const auto* call = std::get_if<CallRecord>(&record.what)) {
            visit(record, *call);
        }
    }
}

/// A Probe with `init`, `update`, `draw` and `destroy` that is never removed, at the end of every object.
Scene withWitnesses(Scene scene) {
    const auto add = [](ObjectList& list) {
        for (SceneObject& listed : list) {
            std::erase_if(listed.components, [](const ComponentData& data) { return data.type == "Culling"; });
            listed.components.resize(10, part("Nothing"));
            listed.components.push_back(part("Probe"));
        }
    };
    add(scene.objects);
    for (Prefab& prefab : scene.prefabs) {
        add(prefab.objects);
    }
    return scene;
}

std::vector<Serial> witnessed(const TestWorld& world, FrameNumber frame, Callback callback) {
    std::vector<Serial> objects;
    std::optional<Serial> firstCamera;
    forEachCall(world, [&](const Record& record, const CallRecord& call) {
        if (record.frame == frame && call.callback == idOf(callback) && call.site.component == 10) {
            firstCamera = firstCamera.value_or(call.camera);
            if (call.camera == *firstCamera) {
                objects.push_back(call.site.object);
            }
        }
    });
    return objects;
}

/// By the requests recorded since this frame's `state`.
bool wouldStayOn(TestWorld& world, ObjectHandle handle) {
    for (; handle; handle = world->parentOf(handle)) {
        bool on = world->isSelfEnabled(handle);
        const auto& records = world.records();
        for (auto at = records.rbegin(); !world->isMarked(handle) && at != records.rend() &&
                                         at->frame == world->frame() && at->phase.index > idOf(Phase::State).index;
             ++at) {
            const auto* request = std::get_if<RequestRecord>(&at->what);
            if (request != nullptr && request->object == handle.generation && request->flag()) {
                on = request->flag() == true;
                break;
            }
        }
        if (!on) {
            return false;
        }
    }
    return true;
}

TEST(RandomScenes, EveryInitGetsExactlyOneDestroy) {
    forRandomSeeds([](std::uint64_t seed) {
        TestWorld world(randomScene(seed), optionsFor(seed));
        world->runThrough(randomFrames);
        while (world->objectCount() > 0) {
            world->removeNow(world->childrenOf({}).front());
        }
        std::map<Site, int> inits;
        std::map<Site, int> destroys;
        forEachCall(world, [&](const Record&, const CallRecord& call) {
            const Site site{call.site.object, call.site.component};
            RC_ASSERT(!destroys.contains(site));
            if (world->registry().types()[call.site.type].name == "Probe") { // Each has both callbacks.
                RC_ASSERT(inits.contains(site) == (call.callback != idOf(Callback::Init)));
                if (call.callback == idOf(Callback::Init) || call.callback == idOf(Callback::Destroy)) {
                    ++(call.callback == idOf(Callback::Init) ? inits : destroys)[site];
                }
            }
        });
        RC_ASSERT(inits == destroys);
    });
}

TEST(RandomScenes, NothingIsDrawnWithoutAnUpdateInThatFrame) {
    forRandomSeeds([](std::uint64_t seed) {
        TestWorld world(withWitnesses(randomScene(seed)), optionsFor(seed));
        world->runThrough(randomFrames);
        for (FrameNumber frame = 1; frame <= randomFrames; ++frame) {
            const std::vector<Serial> updated = witnessed(world, frame, Callback::Update);
            for (const Serial drawn : witnessed(world, frame, Callback::Draw)) {
                RC_ASSERT(std::ranges::count(updated, drawn) == 1);
            }
        }
    });
}

TEST(RandomScenes, SteppingCallByCallEqualsRunningFree) {
    forRandomSeeds([](std::uint64_t seed) {
        TestWorld running(randomScene(seed), optionsFor(seed));
        TestWorld paused(randomScene(seed), optionsFor(seed));
        for (FrameNumber frame = 0; frame <= randomFrames; ++frame) {
            running->stepFrame();
            paused.stepFrameCallByCall();
            RC_ASSERT(paused.state() == running.state());
        }
        RC_ASSERT(paused.trace() == running.trace());
    });
}

TEST(RandomScenes, ObservingChangesNothing) {
    forRandomSeeds([](std::uint64_t seed) {
        const Registry registry = Registry::withBuiltIns();
        TestWorld observed(randomScene(seed), optionsFor(seed));
        auto alone = World::create(randomScene(seed), registry, optionsFor(seed));
        observed->runThrough(randomFrames);
        (*alone)->runThrough(randomFrames);
        RC_ASSERT(stateLines(**alone) == observed.state());
    });
}

TEST(RandomScenes, CompactionChangesNothingObservable) {
    forRandomSeeds([](std::uint64_t seed) {
        // Compaction waits until one object in 64 is out of place, so a crowd of idle objects holds it off.
        Scene crowded = randomScene(seed);
        for (int index = 0; index < 4000; ++index) {
            crowded.objects.push_back(object("idle" + std::to_string(index)));
        }
        TestWorld moving(randomScene(seed), optionsFor(seed));
        TestWorld fixed(crowded, optionsFor(seed));
        moving->runThrough(randomFrames);
        fixed->runThrough(randomFrames);
        Lines fixedState = fixed.state();
        std::erase_if(fixedState, [](const std::string& line) { return line.starts_with("idle"); });
        RC_ASSERT(moving.calls("") == fixed.calls(""));
        RC_ASSERT(moving.state() == fixedState);
    });
}

TEST(RandomScenes, StaleHandlesNeverResolve) {
    forRandomSeeds([](std::uint64_t seed) {
        TestWorld world(randomScene(seed), optionsFor(seed));
        std::vector<std::pair<ObjectHandle, ObjectId>> seen;
        for (FrameNumber frame = 0; frame <= randomFrames; ++frame) {
            world->stepFrame();
            const std::vector<ObjectHandle> alive = world->objects();
            for (const auto& [handle, id] : seen) {
                const bool current = std::ranges::find(alive, handle) != alive.end();
                RC_ASSERT((world->find(handle) != nullptr) == current);
                RC_ASSERT(world[id] == (current ? handle : ObjectHandle{}));
                RC_ASSERT(current || world->typeOf({handle, 0}) == nullptr);
            }
            for (const ObjectHandle handle : alive) {
                seen.emplace_back(handle, world->idOf(handle));
            }
            world->spawn("One"); // Takes over a slot.
        }
    });
}

// The world keeps its order and its states up to date piece by piece. Here they are worked out from the whole tree.
TEST(RandomScenes, OrderAndStatesFollowFromTheTree) {
    forRandomSeeds([](std::uint64_t seed) {
        Scene scene = withWitnesses(randomScene(seed));
        for (Prefab& prefab : scene.prefabs) { // The order is taken before `init`, where no pause can see it.
            for (SceneObject& listed : prefab.objects) {
                std::ranges::replace_if(
                    listed.components, [](const auto& data) { return data.type == "Rules"; }, part("Nothing"));
            }
        }
        TestWorld world(scene, optionsFor(seed));
        for (FrameNumber frame = 1; frame <= randomFrames; ++frame) {
            world.runTo(frame, Phase::Events);
            const std::vector<ObjectHandle> order = world->objects();
            for (const ObjectHandle handle : order) {
                bool combined = true;
                for (ObjectHandle above = handle; above; above = world->parentOf(above)) {
                    combined = combined && world->isSelfEnabled(above);
                }
                RC_ASSERT(world->isMarked(handle) || world->isEnabled(handle) == combined);
            }
            world.runTo(frame, Phase::Update);
            std::vector<Serial> expected;
            for (const ObjectHandle handle : order) {
                if (world->isEnabled(handle) && !world->isMarked(handle)) {
                    expected.push_back(handle.generation);
                }
            }
            world.runTo(frame, Phase::Draw);
            RC_ASSERT(witnessed(world, frame, Callback::Update) == expected);
            expected.clear();
            for (const ObjectHandle handle : order) {
                if (world->isEnabled(handle) && !world->isMarked(handle) && wouldStayOn(world, handle)) {
                    expected.push_back(handle.generation);
                }
            }
            world->stepFrame();
            RC_ASSERT(witnessed(world, frame, Callback::Draw) == expected);
        }
    });
}

TEST(RandomScenes, EveryLinkInTheTracePointsBackAtTheRightKind) {
    forRandomSeeds([](std::uint64_t seed) {
        TestWorld world(randomScene(seed), optionsFor(seed));
        world->runThrough(randomFrames);
        Seq expected = 0;
        const auto earlier = [&](Seq seq) -> const auto& {
            RC_ASSERT(seq >= 0 && seq < expected);
            return world.records()[static_cast<std::size_t>(seq)].what;
        };
        for (const Record& record : world.records()) {
            RC_ASSERT(record.seq == expected);
            if (const auto* request = std::get_if<RequestRecord>(&record.what);
                request && request->caller != noObject) {
                const auto& call = std::get<CallRecord>(earlier(request->by));
                RC_ASSERT(call.site.object == request->caller);
                RC_ASSERT(world->registry().types()[call.site.type].name == "Rules");
            }
            const auto* change = std::get_if<TransitionRecord>(&record.what);
            if (change != nullptr && record.frame > 0 && change->transition != TransitionRole::PutBack) {
                RC_ASSERT(std::holds_alternative<RequestRecord>(earlier(change->cause)));
            }
            ++expected;
        }
    });
}

} // namespace
} // namespace fw::test
