// A run whose writes are tracked must be the run that is not observed, down to the words of its errors.

#include "core/base/value_text.h"
#include "tests/core/debug/debug_scenes.h"
#include "tests/support/files.h"
#include "tests/support/random_scene.h"

#include <rapidcheck.h>

namespace fw::test {
namespace {

std::string selfText(const World& world, ObjectHandle handle) {
    const Object& object = *world.find(handle);
    return valueText(object.componentType(0).ops.inspect(detail::ObjectAccess::component(object, 0), object),
                     Digits::Exact);
}

/// What it prints and what each `self` holds after each frame: in a world by itself, and as a history shows it.
std::pair<std::string, std::string> plainAndTracked(const std::vector<std::string>& scripts, FrameNumber frames = 0) {
    Scene scene;
    for (const std::string& script : scripts) {
        scene.objects.emplace_back().id = "s" + std::to_string(scene.objects.size());
        scene.objects.back().components.push_back({"Script", "", {{"source", script}}});
    }
    std::string plain;
    WorldOptions options;
    options.onMessage = [&](const Message& message) { plain += message.source.text() + ' ' + message.text + '\n'; };
    const auto world = std::move(*World::create(scene, debugRegistry(), options));
    std::string tracked;
    const auto player = playThrough(scene, frames);
    for (FrameNumber frame = 0; frame <= frames; ++frame) {
        world->stepFrame();
        player->seekFrame(frame);
        for (const Record& record : player->history().recordsButCalls(frame)) {
            if (const auto* message = std::get_if<MessageRecord>(&record.what)) {
                tracked += message->source.text() + ' ' + message->text + '\n';
            }
        }
        for (const ObjectHandle object : world->objects()) {
            plain += selfText(*world, object);
            tracked += valueText(player->moment().object(object.generation).fieldsOf(0), Digits::Exact);
        }
    }
    return {plain, tracked};
}

TEST(TrackedWrites, LeaveAssignmentsAndTheirErrorsAsTheyAre) {
    const std::string lead =
        "local up = {a = {}} local none local n = 1 local function f(...) print('f', ...) return ... end "
        "function init(self) local t, i, gone = {1, {2}, b = {}}, 1 ";
    for (const char* statement :
         {"self.x = f(1, 2)",
          "self.x = 1, f(2)",
          "self.x, self.y, self.z = f(1, 2)",
          "self.x = f()",
          "f(self).x, f(self)[f'y'] = f(1), f(2)",
          "i, t[i] = 2, 5 self.t = t",
          "t[i], i = 5, 2 self.t = t",
          "self[n] = (function() n = 2 return 7 end)()",
          "t[i] = (function() i = 3 return 7 end)() self.t = t",
          "self.u = up up.a.x = (function() up = {a = {}} return 1 end)()",
          "self.x = 1 (f)(2)",
          "self.u = up up[i] = (function() up = {} return 1 end)()",
          "self.u = up up.x = (function() up = self return 1 end)()",
          "self.t = t t[i + 2] = (function() t = self return 1 end)()",
          "self.t = t t.b[i] = (function() i = 2 return 7 end)()",
          "self.t = t t.x, self[i] = (function() t, i = self, 2 return 7, 8 end)()",
          "self.x=f(1)self.y=2",
          "self.a, self.a = 1, 2",
          "self [ [[x]] ] = 1",
          "self.f = function(a) a.b, a.c = 1, 2 end self.f(self)",
          "local m = setmetatable({}, {__newindex = function(_, k) print(k) end}) m.a, m.b = 1, 2",
          "goto done self.x, self.y = 1, 2 ::done::",
          "repeat self.x, i = i, i + 1 until i > 2",
          "local _v0_, _wrote = 1, 2 self.a, self.b = _v0_, _wrote",
          "gone.x = 1",
          "none.x = 1",
          "missing.x = 1",
          "t.q.x = 1",
          "t['q'].x = 1",
          "t[9].x = 1",
          "t[900].x = 1",
          "t[i + 8].x = 1",
          "t[i].x = 1",
          "f().x = 1",
          "(gone).x = 1",
          "gone[i + 1] = 1",
          "none[i + 1] = 1",
          "missing[i + 1] = 1",
          "t.q.r.s = 1",
          "('text').x = 1",
          "self.a, gone.x = 1, 2",
          "t[nil] = 1",
          "self[0 / 0] = 1",
          "self.b, t[gone] = 1, 2",
          "t.q.x =\n1 +\n2",
          "gone.x =\nf(\n1)",
          "self.object.position.w = 1",
          "self.object.nothing = 1",
          "self.v = vec() self.v.x = 'a'",
          "function gone.x() end",
          "function t.q.x() end",
          "self.t = {1, 2, 3} table.move(self.t, 1, 3, 2) table.move(self.t, 2, 4, 1)",
          "table.move(t, 1, 2, math.maxinteger)",
          "rawset(self, nil, 1)",
          "for k = 1, 1e9 do self.k, t[1] = k, k end"}) {
        const auto [plain, tracked] = plainAndTracked({lead + statement + " end"});
        EXPECT_EQ(tracked, plain) << statement;
    }
    const auto [plain, tracked] = plainAndTracked({readBytes(sourceFolder() / "tests/data/lua/idioms.lua")}, 2);
    EXPECT_EQ(tracked, plain);
}

TEST(TrackedWrites, GoToTheTableThatWasWrittenThoughTheValueChangesItsVariable) {
    const auto [plain, tracked] = plainAndTracked({R"(
        function init(self) self.a, self.b = {n = 0}, {n = 0} current = self.a end
        local function advance(self) current = current == self.a and self.b or self.a return world.frame() end
        function update(self) current.n = advance(self) end)"},
                                                  3);
    EXPECT_EQ(tracked, plain);
}

TEST(TrackedWrites, AFunctionWithNoRoomForMoreLocalsStillRunsAndIsShown) {
    std::string script = "function update(self) local v0";
    for (int number = 1; number < 199; ++number) {
        script += ", v" + std::to_string(number);
    }
    const auto [plain, tracked] = plainAndTracked({script + " self.a, self.b = world.frame(), 2 end"}, 2);
    EXPECT_EQ(plain, "{}{a = 1, b = 2}{a = 2, b = 2}");
    EXPECT_EQ(tracked, plain);
}

TEST(TrackedWrites, KeepEveryScriptsFieldsUpToDateHoweverTablesAreShared) {
    const std::string meddler = R"(
        _G.pool = _G.pool or {}
        local pool, r = _G.pool, math.random
        local keys = {'a', 'b', 'c', 1, 2, 3, 'größe', true}
        function init(self) pool[#pool + 1] = self self.crowd = pool[1].crowd or {n = 0} end
        function update(self)
          self.crowd.n = self.crowd.n + 1
          for _ = 1, 3 do
            local t, key = pool[r(#pool)], keys[r(#keys)]
            local new = ({r(9), 'text', vec(1, 2, 3), {}, {r(9), {}}, pool[r(#pool)], false})[r(8)]
            if type(t[key]) == 'userdata' and r(2) == 1 then t[key].y = r(9)
            elseif r(12) == 1 then table.insert(t, r(9))
            elseif r(40) == 1 then t[key] = {} for i = 1, 250 do t[key][i] = {i, i, i, i, i, i, i, i} end
            else t[key] = new end
            if type(new) == 'table' and #pool < 60 then pool[#pool + 1] = new end
          end
        end)";
    forRandomSeeds([&](std::uint64_t seed) {
        const std::size_t count = seed % 20 == 0 ? 36 : 3;
        const auto [plain, tracked] = plainAndTracked(
            std::vector(count, "math.randomseed(" + std::to_string(seed % 100'000) + ")" + meddler), count > 3 ? 2 : 8);
        const auto same = static_cast<std::size_t>(std::ranges::mismatch(tracked, plain).in1 - tracked.begin());
        const std::size_t from = same - std::min<std::size_t>(same, 200);
        RC_ASSERT(tracked.substr(from, 400) == plain.substr(from, 400));
    });
}

} // namespace
} // namespace fw::test
