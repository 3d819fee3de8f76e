#include "core/script/field_reporter.h"

#include "core/script/script_system.h"
#include "core/script/values.h"

#include <lua.hpp>

namespace fw::lua {

bool FieldReporter::isCurrent(const Holder& holder) {
    return holder.instance != nullptr && holder.instance->shown && holder.instance->shown->reading == holder.reading;
}

Value FieldReporter::readAll(lua_State* lua, Instance& instance) {
    if (!instance.shown) {
        instance.shown = std::make_unique<ShownFields>();
        writes_.watch(lua, -1);
    }
    ShownFields& shown = *instance.shown;
    shown.reading = ++readings_;
    holders_[lua_topointer(lua, -1)].self = {&instance, shown.reading, {}};
    ShownValue self =
        showSelf(lua, [&](int index, const std::string& field) { addHolder(lua, index, instance, field); });
    shown.entries = self.entries;
    shown.byName = self.value.as<Fields>() != nullptr;
    return std::move(self.value);
}

void FieldReporter::addHolder(lua_State* lua, int index, Instance& instance, const std::string& field) {
    constexpr std::size_t mostToldAtOnce = 32;
    const void* block = sandbox_.blockOfContainer(lua, index);
    Heap::mark(block);
    Holders& holders = holders_[block];
    std::vector<Holder>& inside = holders.inside;
    inside.push_back({&instance, instance.shown->reading, field});
    if (inside.size() >= holders.tidyAt) {
        std::erase_if(inside, [](const Holder& it) { return !isCurrent(it); });
        std::ranges::sort(inside, {}, [](const Holder& it) { return std::tie(it.reading, it.field); });
        inside.erase(std::unique(inside.begin(), inside.end()), inside.end());
        holders.tidyAt = 2 * inside.size() + 2;
        holders.many |= inside.size() > mostToldAtOnce;
    }
}

void FieldReporter::noteWrite(lua_State* lua, int container, int key, int value, const Source& source) {
    const auto found = holders_.find(sandbox_.blockOfContainer(lua, container));
    const bool isSelf = found != holders_.end() && isCurrent(found->second.self);
    if (!writes_.noteWrite(lua, container, key, value, source, isSelf) || found == holders_.end()) {
        return;
    }
    Holders& holders = found->second;
    if (isSelf) {
        Instance& instance = *holders.self.instance;
        const int oldType = pushRaw(lua, container, key);
        lua_pop(lua, 1);
        const std::string_view name = textAt(lua, key);
        // A table that goes may leave room for one that was cut short.
        const bool makesRoom = oldType == LUA_TTABLE && instance.shown->entries > mostShownEntries;
        if (oldType == LUA_TNIL || lua_isnil(lua, value) || makesRoom || !isShownAsItIs(name) || name == "object") {
            markStale(instance);
        } else {
            markStale(instance, name, false);
        }
    }
    // Those that still hold it say so again when they are read.
    for (const Holder& holder : holders.inside) {
        if (isCurrent(holder)) {
            markStale(*holder.instance, holder.field, holders.many);
        }
    }
    holders.inside.clear();
}

void FieldReporter::markStale(Instance& instance) {
    if (instance.shown) {
        instance.shown->allStale = true;
        list(instance);
    }
}

void FieldReporter::markStale(Instance& instance, std::string_view field, bool later) {
    ShownFields& shown = *instance.shown;
    shown.allStale |= field.empty() || !shown.byName;
    if (!shown.allStale && std::find(shown.stale.begin(), shown.stale.end(), field) == shown.stale.end()) {
        shown.stale.emplace_back(field);
    }
    later ? later_.push_back(&instance) : list(instance);
}

void FieldReporter::list(Instance& instance) {
    if (!std::exchange(instance.shown->listed, true)) {
        stale_.push_back(&instance);
    }
}

void FieldReporter::forget(const void* block) {
    holders_.erase(block);
    writes_.forget(block);
}

void FieldReporter::tellSince(std::size_t mark, Instance& caller) {
    for (std::size_t index = mark; index < stale_.size(); ++index) {
        if (stale_[index] != &caller) {
            tell(*stale_[index]);
        }
    }
    stale_.resize(std::min(mark, stale_.size()));
    tell(caller);
}

void FieldReporter::endPhase() {
    for (std::vector<Instance*>* waiting : {&stale_, &later_}) {
        for (Instance* instance : *waiting) {
            tell(*instance);
        }
        waiting->clear();
    }
}

void FieldReporter::tell(Instance& instance) {
    ShownFields* shown = instance.shown.get();
    if (shown == nullptr || (!shown->allStale && shown->stale.empty())) {
        return;
    }
    const Object* object = services_.world().find(instance.handle.object);
    lua_State* lua = sandbox_.thread();
    const Sandbox::HostWork host(sandbox_);
    bool all = shown->allStale || services_.wantsDeepFields() || instance.self == 0 || lua_checkstack(lua, 3) == 0;
    if (!all && object != nullptr) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, instance.self);
        for (auto name = shown->stale.begin(); !all && name != shown->stale.end(); ++name) {
            pushString(lua, *name);
            lua_rawget(lua, -2);
            const ShownValue field = showField(
                lua, [&](int index, const std::string& /*inner*/) { addHolder(lua, index, instance, *name); });
            lua_pop(lua, 1);
            shown->entries += field.entries;
            all = field.entries > 0 && shown->entries > mostShownEntries;
            if (!all) {
                services_.fieldSet(*object, instance.handle.index, *name, field.value);
            }
        }
        lua_pop(lua, 1);
    }
    shown->stale.clear();
    shown->allStale = shown->listed = false;
    if (all && object != nullptr) {
        services_.touched(*object, instance.handle.index);
    }
}

} // namespace fw::lua
