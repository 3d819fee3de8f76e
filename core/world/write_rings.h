#pragma once

#include "core/run/questions.h"

#include <array>
#include <memory>

#include <framewalk/detail/prefetch.h>

namespace fw {

/// The last few writes of each of many values.
///
/// Values that are written in one order in every frame have their newest entries side by side, so that a frame fills
/// memory in sequence. A checkpoint then shares the pages that no frame has come back to.
template <class Entry>
class WriteRings {
public:
    using Ring = std::uint32_t; ///< 0 for a value that has none yet.

    /// The entry to fill in, which may hold an old write.
    [[nodiscard]] Entry& push(Ring& ring) {
        if (ring == 0) [[unlikely]] {
            ring = take();
        }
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

    void release(Ring& ring) {
        if (ring != 0) {
            blocks_[ring / ringsPerBlock]->written[ring % ringsPerBlock] = 0;
            free_.push_back(std::exchange(ring, 0));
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

    [[nodiscard]] std::size_t ringCount() const { return next_ - 1 - free_.size(); }

private:
    static constexpr std::uint8_t length = ValueWrites::most;
    static constexpr Ring ringsPerBlock = 64;
    using Row = std::array<Entry, ringsPerBlock>;

    struct Block {
        std::array<std::uint8_t, ringsPerBlock> written{}; ///< From `length` on, it goes round.
        std::array<std::unique_ptr<Row>, length> rows;
    };

    Ring take() {
        if (free_.empty()) {
            if (next_ / ringsPerBlock == blocks_.size()) {
                blocks_.push_back(std::make_unique<Block>());
            }
            return next_++;
        }
        const Ring ring = free_.back();
        free_.pop_back();
        return ring;
    }

    std::vector<std::unique_ptr<Block>> blocks_;
    std::vector<Ring> free_;
    Ring next_ = 1;
};

} // namespace fw
