#pragma once

#include "core/debug/findings/search_progress.h"

#include <functional>
#include <string_view>

namespace fw {

/// Does long work. A terminal shows the `label` and the progress, and Ctrl+C cancels it; a second one ends the program.
void searchInTerminal(std::string_view label, SearchProgress& progress, const std::function<void()>& search);

} // namespace fw
