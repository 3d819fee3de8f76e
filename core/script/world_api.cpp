#include "core/base/text.h"
#include "core/scene/keys.h"
#include "core/script/arguments.h"
#include "core/script/script_system.h"
#include "core/script/userdata.h"
#include "core/script/values.h"

#include <framewalk/physics.h>

#include <lua.hpp>

#include <algorithm>

namespace fw::lua {
namespace {

int printToLog(lua_State* lua) {
    constexpr std::int64_t stepsPerLine = 1000; // So that an endless loop does not flood the log first.
    constexpr std::size_t enoughBytes = 10'000;
    Sandbox& sandbox = Sandbox::of(lua);
    std::string line;
    for (int index = 1; index <= lua_gettop(lua) && line.size() < enoughBytes; ++index) {
        line.append(index > 1 ? "\t" : "").append(pushText(lua, index).substr(0, enoughBytes));
        lua_pop(lua, 1);
    }
    sandbox.spend(stepsPerLine + static_cast<std::int64_t>(line.size()));
    if (sandbox.system()) {
        sandbox.chargeMemory(line.size());
        sandbox.system()->world().log(readableText(line));
    }
    return 0;
}

/// A script's file may serve many objects and scenes, so an edit that changes an id or a prefab's name cannot rewrite
/// it. The component then holds an alias for the name in the file.
template <class Reference>
const Reference* aliasInRunningScript(const World& world, std::string_view name) {
    const ComponentHandle running = world.currentComponent();
    const Script* script = world.isAlive(running.object) ? &scriptAt(world, running) : nullptr;
    const Value* alias = script && script->aliases ? findField(*script->aliases, name) : nullptr;
    return alias != nullptr ? alias->as<Reference>() : nullptr;
}

int findObject(lua_State* lua) {
    const World& world = enterWorld(lua);
    const std::string_view id = checkText(lua, 1);
    const ObjectHandle self = world.currentComponent().object;
    const auto* alias = aliasInRunningScript<ObjectRef>(world, id);
    return pushObject(lua, alias != nullptr ? world.resolve(*alias, self) : world.resolve(id, self));
}

int findNamedObject(lua_State* lua) {
    const World& world = enterWorld(lua);
    noteRead(lua, {.kind = PlaceKind::Children});
    return pushObject(lua, world.findByName(checkText(lua, 1), world.currentComponent().object));
}

int findTaggedObjects(lua_State* lua) {
    const World& world = enterWorld(lua);
    noteRead(lua, {.kind = PlaceKind::Children});
    return pushObjects(lua, world.findTagged(checkText(lua, 1)));
}

/// The table on top of the stack.
Fields checkSpawnProperties(lua_State* lua) {
    auto value = copyValue(lua, lua_gettop(lua));
    if (!value) {
        raise(lua, "the properties of a spawn " + value.error().message);
    }
    auto* fields = value->as<Fields>();
    if (fields == nullptr && *value != Value(ValueList())) {
        raise(lua, "the properties of a spawn need names, as in {properties = {speed = 2}}");
    }
    return fields != nullptr ? std::move(*fields) : Fields();
}

SpawnOptions checkSpawnOptions(lua_State* lua) {
    SpawnOptions options;
    if (!checkOptions(lua, 2, {"parent", "position", "rotation", "scale", "enabled", "properties"})) {
        return options;
    }
    const auto vector = [lua](const char* name) {
        return lua_getfield(lua, 2, name) != LUA_TNIL ? std::optional<Vec3>(checkVector(lua, -1)) : std::nullopt;
    };
    lua_getfield(lua, 2, "parent");
    options.parent = optionalObject(lua, -1);
    options.position = vector("position");
    options.rotation = vector("rotation");
    options.scale = lua_getfield(lua, 2, "scale") == LUA_TNUMBER ? Vec3(DVec3(lua_tonumber(lua, -1))) : vector("scale");
    options.enabled = flagOption(lua, 2, "enabled");
    if (lua_getfield(lua, 2, "properties") != LUA_TNIL) {
        options.properties = checkSpawnProperties(lua);
    }
    return options;
}

int spawnPrefab(lua_State* lua) {
    const std::string prefab = readableText(checkText(lua, 1));
    const SpawnOptions options = checkSpawnOptions(lua);
    World& world = enterWorld(lua);
    const auto* alias = aliasInRunningScript<PrefabRef>(world, prefab);
    return pushObject(lua, world.spawn(alias != nullptr ? alias->name : prefab, options));
}

int requestScene(lua_State* lua) {
    constexpr std::int64_t stepsPerLoad = 1000; // It may read a file.
    luaL_checktype(lua, 1, LUA_TSTRING);
    luaL_argcheck(lua, !textAt(lua, 1).empty(), 1, R"(expected a path such as "scenes/two.json")");
    Sandbox::of(lua).spend(stepsPerLoad);
    enterWorld(lua).loadScene(readableText(textAt(lua, 1)));
    return 0;
}

int requestRestart(lua_State* lua) {
    enterWorld(lua).restartScene();
    return 0;
}

int nameScene(lua_State* lua) {
    return pushString(lua, enterWorld(lua).scenePath());
}

int countSeconds(lua_State* lua) {
    return pushNumber(lua, enterWorld(lua).seconds());
}

int namePhase(lua_State* lua) {
    return pushString(lua, nameOf(enterWorld(lua).phase()));
}

int findCamera(lua_State* lua) {
    return pushObject(lua, enterWorld(lua).camera());
}

int findRunningComponent(lua_State* lua) {
    return pushComponent(lua, enterWorld(lua).currentComponent());
}

int countFrames(lua_State* lua) {
    noteRead(lua, {.kind = PlaceKind::FrameCount});
    return pushInteger(lua, enterWorld(lua).frame());
}

int listObjects(lua_State* lua) {
    noteRead(lua, {.kind = PlaceKind::Children});
    return pushObjects(lua, enterWorld(lua).objects());
}

int answerHeld(lua_State* lua, std::string_view name, bool held) {
    if (AccessWatcher* accesses = Sandbox::of(lua).accesses()) {
        accesses->read(keyPlace(name), name, Sample::ofBoolean(held));
    }
    return pushBool(lua, held);
}

int askKeyHeld(lua_State* lua) {
    const std::string_view key = checkText(lua, 1);
    const bool held = enterWorld(lua).isKeyHeld(key);
    if (!held && !Sandbox::of(lua).system()->isKeyName(key)) {
        Sandbox::of(lua).warn(whyNoSuchKey(readableText(key.substr(0, 100))));
    }
    return answerHeld(lua, key, held);
}

int askButtonHeld(lua_State* lua) {
    const auto button = fromName<MouseButton>(checkText(lua, 1));
    if (!button) {
        raise(lua, R"(a button is "left", "middle" or "right")");
    }
    return answerHeld(lua, nameOf(*button), enterWorld(lua).isButtonHeld(*button));
}

int castWorldRay(lua_State* lua) {
    const Vec3 origin = checkVector(lua, 1);
    const Vec3 direction = checkVector(lua, 2);
    const auto reach = static_cast<float>(luaL_optnumber(lua, 3, 1000));
    Sandbox::of(lua).spend(200);
    noteRead(lua, {.kind = PlaceKind::Space});
    const auto hit = castRay(enterWorld(lua), origin, direction, reach, optionalObject(lua, 4));
    if (!hit) {
        return pushNil(lua);
    }
    pushValue(lua, Fields{{"point", widen(hit->point)}, {"normal", widen(hit->normal)}});
    lua_pushnumber(lua, widen(hit->distance));
    lua_setfield(lua, -2, "distance");
    pushObject(lua, hit->object);
    lua_setfield(lua, -2, "object");
    return 1;
}

/// Its arguments are a position, then a text, an end, a size or a radius, then a colour.
template <Sketch::Kind Kind>
int drawSketch(lua_State* lua) {
    Sketch sketch{Kind, checkVector(lua, 1), Vec3(1), lua_isnoneornil(lua, 3) ? Color{} : checkColor(lua, 3), {}};
    if constexpr (Kind == Sketch::Kind::Text || Kind == Sketch::Kind::Caption) {
        sketch.text = readableText(pushText(lua, 2));
    } else if constexpr (Kind == Sketch::Kind::Sphere) {
        sketch.extent = Vec3(static_cast<float>(2 * luaL_checknumber(lua, 2)));
    } else {
        sketch.extent = checkVector(lua, 2);
    }
    // It costs no more steps than any use of the world, so that a script can draw as many shapes as a pass may hold.
    Sandbox::of(lua).chargeMemory(sizeof(Sketch) + sketch.text.size());
    enterWorld(lua).draw(std::move(sketch));
    return 0;
}

} // namespace

WorldServices& enterServices(lua_State* lua) {
    constexpr std::int64_t stepsPerUse = 20;
    Sandbox& sandbox = Sandbox::of(lua);
    sandbox.spend(stepsPerUse);
    if (!sandbox.system() || !sandbox.system()->isInCallback() || sandbox.modules().isLoading()) {
        raise(lua, sandbox.modules().isLoading()
                       ? "the top level of a module cannot use the world; do that in its functions"
                       : "the world is not there yet at the top level of a script; use it from init on");
    }
    if (sandbox.system()->world().stopReason()) {
        raise(lua, "the run has stopped");
    }
    if (AccessWatcher* accesses = sandbox.accesses()) [[unlikely]] {
        accesses->noteWhoseCodeRuns();
    }
    return sandbox.system()->services();
}

void openWorld(lua_State* lua) {
    lua_register(lua, "print", &printToLog);
    lua_newtable(lua);
    lua_setglobal(lua, "world");
    replaceFunctions(lua, "world",
                     {{"frame", &taking<0, &countFrames>},
                      {"time", &taking<0, &countSeconds>},
                      {"phase", &taking<0, &namePhase>},
                      {"camera", &taking<0, &findCamera>},
                      {"currentComponent", &taking<0, &findRunningComponent>},
                      {"find", &taking<1, &findObject>},
                      {"findByName", &taking<1, &findNamedObject>},
                      {"findTagged", &taking<1, &findTaggedObjects>},
                      {"objects", &taking<0, &listObjects>},
                      {"spawn", &taking<2, &spawnPrefab>},
                      {"scene", &taking<0, &nameScene>},
                      {"loadScene", &taking<1, &requestScene>},
                      {"restartScene", &taking<0, &requestRestart>},
                      {"isKeyHeld", &taking<1, &askKeyHeld>},
                      {"isButtonHeld", &taking<1, &askButtonHeld>},
                      {"castRay", &taking<4, &castWorldRay>},
                      {"drawLine", &taking<3, &drawSketch<Sketch::Kind::Line>>},
                      {"drawBox", &taking<3, &drawSketch<Sketch::Kind::Box>>},
                      {"drawSphere", &taking<3, &drawSketch<Sketch::Kind::Sphere>>},
                      {"drawText", &taking<3, &drawSketch<Sketch::Kind::Text>>},
                      {"drawCaption", &taking<3, &drawSketch<Sketch::Kind::Caption>>}});
}

} // namespace fw::lua
