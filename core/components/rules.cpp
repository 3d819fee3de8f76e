#include "core/components/rules.h"

#include "core/world/world_services.h"

namespace fw {
namespace {

struct RuleLocator final : SourceLocator {
    int index = 0;

    [[nodiscard]] const Source& locate(SourceTable& sources) override { return sources.rule(index); }
};

bool holds(const Conditions& when, const Call& call, FrameNumber frame) {
    return (!when.frame || *when.frame == frame) && (!when.every || (*when.every > 0 && frame % *when.every == 0)) &&
           (!when.event || (call.event != nullptr && call.event->name == *when.event)) &&
           (!when.slot || (call.callback == Callback::OnAlarm && call.slot == *when.slot)) &&
           (!when.key || (!call.key.empty() && call.key == *when.key));
}

} // namespace

CallbackSet Rules::callbacks() const {
    CallbackSet named;
    for (std::size_t index = 0; rules && index < rules->size(); ++index) {
        named.add((*rules)[index].on);
    }
    return named;
}

void Rules::onCall(Object& self, const Call& call) const {
    WorldServices& services = WorldServices::of(self.world());
    const FrameNumber frame = self.world().frame();
    RuleLocator locator;
    services.setLocator(&locator);
    for (const Rule& rule : *rules) {
        if (rule.on == call.callback && holds(rule.when, call, frame)) {
            services.perform(rule.action, self.handle(), call.event != nullptr ? call.event->sender : call.other);
        }
        ++locator.index;
    }
    services.setLocator(nullptr);
}

ComponentBuilder Rules::describe() {
    return component("Rules", property("rules", &Rules::rules).fixed().help("Those that match a call run in order"))
        .help("Behaviour without code: on a callback, if some conditions hold, make a request.")
        .category("Logic");
}

} // namespace fw
