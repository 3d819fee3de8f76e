#include "core/debug/history/history.h"

#include <algorithm>

namespace fw {

std::optional<note::Writer> History::writerAt(const FrameLog& log, std::size_t list, std::ptrdiff_t offset) const {
    const std::vector<KeptWriter>& all = log.writers.at(list);
    const auto later = std::ranges::upper_bound(all, static_cast<std::uint32_t>(offset), {}, &KeptWriter::offset);
    if (later == all.begin()) {
        return std::nullopt;
    }
    const KeptWriter& kept = *(later - 1);
    note::Writer writer = writers_[kept.writer];
    writer.by = kept.by == KeptWriter::noCall ? noSeq : log.first + kept.by;
    return writer;
}

std::optional<note::Writer> History::writerOf(FrameNumber number, const Move& move) const {
    const FrameLog& log = frame(number);
    return writerAt(log, 0, move.flips - log.moves.all().flips);
}

std::optional<note::Writer> History::writerOf(FrameNumber number, const Change& change) const {
    const FrameLog& log = frame(number);
    return writerAt(log, 1, &change - log.changes.data());
}

std::optional<note::Writer> History::writerOf(FrameNumber number, const FieldChange& change) const {
    const FrameLog& log = frame(number);
    return writerAt(log, 2, change.data.data() - log.fields.all().bytes.data());
}

} // namespace fw
