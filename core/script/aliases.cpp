#include "core/script/aliases.h"

#include "core/script/script.h"

namespace fw::lua {
namespace {

template <class Reference>
const Reference* aliasInRunningScript(const World& world, std::string_view name) {
    const ComponentHandle running = world.currentComponent();
    const Object* object = world.find(running.object);
    if (object == nullptr) {
        return nullptr;
    }
    const auto* script = static_cast<const Script*>(detail::ObjectAccess::component(*object, running.index));
    const Value* alias = script->aliases ? findField(*script->aliases, name) : nullptr;
    return alias != nullptr ? alias->as<Reference>() : nullptr;
}

} // namespace

ObjectHandle findForScript(const World& world, std::string_view id) {
    const ObjectHandle self = world.currentComponent().object;
    const auto* alias = aliasInRunningScript<ObjectRef>(world, id);
    return alias != nullptr ? world.resolve(*alias, self) : world.resolve(id, self);
}

std::string prefabForScript(const World& world, const std::string& name) {
    const auto* alias = aliasInRunningScript<PrefabRef>(world, name);
    return alias != nullptr ? alias->name : name;
}

} // namespace fw::lua
