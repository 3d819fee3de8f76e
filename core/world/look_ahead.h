#pragma once

#include <framewalk/detail/prefetch.h>

namespace fw::runtime {

/// Visits the items of a batch whose nodes lie anywhere in memory. Some turns before its visit, each is given to
/// `locate`, and later to `locateNext`, which may read what the first found; the addresses that they give are fetched.
template <class Items, class Locate, class LocateNext, class Visit>
void visitLookingAhead(const Items& items, Locate locate, LocateNext locateNext, Visit visit) {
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
