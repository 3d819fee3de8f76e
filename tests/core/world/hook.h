#pragma once

#include "core/world/world_services.h"
#include "tests/support/test_world.h"

namespace fw::test {

/// A component that runs a test's own code in every callback.
struct Hook {
    using Body = std::function<void(Object& self, const Call& call)>;

    struct Host final : System {
        Body body = [](Object&, const Call&) {};
    };

    std::string label = "long enough to live on the heap, so that a bad move shows";

    void onCall(Object& self, const Call& call) const {
        WorldServices::of(self.world()).system<Host>().body(self, call);
    }
    static ComponentBuilder describe() { return component("Hook", property("label", &Hook::label)); }

    static Registry registry() {
        Registry all = Registry::withBuiltIns();
        static_cast<void>(all.add<Hook>());
        all.addSystem([](WorldServices&) -> std::unique_ptr<System> { return std::make_unique<Host>(); });
        return all;
    }
    static void set(World& world, Body body) { WorldServices::of(world).system<Host>().body = std::move(body); }
    static void set(World& world, Callback only, const std::function<void(Object& self)>& body) {
        set(world, [=](Object& self, const Call& call) {
            if (call.callback == only) {
                body(self);
            }
        });
    }
};

} // namespace fw::test
