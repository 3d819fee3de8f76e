#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace fw::lua {

/// A Lua state's memory. It counts what is in use, and numbers its blocks, which gives tables and functions an order
/// that does not depend on their addresses.
///
/// Small blocks of one size share pages, so the data of consecutive scripts is contiguous and the processor prefetches
/// it. With `malloc`, a large world's `update` spends most of its time waiting for memory.
class Heap {
public:
    static constexpr std::size_t limitBytes = std::size_t{1} << 30U;

    Heap() = default;
    Heap(const Heap&) = delete;
    Heap& operator=(const Heap&) = delete;
    ~Heap(); ///< All blocks must have been released.

    /// As `realloc`. `oldSize` is 0 for a new block. Hot blocks, which calls touch again and again, share no page with
    /// others.
    [[nodiscard]] void* resize(void* block, std::size_t oldSize, std::size_t size, bool hot);
    void release(void* block, std::size_t size);

    /// Counts memory that scripts made the world use, such as for events, until `clearExternalBytes`.
    void addExternalBytes(std::size_t bytes) { externalBytes_ += bytes; }
    void clearExternalBytes() { externalBytes_ = 0; }

    [[nodiscard]] bool hasRoomFor(std::size_t bytes, std::size_t slack = 0) const {
        return bytes <= limitBytes && used_ + externalBytes_ + bytes <= limitBytes + slack;
    }
    [[nodiscard]] const void* newestBlock() const { return newest_; }
    /// Greater for a block that was made later.
    [[nodiscard]] static std::uint64_t serialOf(const void* block);
    /// Each block has one bit for the host's use, which begins off. `mark` gives what it was.
    static bool mark(const void* block);
    [[nodiscard]] static bool isMarked(const void* block);

private:
    struct Head;
    struct Page;

    static constexpr std::size_t largestSmallBlock = 256;
    static constexpr std::size_t sizeClasses = largestSmallBlock / 8;

    Head* takeSmall(std::size_t size, bool hot);
    void releaseSmall(Head* head);
    void list(Page& page);
    void unlist(Page& page);

    std::size_t used_ = 0;
    std::size_t externalBytes_ = 0;
    std::uint64_t blocksMade_ = 0;
    const void* newest_ = nullptr;
    std::array<Page*, 2 * sizeClasses> openPages_{}; ///< For each size, a list of the pages with room.
};

} // namespace fw::lua
