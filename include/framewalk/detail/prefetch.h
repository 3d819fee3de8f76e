#pragma once

#include <cstddef>

namespace fw::detail {

/// Objects that compaction has not reached lie anywhere, so the processor cannot guess their addresses.
inline constexpr std::ptrdiff_t prefetchDistance = 64;

inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
    __builtin_prefetch(address);
#endif
}

} // namespace fw::detail
