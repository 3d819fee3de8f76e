#include "tests/core/debug/debug_scenes.h"
#include "core/local/local_source.h"

#include "serialization/json/json_text.h"

#include <framewalk/scene_file.h>

namespace fw::test {

const Registry& debugRegistry() {
    static const Registry registry = Registry::withBuiltIns();
    return registry;
}

Scene jsonScene(std::string_view objects, std::string_view more) {
    std::string text = "{`format`: `framewalk-scene`, `version`: 1, `objects`: [" + std::string(objects) + "], " +
                       std::string(more) + "}";
    std::replace(text.begin(), text.end(), '`', '"');
    auto loaded = parseScene(text, debugRegistry());
    if (!loaded || !loaded->warnings.empty()) {
        throw std::invalid_argument((loaded ? loaded->warnings.front() : loaded.error()).text() + " in " + text);
    }
    return std::move(loaded->scene);
}

std::string objectWith(std::string_view id, std::string_view components, std::string_view more) {
    return "{`id`: `" + std::string(id) + "`, `components`: [" + std::string(components) + "], " + std::string(more) +
           "},";
}

std::string probed(std::string_view id, std::string_view more) {
    return objectWith(id, "{`type`: `Probe`}", more);
}

std::string ruled(std::string_view id, std::string_view rules, std::string_view more) {
    return objectWith(id, "{`type`: `Rules`, `rules`: [" + std::string(rules) + "]}", more);
}

std::string withLua(std::string_view id, std::string_view lua, std::string_view more) {
    std::string component = "{`type`: `Script`, `source`: ";
    appendJsonString(component, lua);
    return objectWith(id, component + "}", more);
}

std::string inFrame(FrameNumber frame, std::string_view action, std::string_view target, std::string_view more) {
    return "{`on`: `update`, `if`: {`frame`: " + std::to_string(frame) + "}, `do`: `" + std::string(action) + "`, " +
           (target.empty() ? "" : "`target`: `" + std::string(target) + "`, ") + std::string(more) + "},";
}

std::unique_ptr<Player> playThrough(Scene scene, FrameNumber frame, std::size_t budgetBytes) {
    auto player =
        Player::start(localSource({.scene = std::move(scene), .lastFrame = frame}, debugRegistry()), budgetBytes);
    if (!player) {
        throw std::invalid_argument(player.error().text());
    }
    (*player)->seekFrame(frame);
    (*player)->finishJob();
    return std::move(*player);
}

const ObjectState& stateOf(const Player& player, std::string_view id) {
    return player.moment().object(player.moment().find(id));
}

} // namespace fw::test
