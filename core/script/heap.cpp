#include "core/script/heap.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>
#include <utility>

namespace fw::lua {
namespace {

constexpr std::size_t pageBytes = std::size_t{32} << 10U;
constexpr std::uint64_t serialMask = (std::uint64_t{1} << 47U) - 1;

} // namespace

/// Comes before each block. Nothing that Lua stores needs a wider alignment.
struct Heap::Head {
    std::uint64_t serial : 47;
    std::uint64_t marked : 1;
    std::uint64_t offset : 16; ///< From the start of its page.

    /// In a block that is free.
    Head*& nextFree() { return *reinterpret_cast<Head**>(this + 1); }
};

struct Heap::Page {
    std::size_t pool = 0;
    std::size_t stride = 0;
    std::size_t unused = sizeof(Page); ///< The offset of the first block that was never taken.
    std::size_t taken = 0;
    Head* firstFree = nullptr;
    Page* previous = nullptr;
    Page* next = nullptr;

    [[nodiscard]] bool isFull() const { return !firstFree && unused + stride > pageBytes; }
};

Heap::~Heap() {
    for (Page* page : openPages_) {
        while (page) {
            std::free(std::exchange(page, page->next));
        }
    }
}

void* Heap::resize(void* block, std::size_t oldSize, std::size_t size, bool hot) {
    const bool inPlace = size > largestSmallBlock && oldSize > largestSmallBlock;
    Head* head =
        size <= largestSmallBlock
            ? takeSmall(size, hot)
            : static_cast<Head*>(std::realloc(inPlace ? static_cast<Head*>(block) - 1 : nullptr, sizeof(Head) + size));
    if (!head) {
        return nullptr;
    }
    head->serial = ++blocksMade_ & serialMask; // Lua never resizes the objects whose serial is used.
    head->marked = 0;
    if (size > largestSmallBlock) {
        used_ += size;
    }
    if (inPlace) {
        used_ -= oldSize;
    } else if (block) {
        std::memcpy(head + 1, block, std::min(oldSize, size));
        release(block, oldSize);
    }
    newest_ = head + 1;
    return head + 1;
}

void Heap::release(void* block, std::size_t size) {
    if (size > largestSmallBlock) {
        used_ -= size;
        std::free(static_cast<Head*>(block) - 1);
    } else if (block) {
        releaseSmall(static_cast<Head*>(block) - 1);
    }
}

Heap::Head* Heap::takeSmall(std::size_t size, bool hot) {
    const std::size_t sizeClass = (size - 1) / 8;
    const std::size_t pool = sizeClass + (hot ? sizeClasses : 0);
    if (!openPages_[pool]) {
        void* memory = std::malloc(pageBytes);
        if (!memory) {
            return nullptr;
        }
        used_ += pageBytes;
        list(*new (memory) Page{.pool = pool, .stride = sizeof(Head) + 8 * (sizeClass + 1)});
    }
    Page& page = *openPages_[pool];
    Head* head = page.firstFree;
    if (head) {
        page.firstFree = head->nextFree();
    } else {
        head =
            new (reinterpret_cast<std::byte*>(&page) + page.unused) Head{0, 0, static_cast<std::uint16_t>(page.unused)};
        page.unused += page.stride;
    }
    ++page.taken;
    if (page.isFull()) {
        unlist(page);
    }
    return head;
}

void Heap::releaseSmall(Head* head) {
    Page& page = *reinterpret_cast<Page*>(reinterpret_cast<std::byte*>(head) - head->offset);
    if (page.isFull()) {
        list(page);
    }
    head->nextFree() = std::exchange(page.firstFree, head);
    if (--page.taken == 0 && (page.previous || page.next)) { // A pool keeps its last page.
        unlist(page);
        used_ -= pageBytes;
        std::free(&page);
    }
}

void Heap::list(Page& page) {
    page.previous = nullptr;
    page.next = std::exchange(openPages_[page.pool], &page);
    if (page.next) {
        page.next->previous = &page;
    }
}

void Heap::unlist(Page& page) {
    (page.previous ? page.previous->next : openPages_[page.pool]) = page.next;
    if (page.next) {
        page.next->previous = page.previous;
    }
}

std::uint64_t Heap::serialOf(const void* block) {
    return static_cast<const Head*>(block)[-1].serial;
}

bool Heap::mark(const void* block) {
    const bool was = isMarked(block);
    static_cast<Head*>(const_cast<void*>(block))[-1].marked = 1;
    return was;
}

bool Heap::isMarked(const void* block) {
    return static_cast<const Head*>(block)[-1].marked != 0;
}

} // namespace fw::lua
