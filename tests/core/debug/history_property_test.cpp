#include "core/debug/history/record_text.h"
#include "core/debug/why/why.h"
#include "serialization/trace/trace_reader.h"
#include "serialization/trace/trace_writer.h"
#include "tests/core/debug/debug_scenes.h"

#include <numeric>
#include <random>
#include <sstream>

namespace fw::test {
namespace {

constexpr FrameNumber framesToCompare = 7;
constexpr unsigned seedsToTry = 16;

/// Does something at random to some object in every callback.
constexpr std::string_view meddler = R"(
local function pick()
  local n = math.random(12)
  return world.find(n <= 7 and 'o' .. n or 'Thing#' .. n - 7)
end
local acts = {
  function(it) it:setEnabled(math.random(3) > 1) end,
  function(it) it:toggle() end,
  function(it) if math.random(3) == 1 then it:remove{keepChildren = math.random(2) == 1} end end,
  function(it) it:setParent(pick()) end,
  function(it) it:send('poke', math.random(9)) end,
  function(it) it:setAlarm(math.random(0, 1), math.random(0, 3)) end,
  function(it) if it:isAlive() then it.position = {math.random(), 1 + math.random(), 0} end end,
  function(it) world.spawn('Thing', {parent = math.random(2) == 1 and it or nil, enabled = math.random(4) > 1}) end,
  function(it) local spin = it:isAlive() and it:component('Spin') if spin then spin.speed = math.random(99) end end,
  function(it) local part = it:isAlive() and it:component('Probe') if part then part:remove() end end,
}
local function act(self)
  self.calls = (self.calls or 0) + 1
  local it, chosen = pick(), acts[math.random(2 * #acts)]
  if it and chosen then self.last = it chosen(it) end
end
init, onEvent, onAlarm, fixedUpdate, onCollision, update, draw, destroy = act, act, act, act, act, act, act, act
)";

Scene meddlingScene(std::mt19937 random) {
    static const std::array<std::string, 6> parts{
        "{`type`: `Probe`}, {`type`: `Spin`}",
        "{`type`: `Collider`}, {`type`: `RigidBody`}, {`type`: `Probe`}",
        "{`type`: `Collider`, `size`: [9, 1, 9]}",
        "{`type`: `Hitbox`, `solid`: true}, {`type`: `Mover`, `gravityPerFrame`: [0.1, 0, 0]}",
        "{`type`: `Camera`}",
        "{`type`: `Culling`}, {`type`: `Mesh`}"};
    const auto below = [&](std::size_t end) { return random() % end; };
    std::string objects;
    for (std::size_t number = 1; number <= 7; ++number) {
        const std::size_t parent = below(2 * number);
        std::string more = "`position`: [0, 0." + std::to_string(below(10)) + ", 0]";
        more += below(6) == 0 ? ", `enabled`: false" : "";
        more += parent > 0 && parent < number ? ", `parent`: `o" + std::to_string(parent) + "`" : "";
        objects += objectWith("o" + std::to_string(number), parts[below(parts.size())], more);
    }
    Scene scene = jsonScene(objects, "`prefabs`: {`Thing`: [" + objectWith("thing", parts[1]) +
                                         objectWith("part", parts[0], "`parent`: `thing`") + "]}");
    scene.settings.seed = static_cast<std::int64_t>(below(1'000'000));
    scene.settings.fixedRate = 90;
    for (SceneObject& object : scene.objects) {
        if (below(3) > 0) {
            object.components.push_back({"Script", "", {{"source", std::string(meddler)}}});
        }
    }
    return scene;
}

std::string transformText(const Transform& it) {
    return valueText(ValueList{widen(it.position), widen(it.rotation), widen(it.scale)});
}

std::string flagsText(const ObjectId& id, const ObjectId& parent, bool ownFlag, bool marked) {
    return "\n" + id + " in " + parent + (ownFlag ? " on" : " off") + (marked ? " marked " : " ");
}

std::string liveText(World& world) {
    std::string text;
    for (const ObjectHandle handle : world.objects()) {
        const Object& object = *world.find(handle);
        text += flagsText(world.idOf(handle), world.idOf(world.parentOf(handle)), world.isSelfEnabled(handle),
                          world.isMarked(handle));
        text += (!world.isMarked(handle) && object.isEnabled() ? "enabled " : "") + transformText(object.transform());
        for (const int slot : {0, 1}) {
            text += world.alarm(handle, slot) > 0
                        ? " alarm " + std::to_string(slot) + "=" + std::to_string(world.alarm(handle, slot))
                        : "";
        }
        // In `delete` a world no longer hands out components that the history still shows.
        for (std::uint16_t index = 0; index < object.componentCount() && !world.isMarked(handle); ++index) {
            const ComponentType* type = world.typeOf({handle, index});
            if (type == nullptr) {
                text += " removed";
                continue;
            }
            const void* component = detail::ObjectAccess::component(object, index);
            for (const PropertyInfo& property : type->properties) {
                text += property.fixed || property.kind == PropertyKind::Code
                            ? ""
                            : " " + valueText(property.get(component));
            }
            text += valueText(type->ops.inspect != nullptr ? type->ops.inspect(component, object) : Fields());
        }
    }
    return text;
}

std::string momentText(const Moment& moment) {
    std::string text;
    for (const Serial serial : moment.objects()) {
        const ObjectState& state = moment.object(serial);
        text +=
            flagsText(moment.info(serial).id, moment.info(state.parent).id, state.status.ownFlag, state.status.marked);
        text +=
            (!state.status.marked && state.status.combined ? "enabled " : "") + transformText(moment.transform(serial));
        for (const Alarm& alarm : state.alarms) {
            text += " alarm " + std::to_string(alarm.slot) + "=" + std::to_string(alarm.framesLeft);
        }
        for (std::size_t index = 0; index < moment.info(serial).origin->components.size() && !state.status.marked;
             ++index) {
            if (state.component(index).removed) {
                text += " removed";
                continue;
            }
            const ComponentData data = moment.componentData(serial, index);
            for (const PropertyInfo& property : debugRegistry().find(data.type)->properties) {
                const Value* given = findField(data.properties, property.name);
                text += property.fixed || property.kind == PropertyKind::Code
                            ? ""
                            : " " + valueText(given != nullptr ? *given : property.defaultValue);
            }
            text += valueText(state.component(index).fields);
        }
    }
    return text;
}

/// Steps a world that nothing records beside a player, call by call, and gives the world's state at each stop.
std::map<Position, std::string> liveStates(const Scene& scene) {
    const auto world = std::move(*World::create(scene, debugRegistry()));
    const auto player = std::move(*Player::start({scene}, debugRegistry()));
    std::map<Position, std::string> states{{player->position(), liveText(*world)}};
    while (player->position() < Position{framesToCompare, 0, 0} || !player->moment().atFrameEnd()) {
        // A world does not pause between the end of a frame and the next one's first call.
        if (player->moment().atFrameEnd() && player->step(Step::Call) && player->moment().atFrameEnd()) {
            world->stepCall();
        } else {
            player->step(Step::Call);
            world->stepCall();
        }
        states[player->position()] = liveText(*world);
    }
    return states;
}

class RandomHistory : public testing::TestWithParam<unsigned> {
protected:
    const Scene scene_ = meddlingScene(std::mt19937(GetParam()));
};

TEST_P(RandomHistory, EveryMomentEqualsTheLiveStateAlsoAfterEviction) {
    const auto states = liveStates(scene_);
    // Every stop forwards, every stop backwards, and some jumps.
    std::vector<Position> tour;
    std::transform(states.begin(), states.end(), std::back_inserter(tour), [](const auto& it) { return it.first; });
    std::transform(states.rbegin(), states.rend(), std::back_inserter(tour), [](const auto& it) { return it.first; });
    for (std::mt19937 random(GetParam()); tour.size() < 2 * states.size() + 4;) {
        tour.push_back(tour[random() % states.size()]);
    }
    const auto whole = playThrough(scene_, framesToCompare);
    const auto tight = playThrough(scene_, framesToCompare, whole->history().bytes() / 4);
    ASSERT_GT(tight->history().firstFrame(), 0);
    for (Player* player : {whole.get(), tight.get()}) {
        for (const Position position : tour) {
            player->seek(position);
            player->finishJob();
            ASSERT_EQ(momentText(player->moment()), states.at(position))
                << "frame " << position.frame << ", span " << position.span << ", call " << position.call;
        }
    }
}

std::string lifecycleText(const Moment& moment) {
    std::set<std::string> lines;
    for (const Serial serial : moment.objects()) {
        const ObjectState& state = moment.object(serial);
        lines.insert(
            flagsText(moment.info(serial).id, moment.info(state.parent).id, state.status.ownFlag, state.status.marked) +
            (state.status.combined && !state.status.marked ? "enabled" : ""));
    }
    for (const PendingRequest& request : moment.pending()) {
        lines.insert("\nwaits " + std::to_string(request.seq) + " for " + std::to_string(request.dueFrame));
    }
    return std::accumulate(lines.begin(), lines.end(), std::string());
}

TEST_P(RandomHistory, ATraceAloneTellsTheSameLifecycleAndEveryObjectHasAnAnswer) {
    std::stringstream text;
    const auto writer = makeTraceWriter(TraceFormat::Jsonl, text);
    WorldOptions options;
    options.observer = writer.get();
    (*World::create(scene_, debugRegistry(), options))->runThrough(framesToCompare);
    ASSERT_TRUE(writer->finish());
    const auto read = Player::open(std::move(readTrace(text, "trace")->history));
    const auto played = playThrough(scene_, framesToCompare);
    for (FrameNumber frame = read->lastFrame(); frame >= 0; --frame) {
        for (Player* player : {read.get(), played.get()}) {
            player->seekFrame(frame);
            for (Serial serial = 1; serial <= player->history().lastSerial(); ++serial) {
                ASSERT_EQ(explain(player->moment(), serial).front().topic, Answer::Topic::State);
            }
        }
        if (read->history().frame(frame).end > 0) {
            ASSERT_EQ(lifecycleText(read->moment()), lifecycleText(played->moment())) << "frame " << frame;
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomHistory, testing::Range(0U, seedsToTry));

} // namespace
} // namespace fw::test
