#pragma once

#include <framewalk/component.h>

namespace fw {

struct Rules {
    std::shared_ptr<const RuleList> rules;

    [[nodiscard]] CallbackSet callbacks() const;
    void onCall(Object& self, const Call& call) const;
    static ComponentBuilder describe();
};

} // namespace fw
