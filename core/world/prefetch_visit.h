#pragma once

#include <framewalk/detail/prefetch.h>

namespace fw::runtime {

/// Visits the items of a batch whose nodes lie anywhere in memory. The address that `locate` gives is prefetched
/// 16 items ahead, and that of `locateNext`, which may read the first, 8 items ahead.
template <class Items, class Locate, class LocateNext, class Visit>
void visitWithPrefetch(const Items& items, Locate locate, LocateNext locateNext, Visit visit) {
    constexpr std::size_t lead = 8;
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (index + 2 * lead < items.size()) {
            detail::prefetch(locate(items[index + 2 * lead]));
            detail::prefetch(locateNext(items[index + lead]));
        }
        visit(items[index]);
    }
}

} // namespace fw::runtime
