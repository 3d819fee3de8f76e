#include "tests/core/debug/debug_scenes.h"
#include "core/local/local_source.h"

#include "serialization/json/json_text.h"

#include <framewalk/scene_file.h>

namespace fw::test {

const Registry& debugRegistry() {
    static const Registry registry = Registry::withBuiltIns();
    return registry;
}

std::string sceneJson(std::string_view objects, std::string_view more) {
    std::string text = "{`format`: `framewalk-scene`, `version`: 1, `objects`: [" + std::string(objects) + "], " +
                       std::string(more) + "}";
    std::replace(text.begin(), text.end(), '`', '"');
    return text;
}

RunSetup projectRun(Scene scene, FileSnapshots files, FrameNumber frames, Recording recording) {
    scene.pathInProject = "one.json";
    RunSetup setup{std::move(scene), std::move(recording), frames, std::move(files), true};
    setup.readScene = readSceneFile;
    return setup;
}

Scene jsonScene(std::string_view objects, std::string_view more) {
    const std::string text = sceneJson(objects, more);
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
    return playThrough(RunSetup{.scene = std::move(scene), .lastFrame = frame}, budgetBytes);
}

std::unique_ptr<Player> playThrough(RunSetup setup, std::size_t budgetBytes) {
    const FrameNumber frame = setup.lastFrame;
    auto player = Player::start(localSource(std::move(setup), debugRegistry()), budgetBytes);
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
