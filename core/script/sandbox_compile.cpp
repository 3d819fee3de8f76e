// How a sandbox turns a script's text into a function, with the code that is added to it.

#include "core/base/c_locale.h"
#include "core/base/encoding.h"
#include "core/script/declarations.h"
#include "core/script/metered_source.h"
#include "core/script/read_hooks.h"
#include "core/script/script_system.h"
#include "core/script/tokens.h"
#include "core/script/tracked_source.h"
#include "core/script/values.h"
#include "core/script/watched_source.h"
#include "core/script/write_through.h"
#include "core/script/write_tracking.h"

#include <lua.hpp>

namespace fw::lua {
namespace {

/// Lua reads any line ending as a line feed, in strings too. After this, the rewriters count lines as it does.
std::string withLineFeeds(std::string_view text) {
    std::string lines;
    char last = 0;
    for (const char next : text) {
        if (std::exchange(last, next) != '\r' || next != '\n') {
            lines += next == '\r' ? '\n' : next;
        }
    }
    return lines;
}

} // namespace

bool Sandbox::load(std::string_view source, const std::string& name) {
    if (luaL_loadbufferx(thread_, source.data(), source.size(), ("=" + name).c_str(), "t") == LUA_OK) {
        return true;
    }
    fault_ = {Fault::Kind::Error, readableText(textAt(thread_, -1)), {name, 1}};
    adoptPosition(fault_);
    lua_pop(thread_, 1);
    return false;
}

std::optional<CompiledScript> Sandbox::compile(std::string_view bytes, const std::string& name, int locals) {
    const HostWork host(*this); // A module is compiled inside a call, and its added code depends on who observes.
    const auto text = decodeText(std::string(bytes), name);
    if (!text) {
        fault_ = {Fault::Kind::Error, text.error().message, {name, text.error().line}};
        return std::nullopt;
    }
    const std::string lines = withLineFeeds(*text);
    std::string_view source = lines;
    if (source.starts_with('#')) {
        source.remove_prefix(std::min(source.find('\n'), source.size()));
    }
    const CLocaleScope locale;
    // As written first: for messages in the user's terms, and because only valid Lua can be metered.
    if (!load(source, name)) {
        return std::nullopt;
    }
    lua_pop(thread_, 1);
    const WriteThroughSource routed = withWritesThrough(source, system_ ? &system_->world().registry() : nullptr);
    const Tokens tokens(source);
    const std::string wrote = tokens.unusedName("_wrote");
    const std::string mirror = tokens.unusedName("_locals");
    ScriptLayout& layout = layOut(tokens, name);
    bool usesFuel = false;
    // Steps are counted from the text before writes are tracked, so that a run is the same with and without that.
    const auto loadAs = [&](Counting counting, bool tracked) {
        MeteredSource metered = meteredSource(routed.text, counting);
        usesFuel = metered.usesFuel;
        layout.tracked = tracked;
        layout.addedNames = {routed.function, wrote, mirror};
        layout.addedNames.merge(metered.locals);
        TrackedSource text{std::move(metered.text)};
        std::string hookNames = "_," + routed.function + "," + wrote + "," + mirror;
        if (tracked && locals != 0 && fields_ != nullptr) {
            text.text = withLocalsMirrored(text.text, mirror);
        }
        if (tracked && accesses_ != nullptr) {
            const ReadHookNames hooks(tokens);
            text.text = withReadsWatched(text.text, hooks, layout.addedNames);
            for (const std::string& hook : hooks.all()) {
                hookNames += "," + hook;
            }
        }
        if (tracked) {
            text = withWritesTracked(text.text, wrote,
                                     accesses_ != nullptr || locals != 0 || !tokens.usesOf("_ENV").empty());
        }
        layout.addedNames.merge(text.locals);
        return load("local " + hookNames + "=... " + text.text, name);
    };
    const bool loaded = tracksWrites() && (loadAs(Counting::InALocal, true) || loadAs(Counting::WithoutLocals, true));
    if (!loaded && !loadAs(Counting::InALocal, false) && !loadAs(Counting::WithoutLocals, false)) {
        layout.tracked = true; // It will write nothing.
        return std::nullopt;
    }
    lua_sethook(thread_, nullptr, 0, 0);
    const int chunk = lua_gettop(thread_);
    pushHooks(layout, locals);
    lua_call(thread_, lua_gettop(thread_) - chunk, 1);
    applyLineHook(thread_);
    lua_rawgeti(thread_, LUA_REGISTRYINDEX, fuelHolder_);
    lua_upvaluejoin(thread_, -2, 1, -1, 1);
    lua_pop(thread_, 1);
    return CompiledScript{luaL_ref(thread_, LUA_REGISTRYINDEX), usesFuel, &layout};
}

/// The arguments of a compiled chunk.
void Sandbox::pushHooks(ScriptLayout& layout, int locals) {
    lua_pushcfunction(thread_, &refuel);
    lua_pushcfunction(thread_, &writeThrough);
    lua_pushlightuserdata(thread_, &layout);
    lua_pushcclosure(thread_, &trackAssignment, 1);
    locals != 0 ? lua_pushvalue(thread_, locals) : lua_pushnil(thread_);
    if (accesses_ != nullptr) {
        pushReadHooks(thread_, layout);
    }
}

ScriptLayout& Sandbox::layOut(const Tokens& tokens, const std::string& name) {
    ScriptLayout& layout = layouts_[name];
    layout.name = name;
    layout.lineCount = tokens.lineCount();
    layout.ownFunctions = declarersCalledIn(tokens);
    for (const std::size_t use : tokens.usesOf("do")) {
        if (tokens.line(use + 1) > tokens.line(use)) {
            layout.loopHeads.insert(tokens.line(use));
        }
    }
    for (const std::size_t use : tokens.usesOf("function")) {
        std::size_t end = use;
        while (end < tokens.size() && tokens.text(end) != ")") {
            ++end;
        }
        if (tokens.line(end + 1) > tokens.line(end)) {
            layout.functionHeads.emplace(tokens.line(use), tokens.line(end));
        }
    }
    return layout;
}

} // namespace fw::lua
