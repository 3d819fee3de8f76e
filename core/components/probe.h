#pragma once

#include <framewalk/component.h>

namespace fw {

struct Probe {
    CallbackSet calls{Callback::Init, Callback::OnEvent, Callback::Update, Callback::Draw, Callback::Destroy};

    [[nodiscard]] CallbackSet callbacks() const { return calls; }
    void onCall(Object& /*self*/, const Call& /*call*/) const {}

    static ComponentBuilder describe() {
        return component("Probe", property("calls", &Probe::calls).fixed().help("The callbacks that it implements"))
            .help("Takes callbacks and does nothing, so that they show in the trace.")
            .category("Logic");
    }
};

} // namespace fw
