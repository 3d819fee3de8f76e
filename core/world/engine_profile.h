#pragma once

#include "core/run/profile.h"

#include <framewalk/registry.h>

namespace fw {

/// What Framewalk's engine says about itself. Systems add what they know of their components: see `System::describe`.
[[nodiscard]] Profile engineProfile(const Registry& registry);

// The ids of that profile. Each index is the enum's value.

[[nodiscard]] PhaseId idOf(Phase phase);
[[nodiscard]] CallbackId idOf(Callback callback);
[[nodiscard]] RequestId idOf(ActionKind kind);
[[nodiscard]] TransitionId idOf(TransitionRole transition);

inline constexpr ReasonId hiddenReason{0, ReasonRole::AboutToBeDisabled};
inline constexpr ReasonId culledReason{1, ReasonRole::Culled};
inline constexpr ReasonId standsStillReason{2, ReasonRole::StandsStill};
// Nothing can listen to a task or ask for a wait, so these two come after the enums' values.
inline constexpr CallbackId taskCallback{callbackCount, CallbackRole::Task};
inline constexpr RequestId waitRequest{static_cast<int>(ActionKind::LoadScene) + 1, RequestRole::Wait};

[[nodiscard]] CallbackRoles rolesOf(CallbackSet callbacks);

} // namespace fw
