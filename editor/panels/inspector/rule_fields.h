#pragma once

#include "editor/panels/inspector/form.h"

namespace fw {

/// The form for one rule, but for its action's `component` and `properties`.
[[nodiscard]] std::vector<FormField<Rule>> ruleFields();

/// `update, in frame 2: spawn Coin under Chest`
[[nodiscard]] QString ruleSentence(const SceneDocument& document, const Rule& rule);

} // namespace fw
