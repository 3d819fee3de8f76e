#include "core/debug/history/record_text.h"
#include "core/local/local_source.h"
#include "tests/core/debug/debug_scenes.h"
#include "tests/core/debug/meddling_scene.h"

#include <framewalk/world.h>

#include <random>

namespace fw::test {
namespace {

constexpr FrameNumber framesToCompare = 7;
constexpr unsigned seedsToTry = 16;

std::string transformText(const Transform& it) {
    return valueText(ValueList{widen(it.position), widen(it.rotation), widen(it.scale)}, Digits::Exact);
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
                            : " " + valueText(property.get(component), Digits::Exact);
            }
            text += valueText(type->ops.inspect != nullptr ? type->ops.inspect(component, object) : Fields(),
                              Digits::Exact);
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
                            : " " + valueText(given != nullptr ? *given : property.defaultValue, Digits::Exact);
            }
            text += valueText(state.fieldsOf(index), Digits::Exact);
        }
    }
    return text;
}

/// Steps a world that nothing records beside a player, call by call, and gives the world's state at each stop.
std::map<Position, std::string> liveStates(const Scene& scene) {
    const auto world = std::move(*World::create(scene, debugRegistry()));
    const auto player = std::move(*Player::start(localSource({scene}, debugRegistry())));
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
    const Scene scene_ = meddlingScene(GetParam());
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

INSTANTIATE_TEST_SUITE_P(Seeds, RandomHistory, testing::Range(0U, seedsToTry));

} // namespace
} // namespace fw::test
