#include "core/debug/history/move_sum.h"

#include <algorithm>

namespace fw {

void MoveSum::add(const MoveLog::Slice& moves) {
    moves.forEachRun([&](const MoveLog::Run& run, std::uint32_t first, std::uint32_t end) {
        const auto width = static_cast<std::size_t>(std::popcount(run.parts));
        for (std::uint32_t index = first; index < end;) {
            const Serial object = run.object + index * run.objectStep;
            const Serial row = object % pageRows;
            const std::uint32_t rows = run.objectStep == 1 ? std::min(end - index, pageRows - row) : 1;
            const std::uint32_t* flips = moves.flips + run.firstFlip + index * width;
            for (unsigned left = run.parts; left != 0; left &= left - 1, ++flips) {
                Column& sums = columnOf(object, static_cast<std::size_t>(std::countr_zero(left)));
                std::size_t next = 0;
                for (; width == 1 && next + 4 <= rows; next += 4) { // Read first, so that the four can go at once.
                    const std::array four{flips[next], flips[next + 1], flips[next + 2], flips[next + 3]};
                    for (std::size_t lane = 0; lane < four.size(); ++lane) {
                        sums[row + next + lane] ^= four[lane];
                    }
                }
                for (; next < rows; ++next) {
                    sums[row + next] ^= flips[next * width];
                }
            }
            index += rows;
        }
    });
}

MoveSum::Column& MoveSum::columnOf(Serial object, std::size_t part) {
    const Serial first = object - object % pageRows;
    if (lastPage_ == pages_.end() || lastPage_->first != first) {
        lastPage_ = pages_.try_emplace(lastPage_ == pages_.end() ? lastPage_ : std::next(lastPage_), first);
    }
    std::unique_ptr<Column>& column = lastPage_->second[part];
    if (!column) {
        column = std::make_unique<Column>();
    }
    return *column;
}

std::vector<MoveSum::Used> MoveSum::usedColumnsOf(const Page& page) {
    std::vector<Used> used;
    for (std::size_t part = 0; part < transformPartCount; ++part) {
        if (page[part]) {
            used.push_back({page[part].get(), static_cast<std::uint16_t>(1U << part)});
        }
    }
    return used;
}

} // namespace fw
