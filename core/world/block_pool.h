#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace fw::runtime {

/// Hands out blocks one after another from pages, and takes a page back once its last block is released.
/// Holes are not refilled: compaction empties the pages that have them.
class BlockPool {
public:
    /// Each has its own page to fill, so that new objects do not land among the ordered ones.
    enum class Stream : std::uint8_t { Ordered, Spawned };

    struct Block {
        std::byte* bytes;
        std::uint32_t page;
    };

    /// `size` must be a multiple of `alignof(std::max_align_t)`.
    [[nodiscard]] Block allocate(std::size_t size, Stream stream);
    void release(std::uint32_t page);

private:
    struct alignas(64) CacheLine {
        std::array<std::byte, 64> bytes;
    };
    struct Page {
        std::unique_ptr<CacheLine[]> memory;
        std::size_t size = 0;
        std::uint32_t users = 0; ///< Its blocks, and the stream that is filling it.
    };
    struct Filling {
        std::byte* at = nullptr;
        std::size_t left = 0;
        std::uint32_t page = 0;
    };

    std::uint32_t openPage(std::size_t size);

    std::vector<Page> pages_;
    std::vector<std::uint32_t> spare_;  ///< Empty pages that keep their memory.
    std::vector<std::uint32_t> vacant_; ///< Entries of `pages_` without any.
    std::array<Filling, 2> streams_;
};

} // namespace fw::runtime
