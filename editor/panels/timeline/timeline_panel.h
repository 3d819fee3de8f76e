#pragma once

#include "editor/panels/timeline/timeline_context.h"

namespace fw {

void installTimeline(const TimelineContext& context);

} // namespace fw
