#pragma once

#include "core/debug/history/move_log.h"

#include <map>

namespace fw {

/// What many moves come to: at most one for each object.
class MoveSum {
public:
    MoveSum() = default;
    MoveSum(const MoveSum&) = delete;
    MoveSum& operator=(const MoveSum&) = delete;

    void add(const MoveLog::Slice& moves);

    /// Calls `visit(move)` by rising serial, for each object that does not end where it began. The moves have no time.
    template <class Visit>
    void forEach(Visit visit) const {
        for (const auto& [first, page] : pages_) {
            const std::vector<Used> used = usedColumnsOf(page);
            std::array<std::uint32_t, transformPartCount> flips{};
            for (Serial row = 0; row < pageRows; ++row) {
                Move move{.at = {}, .object = first + row, .flips = flips.data()};
                std::size_t count = 0;
                for (const Used& it : used) {
                    if (const std::uint32_t flip = (*it.column)[row]; flip != 0) {
                        flips[count++] = flip;
                        move.parts |= it.part;
                    }
                }
                if (count > 0) {
                    visit(move);
                }
            }
        }
    }

private:
    static constexpr Serial pageRows = 256;

    /// One number of consecutive objects.
    using Column = std::array<std::uint32_t, pageRows>;
    using Page = std::array<std::unique_ptr<Column>, transformPartCount>;

    struct Used {
        const Column* column;
        std::uint16_t part; ///< As a bit.
    };

    [[nodiscard]] static std::vector<Used> usedColumnsOf(const Page& page);
    [[nodiscard]] Column& columnOf(Serial object, std::size_t part);

    std::map<Serial, Page> pages_; ///< By their first object.
    std::map<Serial, Page>::iterator lastPage_ = pages_.end();
};

} // namespace fw
