#pragma once

#include "core/debug/findings/races.h"
#include "tests/core/debug/debug_scenes.h"

namespace fw::test {

[[nodiscard]] RaceReport racesIn(Scene scene, FrameNumber frames = 5);
/// `first second callback frame object.property` of each.
[[nodiscard]] std::vector<std::string> findings(const RaceReport& report);
void expectClean(Scene scene, FrameNumber frames = 5);

} // namespace fw::test
