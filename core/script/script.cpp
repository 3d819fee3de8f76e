#include "core/script/script.h"

#include "core/script/script_system.h"

namespace fw {

void Script::attach(Object& self, std::uint16_t index) {
    instance = &WorldServices::of(self.world()).system<lua::ScriptSystem>().create(*this, {self.handle(), index});
}

void Script::detach(Object& /*self*/) {
    if (lua::Instance* ended = std::exchange(instance, nullptr)) {
        ended->system->destroy(*ended);
    }
}

CallbackSet Script::callbacks() const {
    CallbackSet defined;
    for (std::size_t index = 0; instance && index < callbackCount; ++index) {
        if (instance->functions[index] != 0) {
            defined.add(static_cast<Callback>(index));
        }
    }
    return instance && instance->startFault ? CallbackSet{Callback::Init} : defined;
}

void Script::onCall(Object& /*self*/, const Call& call) const {
    instance->system->call(*instance, call);
}

Fields Script::inspect(const Object& /*self*/) const {
    return instance ? instance->system->inspect(*instance) : Fields{};
}

ComponentBuilder Script::describe() {
    return component("Script", property("source", &Script::source).code().fixed().help("Lua text, kept in the scene"),
                     property("file", &Script::file)
                         .extensions({"lua"})
                         .fixed()
                         .help("A Lua file, used in place of the source"),
                     property("properties", &Script::properties)
                         .fixed()
                         .help("Values for the properties that the script declares"),
                     property("aliases", &Script::aliases)
                         .fixed()
                         .help("What a name given to world.find or world.spawn stands for in this component"))
        .help("Runs Lua. It gets the callbacks that the script defines as functions.")
        .category("Logic");
}

std::unique_ptr<System> makeScriptSystem(WorldServices& services) {
    return std::make_unique<lua::ScriptSystem>(services);
}

} // namespace fw
