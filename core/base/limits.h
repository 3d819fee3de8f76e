#pragma once

#include <cstddef>

/// Past one of these a load is refused or a run stops. Listed in docs/formats.md.
namespace fw::limits {

inline constexpr std::size_t sceneFileBytes = std::size_t{512} << 20U;
inline constexpr std::size_t jsonDepth = 200;
inline constexpr std::size_t hierarchyDepth = 1'000;
inline constexpr std::size_t objects = 2'000'000;
inline constexpr std::size_t queuedEvents = 10'000'000;
inline constexpr std::size_t queuedEventBytes = std::size_t{1} << 30U; ///< Their names and values.
inline constexpr std::size_t sketchesPerPass = 1'000'000;
inline constexpr std::size_t callDepth = 200;
inline constexpr std::size_t stoppedScriptCalls = 10;
inline constexpr std::size_t componentsPerObject = 65'535;

} // namespace fw::limits
