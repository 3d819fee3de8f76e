#pragma once

#include "editor/widgets/theme.h"

class QSettings;

namespace fw {

struct Services;

void editPreferences(Services& services); ///< In a dialog. If the user accepts, it saves and applies them.

[[nodiscard]] ThemeKind preferredTheme(const QSettings& settings);

/// Puts what the settings say into effect in every window. Plugins wait for the next start.
void applyPreferences(Services& services);

} // namespace fw
