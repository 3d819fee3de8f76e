#pragma once

#include "core/run/questions.h"

#include <algorithm>
#include <array>
#include <memory>

#include <framewalk/detail/prefetch.h>

namespace fw {

/// The last few writes of each of many values.
///
/// Values that are written in one order in every frame have their newest entries side by side, so that a frame fills
/// memory in sequence. A checkpoint then shares the pages that no frame has come back to. Values that were
/// written only once, as many are in `init`, have blocks of their own, so that they leave no gaps in that sequence.
template <class Entry>
class WriteRings {
public:
    using Ring = std::uint32_t; ///< 0 for a value that has none yet.

    /// The entry to fill in, which may hold an old write.
    [[nodiscard]] Entry& push(Ring& ring) {
        if (ring == 0) [[unlikely]] {
            ring = take(once_);
        } else if (!blocks_[ring / ringsPerBlock]->often) [[unlikely]] {
            Entry& first = (*blocks_[ring / ringsPerBlock]->rows[0])[ring % ringsPerBlock];
            release(ring);
            ring = take(often_);
            advance(ring) = std::move(first);
        }
        return advance(ring);
    }

    void release(Ring& ring) {
        if (ring != 0) {
            Block& block = *blocks_[ring / ringsPerBlock];
            block.written[ring % ringsPerBlock] = 0;
            (block.often ? often_ : once_).free.push_back(std::exchange(ring, 0));
            --count_;
        }
    }

    /// In no order.
    template <class Visit>
    void forEach(Ring ring, Visit visit) const {
        const Block* block = ring != 0 ? blocks_[ring / ringsPerBlock].get() : nullptr;
        for (std::size_t row = 0; block != nullptr && row < length && row < block->written[ring % ringsPerBlock];
             ++row) {
            visit((*block->rows[row])[ring % ringsPerBlock]);
        }
    }

    [[nodiscard]] std::size_t ringCount() const { return count_; }

private:
    static constexpr std::uint8_t length = ValueWrites::most;
    static constexpr Ring ringsPerBlock = 64;
    using Row = std::array<Entry, ringsPerBlock>;

    struct Block {
        bool often = false;
        std::array<std::uint8_t, ringsPerBlock> written{}; ///< From `length` on, it goes round.
        std::array<std::unique_ptr<Row>, length> rows{};
    };
    struct Pool {
        std::vector<Ring> free;
        Ring next = 0; ///< The first that was never taken, in its last block.
    };

    Entry& advance(Ring ring) {
        Block& block = *blocks_[ring / ringsPerBlock];
        std::uint8_t& written = block.written[ring % ringsPerBlock];
        std::unique_ptr<Row>& row = block.rows[written % length];
        written = written + 1U == 2 * length ? length : written + 1U;
        if (!row) [[unlikely]] {
            row = std::make_unique<Row>();
        }
        Entry& entry = (*row)[ring % ringsPerBlock];
        if (constexpr Ring ahead = 4; ring % ringsPerBlock + ahead < ringsPerBlock) { // It was last used frames ago.
            detail::prefetch(&entry + ahead);
            detail::prefetch(reinterpret_cast<const std::byte*>(&entry + ahead + 1) - 1);
        }
        return entry;
    }

    Ring take(Pool& pool) {
        ++count_;
        if (!pool.free.empty()) {
            const Ring ring = pool.free.back();
            pool.free.pop_back();
            return ring;
        }
        if (pool.next % ringsPerBlock == 0) {
            pool.next = std::max<Ring>(1, static_cast<Ring>(blocks_.size()) * ringsPerBlock);
            blocks_.push_back(std::make_unique<Block>(Block{.often = &pool == &often_}));
        }
        return pool.next++;
    }

    std::vector<std::unique_ptr<Block>> blocks_;
    Pool once_;
    Pool often_;
    std::size_t count_ = 0;
};

} // namespace fw
