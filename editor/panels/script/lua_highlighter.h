#pragma once

#include "editor/widgets/theme.h"

class QTextDocument;

namespace fw {

void highlightLua(const Theme& theme, QTextDocument* document); ///< From now on, as it changes.

} // namespace fw
