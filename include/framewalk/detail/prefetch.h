#pragma once

#include <cstddef>

namespace fw::detail {

/// Objects that compaction has not reached lie anywhere, so the processor cannot guess their addresses.
inline constexpr std::ptrdiff_t prefetchDistance = 128;

/// Into the second-level cache, which can wait for many more lines at once than the first.
inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
    __builtin_prefetch(address, 0, 2);
#endif
}

/// Into the first-level cache, for a write that follows soon.
inline void prefetchForWriting([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
    __builtin_prefetch(address, 1, 3);
#endif
}

} // namespace fw::detail
