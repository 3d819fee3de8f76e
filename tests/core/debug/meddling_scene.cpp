#include "tests/core/debug/meddling_scene.h"

#include "tests/core/debug/debug_scenes.h"

#include <random>

namespace fw::test {
namespace {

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
  function(it) local mesh = it:isAlive() and it:component('Mesh') if mesh then mesh.color = '#ff000' .. math.random(9) end end,
  function(it, self) self.bag = self.bag or {1, 2, 3} self.bag[math.random(4)] = math.random(2) == 1 and {object = 'a/~'} or 0 end,
  function(it, self) self.odd = ({0 / 0, -0.0, vec(1, 2, 3), print, 'text', {}, math.maxinteger})[math.random(8)] end,
  function(it) it:send('list', {1, 2, math.random(3)}) end,
  function(it) if math.random(6) == 1 then error('boom') else world.drawCaption({0, 0}, 'at ' .. it.id) end end,
  function(it) local part = it:isAlive() and it:component('Probe') if part then part:remove() end end,
}
local function act(self)
  self.calls = (self.calls or 0) + 1
  local it, chosen = pick(), acts[math.random(2 * #acts)]
  if it and chosen then self.last = it chosen(it, self) end
end
init, onEvent, onAlarm, fixedUpdate, onCollision, update, draw, destroy = act, act, act, act, act, act, act, act
)";

/// Goes into the meddler's list.
constexpr std::string_view laterActs = R"(local acts = {
  function() if math.random(8) == 1 then world.restartScene() end end,
  function() if math.random(8) == 1 then world.loadScene(math.random(2) == 1 and 'one.json' or 'two.json') end end,
  function(it, self) world.start(function() world.waitFrames(math.random(3)) self.woke = world.frame() it:toggle() end) end,
  function(it, self) world.start(function() world.wait(math.random() / 20) self.woke = 0 world.waitFrames(1) self.woke = 1 end) end,
  function() world.spawn('Thing', {rotation = {0, math.random(90), 0}, scale = {1, 2, 1}}) end,)";

} // namespace

Scene meddlingScene(std::uint64_t seed) {
    std::mt19937_64 random(seed);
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
    Scene scene = jsonScene(objects, "`prefabs`: {`Thing`: [" + objectWith("thing", parts[1], "`name`: `A thing`") +
                                         objectWith("part", parts[0], "`parent`: `thing`") + "]}");
    scene.settings.seed = static_cast<std::int64_t>(below(1'000'000));
    scene.settings.fixedRate = 90;
    scene.prefabs[0].objects[1].components.push_back(
        {"Script", "", {{"source", "function init(self) self.object:toggle() end"}}});
    scene.objects.emplace_back().id = "placed";
    scene.objects.back().prefab = "Thing";
    for (SceneObject& object : scene.objects) {
        if (below(3) > 0) {
            object.components.push_back({"Script", "", {{"source", std::string(meddler)}}});
        }
    }
    return scene;
}

RunSetup meddlingProject(std::uint64_t seed, FrameNumber frames) {
    std::mt19937_64 random(seed);
    constexpr std::string_view listStart = "local acts = {";
    std::string script(meddler);
    script.replace(script.find(listStart), listStart.size(), laterActs);

    Scene scene = meddlingScene(seed);
    for (SceneObject& object : scene.objects) {
        object.persistent = object.parent.empty() && random() % 3 == 0;
        object.tags.assign(random() % 2, "tagged");
        for (ComponentData& component : object.components) {
            component.disabled = random() % 9 == 0;
            if (component.type == "Script") {
                component.properties = {{"file", FilePath{"meddler.lua"}}};
            }
        }
    }
    const std::string part = "{`type`: `Spin`}, {`type`: `Script`, `file`: `meddler.lua`}";
    const std::string two =
        sceneJson(objectWith("o2", part) + objectWith("o1", part, "`parent`: `o2`, `name`: `Other`") +
                  objectWith("o5", part, "`persistent`: true"));
    Recording recording;
    for (FrameNumber frame = 1; frame <= frames; ++frame) {
        Action edit{.kind = ActionKind::Set, .target = "o" + std::to_string(1 + random() % 7)};
        edit.scale = DVec3(1, frame, 1);
        recording.push_back({frame, frame == 3 ? Action{.kind = ActionKind::LoadScene} : edit});
    }
    return projectRun(std::move(scene), {{"meddler.lua", script}, {"two.json", two}}, frames, std::move(recording));
}

} // namespace fw::test
