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
        instance.shown->block = lua_topointer(lua, -1);
        instance.shown->places = &writes_.placesOf(instance.shown->block);
        instance.shown->isHeld = holders_.contains(instance.shown->block);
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
    if (isCurrent(holders.self)) {
        holders.self.instance->shown->isHeld = true;
    }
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

void FieldReporter::noteWrite(lua_State* lua, const TableWrite& write, Instance* running) {
    const bool replaces = write.oldType != write.valueType || lua_rawequal(lua, write.old, write.value) == 0;
    if (ShownFields* own = running != nullptr ? running->shown.get() : nullptr;
        own != nullptr && own->block == write.block && !own->isHeld) {
        writes_.noteWrite(lua, write, *own->places, replaces, true);
        if (replaces) {
            markWritten(lua, *running, write);
        }
        return;
    }
    const auto found = holders_.find(write.block);
    const bool isSelf = found != holders_.end() && isCurrent(found->second.self);
    writes_.noteWrite(lua, write, writes_.placesOf(write.block), replaces, isSelf);
    if (!replaces || found == holders_.end()) {
        return;
    }
    Holders& holders = found->second;
    if (isSelf) {
        markWritten(lua, *holders.self.instance, write);
    }
    // Those that still hold it say so again when they are read.
    for (const Holder& holder : holders.inside) {
        if (isCurrent(holder)) {
            markStale(*holder.instance, holder.field, holders.many);
        }
    }
    holders.inside.clear();
}

void FieldReporter::markWritten(lua_State* lua, Instance& instance, const TableWrite& write) {
    // A table that goes may leave room for one that was cut short.
    const bool makesRoom = write.oldType == LUA_TTABLE && instance.shown->entries > mostShownEntries;
    if (write.oldType == LUA_TNIL || write.valueType == LUA_TNIL || makesRoom || !isShownAsItIs(write.name) ||
        write.name == "object") {
        markStale(instance);
    } else {
        const double number = write.valueType == LUA_TNUMBER ? lua_tonumber(lua, write.value) : NAN;
        markStale(instance, write.name, false, number);
    }
}

void FieldReporter::markStale(Instance& instance) {
    if (instance.shown) {
        instance.shown->allStale = true;
        list(instance);
    }
}

void FieldReporter::markStale(Instance& instance, std::string_view field, bool later, double number) {
    ShownFields& shown = *instance.shown;
    shown.allStale |= field.empty() || !shown.byName;
    if (const auto known = std::ranges::find(shown.stale, field, &StaleField::name); known != shown.stale.end()) {
        known->number = number;
    } else if (!shown.allStale) {
        StaleField& added = shown.stale.emplace_back();
        added.name = field;
        added.number = number;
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
    const Sandbox::HostWork host(sandbox_);
    bool all = shown->allStale || services_.wantsDeepFields() || instance.self == 0;
    if (!all && object != nullptr) {
        if (shown->stale.size() > 1) {
            std::ranges::sort(shown->stale, {}, &StaleField::name); // As they are shown.
        }
        all =
            !std::ranges::all_of(shown->stale, [&](const StaleField& it) { return tellField(*object, instance, it); });
    }
    shown->stale.clear();
    shown->allStale = shown->listed = false;
    if (all && object != nullptr) {
        services_.touched(*object, instance.handle.index);
    }
}

bool FieldReporter::tellField(const Object& object, Instance& instance, const StaleField& stale) {
    const std::string& name = stale.name;
    if (std::abs(stale.number) < 0x1p53) {
        services_.fieldSet(object, instance.handle.index, name, stale.number);
        return true;
    }
    lua_State* lua = sandbox_.thread();
    lua_rawgeti(lua, LUA_REGISTRYINDEX, instance.self);
    pushString(lua, name);
    const int type = lua_rawget(lua, -2);
    const ShownValue field =
        showField(lua, [&](int index, const std::string& /*inner*/) { addHolder(lua, index, instance, name); });
    lua_pop(lua, 2);
    instance.shown->entries += field.entries;
    if (type == LUA_TTABLE && instance.shown->entries > mostShownEntries) {
        return false;
    }
    services_.fieldSet(object, instance.handle.index, name, field.value);
    return true;
}

} // namespace fw::lua
