// A scripted update, with the loop guard on, against the same function in plain Lua and in GDScript.

#include "tests/benchmarks/core/godot.h"
#include "tests/benchmarks/core/running_world.h"

#include <lua.hpp>

namespace fw::bench {
namespace {

constexpr int scriptedObjects = 100'000;

/// What tests/benchmarks/godot/world.gd does.
constexpr const char* spinScript = R"(
    properties = {angle = 0.0, speed = 1.5}
    function update(self, dt) self.angle = self.angle + self.speed * dt end)";

/// A loop, calls and a global function, as a game's scripts have.
constexpr const char* waveScript = R"(
    properties = {angle = 0.0, speed = 1.5}
    local function wave(angle, octave) return math.sin(angle * octave) / octave end
    function update(self, dt)
      local height = 0
      for octave = 1, 4 do height = height + wave(self.angle, octave) end
      self.angle = self.angle + self.speed * dt * (1 + 0.1 * height)
    end)";

/// One state with no guard, one function, and a table for each object.
class BareLua {
public:
    explicit BareLua(const char* script) {
        lua_State* lua = state_.get();
        luaL_openlibs(lua);
        static_cast<void>(luaL_dostring(lua, script));
        lua_getglobal(lua, "update");
        update_ = luaL_ref(lua, LUA_REGISTRYINDEX);
        for (int index = 0; index < scriptedObjects; ++index) {
            lua_createtable(lua, 0, 2);
            for (const auto& [name, value] : {std::pair{"angle", 0.0}, {"speed", 1.5}}) {
                lua_pushnumber(lua, value);
                lua_setfield(lua, -2, name);
            }
            selves_.push_back(luaL_ref(lua, LUA_REGISTRYINDEX));
        }
    }

    void update() const {
        lua_State* lua = state_.get();
        for (const int self : selves_) {
            lua_rawgeti(lua, LUA_REGISTRYINDEX, update_);
            lua_rawgeti(lua, LUA_REGISTRYINDEX, self);
            lua_pushnumber(lua, 1.0 / 60);
            if (lua_pcall(lua, 2, 0, 0) != LUA_OK) {
                throw std::runtime_error(lua_tostring(lua, -1));
            }
        }
    }

private:
    std::unique_ptr<lua_State, decltype(&lua_close)> state_{luaL_newstate(), &lua_close};
    int update_ = 0;
    std::vector<int> selves_;
};

Scene scriptedScene(const char* script) {
    return bigScene(scriptedObjects / 100, {"Script", {}, {{"source", script}}});
}

double timeScriptedUpdate(RunningWorld& world) {
    const double seconds = world.timePhases(Phase::Update, Phase::Update);
    if (world->errorCount() > 0) {
        throw std::runtime_error("a script failed");
    }
    return seconds;
}

void luaUpdate(benchmark::State& state, const char* script) {
    const BareLua bare(script);
    RunningWorld world(scriptedScene(script));
    compare(
        state, [&] { return timeScriptedUpdate(world); }, "bare lua_pcall",
        [&] { return timed([&] { bare.update(); }); }, atMost(1.5));
}
BENCHMARK_CAPTURE(luaUpdate, oneLine, spinScript)->Iterations(40);
BENCHMARK_CAPTURE(luaUpdate, loopAndCalls, waveScript)->Iterations(20);

void luaUpdateAgainstGodot(benchmark::State& state) {
    const auto godot = runGodot("world.gd");
    if (!godot) {
        skip(state, "godot3-server is not installed");
        return;
    }
    RunningWorld world(scriptedScene(spinScript));
    compare(
        state, [&] { return wallTimed([&] { world->stepFrame(); }); }, "GDScript",
        [&] { return godot->at("update_frame_ms") / 1000; }, fasterBy(4));
}
BENCHMARK(luaUpdateAgainstGodot)->Iterations(30);

} // namespace
} // namespace fw::bench
